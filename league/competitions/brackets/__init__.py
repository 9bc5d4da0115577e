"""Services that get a bracket going: its entrants, entries, seeding and start. Its format takes it from there."""
