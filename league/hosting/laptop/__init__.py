"""What `serve` does on a volunteer's laptop. The launcher reads `records` and `tickets`, so they need no Django."""
