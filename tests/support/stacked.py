"""Stacked decks, and a deal told in words, so that a test reads like a game at a table.

Cards are written by rank ("A 2 J Joker"), with a suit only where a test cares ("5H").
Seats count from 1 in words, as in the rules, and from 0 everywhere else, as in the code.
"""

from dataclasses import dataclass

from games.cards import BY_NAME, RANK_NAMES, RANKS
from games.dealing import SeededDealer
from games.engine import Game
from games.events import Beat, Dealt, Discarded, Drew, Placed, Reshuffled
from games.rules import Rules


def cards(names):
    return [BY_NAME.get(name) or BY_NAME[f"{name}S"] for name in names.split()]


def ranks(cards):
    return " ".join(RANK_NAMES[RANKS[card]] or "_" for card in cards)


@dataclass
class Deal:
    layouts: list[str]  # a pair's lists the first copies, then the second
    stock: str  # from the top
    reshuffles: tuple[str, ...] = ()
    beats: tuple[str, ...] = ()  # "2 1": seat 2 steps first. Later beats go in seat order


class StackedDealer(SeededDealer):
    """Deals what it is given. The engine runs on until someone has a choice, so past that it shuffles."""

    def __init__(self, *deals):
        super().__init__("stacked")
        self.deals = dict(enumerate(deals, 1))

    def deal(self, deal, deck, sizes, largest):
        if deal not in self.deals:
            return super().deal(deal, deck, sizes, largest)
        layouts = [cards(layout) for layout in self.deals[deal].layouts]
        assert list(map(len, layouts)) == list(sizes)
        return layouts, cards(self.deals[deal].stock)

    def reshuffle(self, deal, number, discards):
        if deal not in self.deals or number > len(self.deals[deal].reshuffles):
            return super().reshuffle(deal, number, discards)
        stock = cards(self.deals[deal].reshuffles[number - 1])
        assert sorted(stock) == sorted(discards)
        return stock

    def beat(self, deal, number, seats):
        if deal not in self.deals or number > len(self.deals[deal].beats):
            return list(seats)
        return [int(seat) - 1 for seat in self.deals[deal].beats[number - 1].split()]


def stacked(*deals, moves=(), **options):
    """A game on these deals, after these moves.

    The rules are `classic`, except that the first layout is as dealt and no card is turned up unless asked.
    """
    copies = 2 if options.get("teams") else 1
    layouts = deals[0].layouts
    rules = Rules(**{"first_layout": len(layouts[0].split()) // copies, "starter_discard": False, **options})
    game = Game(rules, len(layouts) * copies, StackedDealer(*deals), listen=True)
    for move in moves:
        game.move(move)
    return game


def deal_events(game, deal):
    starts = [index for index, event in enumerate(game.events) if isinstance(event, Dealt)]
    return game.events[starts[deal - 1] : starts[deal] if deal < len(starts) else None]


def story(game, deal=1):
    """One deal so far: a line for each turn or, in Speed, for each beat."""
    lines = []
    for event in deal_events(game, deal)[1:]:
        if isinstance(event, Beat) or (not game.sheet.rules.speed and isinstance(event, Drew | Reshuffled)):
            lines.append([])
            seat = None
        match event:
            case Reshuffled():
                lines[-1].append("reshuffle")
            case Drew() | Placed() | Discarded():
                lines[-1].append(_words(event) if event.seat == seat else f"{event.seat + 1} {_words(event)}")
                seat = event.seat
    return [", ".join(line) for line in lines]


def _words(event):
    card = ranks([event.card])
    if isinstance(event, Drew):
        return f"draws {card}" if event.pile == "stock" else f"takes {card}"
    if isinstance(event, Discarded):
        return f"discards {card}"
    if event.copy == 2:
        return f"places {card} on second {event.position}"
    return f"places {card}" if RANKS[event.card] == event.position else f"places {card} on {event.position}"
