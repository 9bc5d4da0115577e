"""Opening, changing and closing competitions."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.rules import Rules
from league.clubs.access import Actor, audit, require_organiser
from league.clubs.models import Club
from league.competitions.changes import begin_change, lock
from league.competitions.models import Competition, Entry, Table
from league.errors import RefusedError
from league.saving import save_valid

MAX_COMPETITIONS = 1000
_COPIED = ("preset", "table_size", "ranking", "best_nights", "min_nights", "tie_breaks")
_DEFAULTS: Mapping[str, Mapping[str, Any]] = {
    Competition.Format.SEASON: {
        "preset": "tournament",
        "table_size": 4,
        "status": Competition.Status.RUNNING,
    },
    Competition.Format.KNOCKOUT: {"preset": "classic", "table_size": 2, "status": Competition.Status.OPEN},
}


def last_season(club: Club) -> Competition | None:
    return club.competitions.filter(format=Competition.Format.SEASON).first()


@transaction.atomic
def create_competition(
    actor: Actor, club: Club, *, format: str, options: Mapping[str, Any] | None = None, **fields: Any
) -> Competition:
    """Open a season of people or a knock-out of bots. `options` are changes to the preset.

    A season starts from the last one's settings and roster.
    """
    require_organiser(actor, club)
    if club.competitions.count() >= MAX_COMPETITIONS:
        raise RefusedError(f"A club can have {MAX_COMPETITIONS:,} competitions.")
    last = last_season(club) if format == Competition.Format.SEASON else None
    if last and "preset" not in fields:
        options = {**last.options, **(options or {})}
    fields = {**_DEFAULTS[format], **{name: getattr(last, name) for name in _COPIED if last}, **fields}
    if fields.setdefault("has_bots", format == Competition.Format.KNOCKOUT) != (
        format == Competition.Format.KNOCKOUT
    ):
        raise RefusedError("Seasons are for people, and knock-outs are for bots.")
    rules = Rules.preset(fields["preset"]).with_options(options or {})
    rules.sides(fields["table_size"])
    competition = save_valid(Competition(club=club, format=format, options=rules.as_dict(), **fields))
    if last:
        Entry.objects.bulk_create(
            Entry(competition=competition, player=player)
            for player in club.players.filter(entries__competition=last, is_active=True).order_by("pk")
        )
    audit(actor, club, "competition created", competition=competition.pk)
    return competition


@transaction.atomic
def update_competition(actor: Actor, competition: Competition, **changes: Any) -> Competition:
    """Change settings. Tables already seated keep the rules that they were seated under."""
    begin_change(actor, competition)
    rules = Rules.preset(changes["preset"]) if "preset" in changes else competition.rules
    rules = rules.with_options(changes.get("options", {}))
    rules.sides(changes.get("table_size", competition.table_size))
    changes["options"] = rules.as_dict()
    changes = {field: value for field, value in changes.items() if getattr(competition, field) != value}
    if competition.has_bots and competition.status != Competition.Status.OPEN and set(changes) - {"name"}:
        raise RefusedError("Only its name can change once a bracket has started.")
    if "starts_at" in changes:
        changes["start_refusal"] = ""
    audit(actor, competition.club, "competition changed", competition=competition.pk, fields=sorted(changes))
    return save_valid(competition, **changes)


@transaction.atomic
def delete_competition(actor: Actor, competition: Competition) -> None:
    begin_change(actor, competition)
    if competition.sittings.exists():
        raise RefusedError(f"{competition.name} already has tables, so it cannot be deleted.")
    audit(actor, competition.club, "competition deleted", competition=competition.pk)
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
    if competition.format != Competition.Format.SEASON:
        raise RefusedError(f"{competition.name} is not a season.")
