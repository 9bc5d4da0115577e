"""Settling which way round the whole names in an imported list are, given how its club writes them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from league.clubs.models import Club
from league.clubs.names import Name, NameStyle, Order, same_name_key, sort_key, words_in
from league.clubs.public_names import clearest_example, whole_names
from league.clubs.rosters.reading import Person, Roster
from league.clubs.rosters.rows import quoted
from league.clubs.short_names import apparent_order

# Fewer names than this fall into alphabetical order too often by chance.
_FEWEST_TO_BE_SORTED = 4


@dataclass(frozen=True)
class FileOrder:
    #: How the club writes names, as it will once this list is imported.
    style: NameStyle
    #: Whether any of the names is long enough for the number of family names to matter.
    may_have_two_family_names: bool = False
    #: One of the list's whole names, to ask about. It is None if there is nothing to ask.
    example: str | None = None
    #: The order of this list, which need not be the club's. It is None while the question is open.
    order: Order | None = None
    #: A sentence on why the list may not be in the club's order, until the list's order has been given.
    sign: str | None = None

    @property
    def style_to_show(self) -> NameStyle:
        """The style for the preview. The club's order is not applied while there is a sign of the other one."""
        return self.style._replace(order=None) if self.sign else self.style

    def for_the_club(self, people: list[Person]) -> list[Person]:
        """Leave whole the names that are in the club's order, so that they follow if that is ever corrected."""
        if self.order is None or self.order != self.style.order:
            return people
        return [each._replace(name_parts=Name(each.name)) if each.is_whole else each for each in people]


def order_of(club: Club, roster: Roster, *, answers_for_the_club: bool = False) -> FileOrder:
    """Work out a list's order of names.

    With `answers_for_the_club`, the order that is given for the club's first whole names becomes the club's own.
    """
    style = club.name_style._replace(has_two_family_names=roster.layout.has_two_family_names)
    if club.full_names:
        return FileOrder(style)
    has_long_names = any(len(words_in(person.name)) > 2 for person in roster.people)
    names = [person.name for person in roster.people if person.is_whole]
    if not names:
        return FileOrder(style, has_long_names)

    known = whole_names(club)
    # An answer about a later list says nothing of the names that the club was given before.
    is_first = style.order is None and not known
    question = FileOrder(style, has_long_names, clearest_example(names))
    if given := roster.layout.order:
        club_order = given if answers_for_the_club and is_first else style.order
        return replace(question, order=given, style=style._replace(order=club_order))
    if style.order and (sign := sign_of_other_order(names, style.order, known)):
        return replace(question, sign=sign)
    return replace(question, order=style.order)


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
            sign = _("%(name)s is on the roster already, written the other way round.")
            return sign % {"name": quoted(name)}

    apparent_orders = {name: apparent_order(name) for name in new_names}
    votes = Counter(apparent_orders.values())
    other = Order.FIRST_NAME_FIRST if order == Order.FAMILY_NAME_FIRST else Order.FAMILY_NAME_FIRST
    if votes[other] > votes[order]:
        example = next(name for name in new_names if apparent_orders[name] == other)
        sign = _("Some of these, such as %(name)s, seem to be written the other way round.")
        return sign % {"name": quoted(example)}

    matches_the_roster = len(new_names) < len(names)
    if not votes[order] and not matches_the_roster and _is_sorted_by_first_name(names, order):
        return _(
            "These are sorted by the part that would be the first name, and most lists are sorted by family name."
        )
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
