"""Speeches to exchanges: cut, paired and headed."""
