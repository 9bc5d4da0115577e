"""Many games between the same bots, in chunks that any worker can play, judged in chunk order."""
