"""Keyword extraction and the keyword-prefix model."""
