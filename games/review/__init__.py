"""How good a bot's choices were, with most of the luck taken out."""
