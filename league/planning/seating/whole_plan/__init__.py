"""Searches over several sittings at once, for players numbered from 0."""
