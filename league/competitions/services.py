"""Opening, changing and closing competitions."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.rules import Rules
from league.clubs.access import Actor, audit, require_organiser
from league.clubs.models import Club
from league.competitions.changes import begin_change, lock
from league.competitions.models import Competition, Entry, Table, Wish
from league.competitions.settings import check_settings
from league.competitions.wishes import check_wishes
from league.core.errors import RefusedError
from league.core.saving import save_valid

MAX_COMPETITIONS = 1000
_COPIED = ("preset", "table_size", "ranking", "best_nights", "min_nights", "tie_breaks", "max_tables")
_FOR_PEOPLE = {"preset": "tournament", "table_size": 4}
_FOR_BOTS = {
    "preset": "classic",
    "table_size": 2,
    "ranking": Competition.Ranking.LEAGUE_POINTS,
    "tie_breaks": ["head_to_head"],
}


def last_season(club: Club) -> Competition | None:
    return club.competitions.filter(format=Competition.Format.SEASON).first()


@transaction.atomic
def create_competition(
    actor: Actor, club: Club, *, format: str, options: Mapping[str, Any] | None = None, **fields: Any
) -> Competition:
    """Open a season, or set up a bracket. `options` are changes to the preset.

    A season starts from the last one's settings and roster.
    """
    require_organiser(actor, club)
    if club.competitions.count() >= MAX_COMPETITIONS:
        raise RefusedError(f"A club can have {MAX_COMPETITIONS:,} competitions.")
    last = last_season(club) if format == Competition.Format.SEASON else None
    if last and "preset" not in fields:
        options = {**last.options, **(options or {})}
    follows = fields.get("follows")
    defaults = _FOR_BOTS if fields.setdefault("has_bots", bool(follows and follows.has_bots)) else _FOR_PEOPLE
    if format == Competition.Format.DOUBLE_ELIMINATION:
        defaults = defaults | {"table_size": 2}
    fields = {**defaults, **{name: getattr(last, name) for name in _COPIED if last}, **fields}
    rules = Rules.preset(fields["preset"]).with_options(options or {})
    status = Competition.Status.RUNNING if format == Competition.Format.SEASON else Competition.Status.OPEN
    competition = save_valid(
        Competition(club=club, format=format, status=status, options=rules.as_dict(), **fields)
    )
    check_settings(competition)
    if last:
        Entry.objects.bulk_create(
            Entry(competition=competition, player=player)
            for player in club.players.filter(entries__competition=last, is_active=True).order_by("pk")
        )
        Wish.objects.bulk_create(
            Wish(competition=competition, **wish)
            for wish in last.wishes.values("kind", "player_id", "other_id", "table")
        )
    audit(actor, club, "competition created", competition=competition.pk)
    return competition


@transaction.atomic
def update_competition(actor: Actor, competition: Competition, **changes: Any) -> Competition:
    """Change settings. Tables already seated keep the rules that they were seated under."""
    begin_change(actor, competition)
    rules = Rules.preset(changes["preset"]) if "preset" in changes else competition.rules
    rules = rules.with_options(changes.get("options", {}))
    changes["options"] = rules.as_dict()
    changes = {field: value for field, value in changes.items() if getattr(competition, field) != value}
    if (
        not competition.is_season
        and competition.status != Competition.Status.OPEN
        and set(changes) - {"name"}
    ):
        raise RefusedError("Only its name can change once a bracket has started.")
    if (
        rules.teams != competition.rules.teams
        and not competition.is_season
        and competition.entries.filter(version=None)
    ):
        raise RefusedError("Withdraw the entries before changing between pairs and single players.")
    if "format" in changes and Competition.Format.SEASON in (changes["format"], competition.format):
        raise RefusedError("A season cannot become a bracket, nor a bracket a season.")
    if "starts_at" in changes:
        changes["start_refusal"] = ""
    audit(actor, competition.club, "competition changed", competition=competition.pk, fields=sorted(changes))
    check_settings(save_valid(competition, **changes))
    check_wishes(competition)
    return competition


def can_be_deleted(competition: Competition) -> bool:
    """People's results are never thrown away, but a bracket of bots that was started by mistake can be."""
    return not competition.finals.exists() and (competition.has_bots or not competition.sittings.exists())


@transaction.atomic
def delete_competition(actor: Actor, competition: Competition) -> None:
    begin_change(actor, competition)
    if not can_be_deleted(competition):
        raise RefusedError(f"{competition.name} already has tables or a final, so it cannot be deleted.")
    audit(actor, competition.club, "competition deleted", competition=competition.pk)
    competition.sittings.all().delete()
    competition.delete()


@transaction.atomic
def finish_season(actor: Actor, season: Competition) -> None:
    begin_change(actor, season)
    require_season(season)
    open_tables = Table.objects.filter(sitting__competition=season, status=Table.Status.PLAYING)
    if table := open_tables.select_related("sitting__night").first():
        raise RefusedError(
            f"{table} on {table.sitting.night} is still playing. Finish or end its game first."
        )
    save_valid(season, status=Competition.Status.FINISHED)
    audit(actor, season.club, "season finished", competition=season.pk)


@transaction.atomic
def reopen_season(actor: Actor, season: Competition) -> None:
    require_organiser(actor, season.club)
    lock(season)
    require_season(season)
    save_valid(season, status=Competition.Status.RUNNING)
    audit(actor, season.club, "season reopened", competition=season.pk)


def require_season(competition: Competition) -> None:
    if not competition.is_season:
        raise RefusedError(f"{competition.name} is not a season.")
