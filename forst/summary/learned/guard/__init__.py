"""What no summary may do, as constraints on the steps of the search."""
