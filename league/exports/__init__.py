"""Results as files: spreadsheets, a page to mail, and a calendar."""
