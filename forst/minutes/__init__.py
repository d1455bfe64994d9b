"""Files to speeches, exchanges and digests."""
