"""Finding the club that a command names."""

from league.clubs.models import Club
from league.core.errors import RefusedError


def club_with_id(pk: int) -> Club:
    club = Club.objects.filter(pk=pk).first()
    if club is None:
        raise RefusedError(
            f"No club has the id {pk}. A club's id is the number in its address, as in /clubs/1/."
        )
    return club
