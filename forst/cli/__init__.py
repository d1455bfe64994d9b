"""The forst command."""
