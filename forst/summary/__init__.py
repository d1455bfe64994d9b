"""Trees to summaries."""
