"""A night's pages, from the calendar to closing time."""
