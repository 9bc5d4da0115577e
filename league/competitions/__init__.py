"""Competitions, entries, nights, tables, score sheets and standings."""
