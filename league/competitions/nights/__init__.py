"""Services that run a season's nights, from the calendar to closing time."""
