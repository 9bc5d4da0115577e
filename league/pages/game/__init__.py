"""Pages about the game's rules."""
