"""A club's public side as plain files: rendering them with the site's own views, and sending them somewhere."""
