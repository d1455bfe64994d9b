"""Tokens to bunsetsu trees."""
