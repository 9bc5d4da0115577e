"""Games that people play in the browser: friendlies, and the online tables of competitions."""
