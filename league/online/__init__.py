"""Games that people play in the browser, and friendlies, which are games outside any competition.

`models` and `chairs` store a game, `loading` reads it, and `engines` keeps its engine. `play` moves it on in memory,
`saving` writes it back, and `state` is what a phone is told. `clock` and `uptime` keep its time.

Players act through `moves`. Organisers put tables online in `organising`, and step in through `supervising`.
`next_game` seats a night's games by itself. `table_sync` keeps a game in step with its competition's table, and
`finished` replays and reviews it. A friendly is started in `friendlies`, or in `friendly_pad` with real cards.
"""
