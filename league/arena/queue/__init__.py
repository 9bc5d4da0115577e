"""The database as a queue: who holds which work, whose turn it is, and what happens after a failure."""
