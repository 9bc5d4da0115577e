"""Bringing in the nights that a club played before it came here, from a spreadsheet."""
