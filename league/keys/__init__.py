"""Keys, which are the secrets in links and QR codes, and what each lets its holder do without an account.

`kinds.resolve` turns any key into one of the `grants`. Views get theirs through `authentication`. The keys of real
tables are made and checked in `tables`, and those of online games and friendlies in `games`.
"""
