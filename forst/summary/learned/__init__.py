"""The default method: read, search, guard, spell."""
