"""Games that people play in the browser: friendlies, and the online tables of competitions.

`models` stores a game and `loading` reads it. `play` moves it on in memory, `saving` writes it back, and `state` is
what a phone is told. Players act through `moves`, and organisers through `organising`. The pad of a friendly that
is played with real cards is here too.
"""
