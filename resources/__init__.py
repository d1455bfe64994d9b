"""The shipped models, rule tables and page templates."""
