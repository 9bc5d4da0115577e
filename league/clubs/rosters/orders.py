"""Looking for signs that a list's whole names are not in the order that its club uses."""

from collections import Counter
from collections.abc import Collection, Sequence

from league.clubs.names import Order, same_name_key, sort_key, words_in
from league.clubs.rosters.rows import quoted
from league.clubs.short_names import apparent_order

# Fewer names than this fall into alphabetical order too often by chance.
_FEWEST_TO_BE_SORTED = 4


def sign_of_other_order(names: Sequence[str], order: Order, known_names: Collection[str]) -> str | None:
    """Return a sentence on why these names may not be in this order. Return None if nothing suggests that.

    `known_names` are the whole names that the club already has in this order.
    """
    known = {same_name_key(name) for name in known_names}
    new_names = [name for name in names if same_name_key(name) not in known]
    for name in new_names:
        first, *others = name.split()
        *earlier, last = name.split()
        if known & {same_name_key(" ".join(words)) for words in ([*others, first], [last, *earlier])}:
            return f"{quoted(name)} is on the roster already, written the other way round."

    apparent_orders = {name: apparent_order(name) for name in new_names}
    votes = Counter(apparent_orders.values())
    other = Order.FIRST_NAME_FIRST if order == Order.FAMILY_NAME_FIRST else Order.FAMILY_NAME_FIRST
    if votes[other] > votes[order]:
        example = next(name for name in new_names if apparent_orders[name] == other)
        return f"Some of these, such as {quoted(example)}, seem to be written the other way round."

    matches_the_roster = len(new_names) < len(names)
    if not votes[order] and not matches_the_roster and _is_sorted_by_first_name(names, order):
        return "These are sorted by the part that would be the first name, and most lists are sorted by family name."
    return None


def _is_sorted_by_first_name(names: Sequence[str], order: Order) -> bool:
    ends = [(sort_key(words[0]), sort_key(words[-1])) for words in map(words_in, names)]
    if order == Order.FAMILY_NAME_FIRST:
        ends = [(last, first) for first, last in ends]
    first_names = [first_name for first_name, _ in ends]
    family_names = [family_name for _, family_name in ends]
    if len(set(first_names)) < _FEWEST_TO_BE_SORTED:
        return False
    return first_names == sorted(first_names) and family_names != sorted(family_names)
