"""What a sentence does: greets, announces, asks, urges or answers."""
