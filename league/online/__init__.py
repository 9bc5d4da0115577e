"""Games that people play in the browser, and friendlies, which are games outside any competition.

`models` and `chairs` store a game, and `loading` reads it. `play` moves it on in memory, `saving` writes it back, and
`state` is what a phone is told. Players act through `moves`, and organisers through `organising`. `table_sync` keeps a
game in step with its competition's table, and `finished` replays and reviews it. A friendly is started in
`friendlies`, or in `friendly_pad` if it is played with real cards.
"""
