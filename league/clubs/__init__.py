"""Accounts, clubs, roles and rosters."""
