"""Settling which way round the whole names in an imported list are, given how its club writes them."""

from dataclasses import dataclass, replace

from league.clubs.models import Club
from league.clubs.names import Name, NameStyle, Order, words_in
from league.clubs.public_names import clearest_example, whole_names
from league.clubs.rosters.orders import sign_of_other_order
from league.clubs.rosters.reading import Person, Roster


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
