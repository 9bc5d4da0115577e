"""Seating, brackets and ranking: plain functions on plain data."""
