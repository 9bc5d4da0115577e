"""Turning seats' totals into ranked rows. The arithmetic itself is in `league.planning.ranking`."""
