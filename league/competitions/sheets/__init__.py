"""One table's score sheet, and what follows from it. Nothing here looks beyond that table."""
