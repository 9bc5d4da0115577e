"""Merging, erasing and deleting, which reach across a club's competitions and an account's bots."""
