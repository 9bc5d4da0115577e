"""Giving each player a public name that nobody else in their club has."""

import re
from collections import Counter
from collections.abc import Sequence

from league.clubs.models import Club, Player
from league.clubs.names import Name, NameStyle, Order, in_order, needs_an_order, sort_key, words_in
from league.clubs.short_names import apparent_order, shortened

#: The fields that `give_public_names` sets.
DERIVED_FIELDS = ["public_name", "sort_key", "public_sort_key"]
_NAMES_TO_CHOOSE_FROM = 200


def give_public_names(club: Club, players: Sequence[Player]) -> None:
    """Set, but do not save, these players' public names. The caller holds the club's lock.

    A name that is taken gets the lowest free number. Nobody else's changes, and nor does one that still fits.
    """
    ids = {player.pk for player in players}
    taken = {name for pk, name in club.players.values_list("pk", "public_name") if pk not in ids}
    unnamed = []
    for player in players:
        plain = unnumbered_public_name(club, player)
        still_fits = re.fullmatch(rf"{re.escape(plain)}( \(\d+\))?", player.public_name)
        if still_fits and player.public_name not in taken:
            taken.add(player.public_name)
        else:
            unnamed.append((player, plain))

    tries: Counter[str] = Counter()
    for player, plain in unnamed:
        player.public_name = plain
        while player.public_name in taken:
            tries[plain] += 1
            player.public_name = f"{plain} ({tries[plain] + 1})"
        taken.add(player.public_name)
    for player in players:
        player.sort_key = sort_key(player.name)
        player.public_sort_key = sort_key(player.public_name)


def namesakes(club: Club) -> list[Player]:
    """Return the players whose public names differ only by a number."""
    numbered = [
        player
        for player in club.players.filter(public_name__endswith=")", is_erased=False)
        if player.namesake_number
    ]
    plain_names = {player.public_name.removesuffix(player.namesake_number) for player in numbered}
    return list(club.players.filter(public_name__in=plain_names.union(map(str, numbered))))


def unnumbered_public_name(club: Club, player: Player) -> str:
    if player.is_visitor:
        return f"{player.name} ({player.visiting_from})"
    if player.alias:
        return player.alias
    # An erased player's name is only a placeholder, so there is nothing in it to hide.
    if club.full_names or player.is_erased:
        return player.name
    return player.kept_short_name or shortened(player.name_parts, club.name_style).text


def whole_names(club: Club) -> list[str]:
    """Return the names whose public form depends on the club's order."""
    unsplit = club.members.filter(first_name="", family_name="", alias="").order_by("pk")
    return [name for name in unsplit.values_list("name", flat=True) if needs_an_order(Name(name))]


def clearest_example(names: Sequence[str]) -> str:
    """Choose a name to ask about. The best has two words, and is in the order that most of the others seem to be."""
    apparent_orders = {name: apparent_order(name) for name in names[:_NAMES_TO_CHOOSE_FROM]}
    votes = Counter(order for order in apparent_orders.values() if order)
    usual_order = max(votes, key=lambda order: votes[order], default=None)
    return min(apparent_orders, key=lambda name: (apparent_orders[name] != usual_order, len(words_in(name))))


def order_choices(example: str, style: NameStyle) -> list[tuple[str, str]]:
    """Return each order, with the word of the example that it makes the first name."""
    return [(order.value, in_order(example, order, style).first.split()[0]) for order in Order]
