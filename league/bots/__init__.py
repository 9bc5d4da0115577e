"""Registered bots and their versions."""
