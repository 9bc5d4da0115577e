"""What a double click runs: it starts `serve`, opens the browser signed in, and explains any failure in a page.

It imports no Django, so that it can still explain an installation that is broken.
"""
