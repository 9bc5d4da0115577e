"""A game told turn by turn, as plain text."""

from collections.abc import Iterator, Sequence

from games.cards import NAMES
from games.engine import Game
from games.events import Beat, Discarded, Drew, Event, Placed, Reshuffled, by_deal
from games.rules import PRESETS, Rules


def narrate(game: Game, players: Sequence[str]) -> Iterator[str]:
    """The lines that tell a finished game, which was played with `listen=True`."""
    sheet = game.sheet
    rules, decks = sheet.rules, sheet.rules.decks(sheet.players)
    yield f"Rules: {rules_in_brief(rules)}. {decks} deck{'s' * (decks > 1)}. Seed: {game.seed}"
    yield "Seats: " + ", ".join(f"{seat} {name}" for seat, name in enumerate(players, 1))
    for row, events in zip(sheet.rows, by_deal(game.events), strict=True):
        yield ""
        yield f"Round {row.round}. Layouts: {_numbers(row.layouts)}. Seat {row.starter + 1} starts."
        yield from _tell_deal(events, rules)
        if row.cleared:
            yield f"Cleared: {', '.join(f'seat {seat + 1}' for seat in row.cleared)}. Points: {_numbers(row.points)}."
        else:
            yield "Blocked: no card outside the layouts fits. The round is dealt again."
    yield ""
    yield f"The game is over after {sheet.rounds} round{'s' * (sheet.rounds > 1)} and {game.turns} turns."
    for place, seat in sorted(zip(sheet.places(), range(sheet.players), strict=True)):
        yield f"  Place {place}: seat {seat + 1}, {players[seat]}, with {sheet.points[seat]} points"


def rules_in_brief(rules: Rules) -> str:
    """The nearest preset, and the options that differ from it."""
    preset = min(PRESETS, key=lambda name: len(rules.changes_from(PRESETS[name])))
    changes = rules.changes_from(PRESETS[preset]).items()
    words = (
        f"{name}={value if isinstance(value, str) and value else _word(value)}" for name, value in changes
    )
    return ", ".join([preset, *words])


def _word(value: object) -> str:
    return "none" if value in ("", None) else str(value).lower()


def _tell_deal(events: list[Event], rules: Rules) -> Iterator[str]:
    steps = []
    for event in events:
        match event:
            case Drew(_, pile, card):
                steps.append(f"{'draws' if pile == 'stock' else 'takes the discard'} {NAMES[card]}")
            case Placed(_, card, position, _, took):
                steps.append(f"puts {NAMES[card]} at {position} and picks up {NAMES[took]}")
            case Discarded(_, card):
                steps.append(f"discards {NAMES[card]}")
            case Reshuffled(stock):
                yield f"  The discard pile is shuffled into a stock of {len(stock)}."
                continue
            case Beat():
                yield "  Beat:"
                continue
            case _:
                if event.discard:
                    yield f"  {NAMES[event.discard]} is turned up."
                continue
        if rules.speed or isinstance(event, Discarded):
            yield f"  {'  ' * rules.speed}Seat {event.seat + 1} {', '.join(steps)}."
            steps.clear()


def _numbers(values: Sequence[int]) -> str:
    return ", ".join(map(str, values))
