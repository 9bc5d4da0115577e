"""Backups: the whole site in one file, for SQLite or PostgreSQL. docs/hosting.md gives the format."""
