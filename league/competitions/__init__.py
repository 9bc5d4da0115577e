"""Seasons and brackets: their tables, scores and standings. docs/architecture.md gives the order of the parts."""
