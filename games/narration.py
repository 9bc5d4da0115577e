"""A game told turn by turn, as plain text."""

from collections.abc import Iterator, Sequence

from games.cards import NAMES
from games.engine import Game
from games.events import Beat, Dealt, Discarded, Drew, Event, Placed, Reshuffled, by_deal
from games.rules import PRESETS, Rules
from games.scoring import Row, Sheet


def narrate(game: Game, players: Sequence[str]) -> Iterator[str]:
    """The lines that tell a finished game, which was played with `listen=True`."""
    sheet = game.sheet
    rules = sheet.rules
    decks = _counted(rules.decks(sheet.players), "deck", "decks")
    seats = ", ".join(f"{seat} {name}" for seat, name in enumerate(players, 1))
    yield f"Rules: {rules_in_brief(rules)}. {decks}. Seed: {game.seed}"
    yield f"Seats: {seats}"
    for row, events in zip(sheet.rows, by_deal(game.events), strict=True):
        yield ""
        yield f"Round {row.round}. Layouts: {_numbers(row.layouts)}. Seat {row.starter + 1} starts."
        yield from _tell_deal(events, rules)
        yield _tell_outcome(row)
    rounds = _counted(sheet.rounds, "round", "rounds")
    yield ""
    yield f"The game is over after {rounds} and {game.turns} turns."
    yield from _tell_places(sheet, players)


def rules_in_brief(rules: Rules) -> str:
    """The nearest preset, and the options that differ from it."""
    preset = min(PRESETS, key=lambda name: len(rules.changes_from(PRESETS[name])))
    changes = rules.changes_from(PRESETS[preset])
    settings = [f"{name}={_as_typed(value)}" for name, value in changes.items()]
    return ", ".join([preset, *settings])


def _as_typed(value: object) -> str:
    """An option's value as it is written on the command line."""
    if value in ("", None):
        return "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value)


def _tell_deal(events: list[Event], rules: Rules) -> Iterator[str]:
    """A line for each turn. In Speed there is a line for each step instead, indented under its beat."""
    steps_this_turn = []
    for event in events:
        match event:
            case Dealt():
                if event.discard:
                    yield f"  {NAMES[event.discard]} is turned up."
            case Reshuffled():
                yield f"  The discard pile is shuffled into a stock of {len(event.stock)}."
            case Beat():
                yield "  Beat:"
            case _ if rules.speed:
                yield f"    Seat {event.seat + 1} {_tell_step(event)}."
            case _:
                steps_this_turn.append(_tell_step(event))
                if isinstance(event, Discarded):
                    yield f"  Seat {event.seat + 1} {', '.join(steps_this_turn)}."
                    steps_this_turn.clear()


def _tell_step(event: Drew | Placed | Discarded) -> str:
    card = NAMES[event.card]
    if isinstance(event, Placed):
        return f"puts {card} at {event.position} and picks up {NAMES[event.took]}"
    if isinstance(event, Discarded):
        return f"discards {card}"
    if event.pile == "stock":
        return f"draws {card}"
    return f"takes the discard {card}"


def _tell_outcome(row: Row) -> str:
    if not row.cleared:
        return "Blocked: no card outside the layouts fits. The round is dealt again."
    seats = ", ".join(f"seat {seat + 1}" for seat in row.cleared)
    return f"Cleared: {seats}. Points: {_numbers(row.points)}."


def _tell_places(sheet: Sheet, players: Sequence[str]) -> Iterator[str]:
    places = sheet.places()
    for seat in sorted(range(sheet.players), key=lambda seat: places[seat]):
        yield f"  Place {places[seat]}: seat {seat + 1}, {players[seat]}, with {sheet.points[seat]} points"


def _counted(count: int, singular: str, plural: str) -> str:
    noun = plural if count > 1 else singular
    return f"{count} {noun}"


def _numbers(values: Sequence[int]) -> str:
    return ", ".join(map(str, values))
