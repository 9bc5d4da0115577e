"""Which combinations of a competition's settings make sense."""

from league.competitions.models import Competition
from league.competitions.shapes import entries_a_table
from league.core.errors import RefusedError

YEARS = range(2000, 2200)


def require_year(year: int) -> None:
    if year not in YEARS:
        raise RefusedError(f"The year must be from {YEARS[0]} to {YEARS[-1]}, not {year}.")


def check_settings(competition: Competition) -> None:
    size, formats = entries_a_table(competition), Competition.Format
    if competition.is_season and competition.has_bots:
        raise RefusedError("A season is for people. Bots can play a round robin or a Swiss.")
    if competition.format == formats.DOUBLE_ELIMINATION and size != 2:
        raise RefusedError("Double elimination needs tables of two players, or of two pairs.")
    if competition.format == formats.KNOCKOUT and competition.advancing >= size:
        raise RefusedError(
            f"From a table of {size}, at most {size - 1} can advance, not {competition.advancing}."
        )
    if competition.has_bots and competition.ranking != Competition.Ranking.LEAGUE_POINTS:
        raise RefusedError("A series has places but no tournament points, so bots rank on league points.")
    if competition.seeding == Competition.Seeding.RATINGS and not competition.has_bots:
        raise RefusedError("Only bots have ratings. Seed people from standings, by a draw or by hand.")
    if competition.seeding == Competition.Seeding.STANDINGS and not competition.seeded_from:
        raise RefusedError("Choose the competition whose standings give the seeding.")
    if not competition.is_season and (competition.best_nights or competition.min_nights):
        raise RefusedError("Only a season has nights to count.")
    for moment in filter(None, [competition.registration_closes, competition.starts_at]):
        require_year(moment.year)
    for other in filter(None, [competition.follows, competition.seeded_from]):
        if (
            other.club_id != competition.club_id
            or other.has_bots != competition.has_bots
            or other == competition
        ):
            raise RefusedError(
                f"Choose another competition of {'bots' if competition.has_bots else 'people'} in this club."
            )
    if earlier := competition.follows:
        if competition.is_season or earlier.is_elimination:
            raise RefusedError("A final is a bracket that follows a season, a round robin or a Swiss.")
        if (
            earlier.rules.teams
            and not earlier.is_season
            and not competition.rules.teams
            and not competition.has_bots
        ):
            raise RefusedError(f"{earlier.name} ranks pairs, so its final must be a team game too.")
        if (
            competition.rules.teams
            and not earlier.rules.teams
            and not earlier.is_season
            and not competition.has_bots
        ):
            raise RefusedError(f"{earlier.name} ranks single players, so its final cannot be a team game.")
