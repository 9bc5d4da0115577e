"""Setting a table up again from a view, with its hidden cards dealt afresh."""

from games.rules import MAX_LAYOUT
from games.scoring import Sheet
from games.seeds import shuffled
from games.table_setup import ANYWHERE, TableSetup
from games.view import CELLS_PER_SIDE, View


def sheet_of(view: View) -> Sheet:
    """It has the view's totals, and no rows for the rounds behind them."""
    context = view.standing
    sheet = Sheet(context.rules, len(context.layouts))
    sheet.rounds = context.round - 1
    sheet.starter = context.starter
    sheet.layouts = list(context.layouts)
    sheet.points = list(context.points)
    sheet.layouts_cleared = list(context.layouts_cleared)
    return sheet


def hidden_cards(view: View, sides: int, seed: str) -> tuple[list[list[int]], list[int]]:
    """Each side's face-down cards, with 0 where one is face up, and the stock."""
    unseen = list(view.standing.cards)
    for card in view.face_up + view.discards + view.hands + view.stock_seen:
        if card:
            unseen.remove(card)
    unseen = shuffled(unseen, f"{seed}/hidden")
    face_down = [[0 if card else unseen.pop() for card in view.layout(side)] for side in range(sides)]
    # After a reshuffle everyone knows which cards are in the stock.
    stock = shuffled(view.stock_seen, f"{seed}/seen") if view.stock_seen else unseen
    return face_down, stock


def fill_positions(
    view: View, setup: TableSetup, vacancies_by_side: list[list[int]], open_positions_by_side: list[list[int]]
) -> None:
    """Bring the engine's counts for new layouts up to date with the cards that are showing."""
    wilds_give_way = view.standing.rules.movable_wilds
    for cell, card in enumerate(view.face_up):
        if not card:
            continue
        side = cell // CELLS_PER_SIDE
        position = cell % MAX_LAYOUT + 1
        open_positions_by_side[side].remove(position)
        if not (wilds_give_way and setup.targets[card] == ANYWHERE):
            vacancies_by_side[side][position] -= 1
