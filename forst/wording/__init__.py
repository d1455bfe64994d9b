"""Phrases, their kinds and their newsletter wording, as both methods use them."""
