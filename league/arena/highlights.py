"""Picking the few games of a series that are worth watching."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import resume
from league.arena.stored_games import StoredGame

#: How many of a series' first games are looked through.
GAMES_SEARCHED = 24


class _Story(NamedTuple):
    game: StoredGame
    margin: int  # the winner's points less the next side's, at the end
    deficit: int  # the most that the winner was ever behind


def _story(game: StoredGame) -> _Story:
    sheet = resume(game.rules, len(game.names), game.seed, game.choices).sheet
    winner = game.places.index(1)
    leads = []
    for row in sheet.rows:
        others = [points for side, points in enumerate(row.points[: sheet.sides]) if side != winner]
        leads.append(row.points[winner] - max(others))
    return _Story(game, margin=leads[-1], deficit=-min(leads))


def worth_watching(games: Sequence[StoredGame]) -> list[tuple[str, StoredGame]]:
    stories = [_story(game) for game in games if game.was_won_by_a_contender]
    if not stories:
        return []
    picks = {}
    comeback = max(stories, key=lambda story: story.deficit)
    if comeback.deficit > 0:
        picks[comeback.game.number] = (f"A comeback from {comeback.deficit} points behind", comeback.game)
    closest = min(stories, key=lambda story: story.margin)
    picks.setdefault(closest.game.number, ("A close finish", closest.game))
    widest = max(stories, key=lambda story: story.margin)
    picks.setdefault(widest.game.number, (f"A win by {widest.margin} points", widest.game))
    return list(picks.values())
