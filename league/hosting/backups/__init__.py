"""Backups: the whole site in one file, for SQLite or PostgreSQL. docs/backups.md gives the format."""
