"""Keyword-aware abstractive summarization (Yoo and Lee 2023): keywords, the prefix and the model."""
