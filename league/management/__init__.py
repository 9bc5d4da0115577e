"""The `garbage-league` commands, and the code that they share."""
