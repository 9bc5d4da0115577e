"""Keys, which are the secrets in links and QR codes, and what each lets its holder do without an account.

`kinds.resolve` turns any key into one of the `grants`. Views get theirs through `authentication`. The keys of real
tables are made and checked in `tables`, and those of online games and friendlies in `games`.

- A *pad* is the page on which people who play with real cards keep their score.
- A *table link* opens the pad of one game at a club. A *table card* is a printed QR code that stays on a real table all
  season, and leads to whichever game is being played there.
- A *friendly* is a game outside any club, played online or scored on a pad.
"""
