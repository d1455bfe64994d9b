"""A summary with the spans, scores and rules behind it."""
