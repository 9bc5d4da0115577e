"""Results as people read them: a competition's standings, a player's history, and the bots' ratings."""
