"""Settling which way round the whole names in an imported list are, given how its club writes them."""

from dataclasses import dataclass

from league.clubs.models import Club
from league.clubs.names import Name, NameStyle, Order, words_in
from league.clubs.public_names import clearest_example, whole_names
from league.clubs.rosters.orders import sign_of_other_order
from league.clubs.rosters.reading import Person, Roster


@dataclass(frozen=True)
class FileOrder:
    #: One of the list's whole names, to ask about. It is empty if there is nothing to ask.
    example: str
    #: It is None while the question is open.
    order: Order | None
    #: Why the list may not be in the club's order. It is empty once the list's order has been given.
    sign: str
    #: How the club writes names, as it will once this list is imported.
    style: NameStyle
    #: Whether any of the names is long enough for the number of family names to matter.
    may_have_two_family_names: bool = False

    @property
    def style_to_show(self) -> NameStyle:
        """While there is a sign of the other order, the club's is not applied."""
        return self.style._replace(order=None) if self.sign else self.style

    def for_the_club(self, people: list[Person]) -> list[Person]:
        """Leave whole the names that are in the club's order, so that they follow if that is ever corrected."""
        if self.order is None or self.order != self.style.order:
            return people
        return [each._replace(name_parts=Name(each.name)) if each.is_whole else each for each in people]


def order_of(club: Club, roster: Roster, *, answers_for_the_club: bool = False) -> FileOrder:
    """With `answers_for_the_club`, the order given for the club's first whole names becomes the club's own."""
    style = club.name_style._replace(has_two_family_names=roster.layout.has_two_family_names)
    names = [person.name for person in roster.people if person.is_whole]
    if club.full_names:
        return FileOrder("", None, "", style)
    has_long_names = any(len(words_in(person.name)) > 2 for person in roster.people)
    if not names:
        return FileOrder("", None, "", style, has_long_names)
    example = clearest_example(names)
    known = whole_names(club)
    if order := roster.layout.order:
        # An answer about this list says nothing of names that the club was given before.
        if answers_for_the_club and style.order is None and not known:
            style = style._replace(order=order)
        return FileOrder(example, order, "", style, has_long_names)
    sign = sign_of_other_order(names, style.order, known) if style.order else ""
    return FileOrder(example, None if sign else style.order, sign, style, has_long_names)
