"""Pages for playing in the browser: starting a friendly, the table itself, and an organiser's controls."""
