"""Changing a competition's settings, and which combinations of them make sense."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import Rules
from league.clubs.access import Actor
from league.clubs.audit import Action, audit, before_and_after
from league.competitions.formats import FORMATS, format_of
from league.competitions.guards import begin_listed_change, require_unfinished, require_year
from league.competitions.locking import lock
from league.competitions.models import Competition, made_up_names
from league.competitions.modes import usual_mode
from league.competitions.setup.feeds import check_feeds
from league.core.errors import RefusedError
from league.core.saving import save_valid

OF_A_RUNNING_LADDER = ["name", "daily_games", "closes_at", "registration_closes", "entries_per_owner"]
_OF_A_RUNNING_BRACKET = {"name", "house_ranking", "first_due", "days_a_stage"}
_DEADLINE_HAS_PASSED = {
    "registration_closes": gettext_lazy(
        "That time for registration to close has passed. Choose one that is still to come."
    ),
    "starts_at": gettext_lazy("That starting time has passed. Choose one that is still to come."),
    "closes_at": gettext_lazy("That closing time has passed. Choose one that is still to come."),
}


@transaction.atomic
def update_competition(actor: Actor, competition: Competition, **asked: Any) -> Competition:
    """Change settings. Tables already seated keep the rules that they were seated under."""
    begin_listed_change(actor, competition)
    rules = Rules.preset(asked["preset"]) if "preset" in asked else competition.rules
    rules = rules.with_options(asked.get("options", {}))
    asked["options"] = rules.as_dict()
    changes = {name: value for name, value in asked.items() if not _is_as_it_was(competition, name, value)}

    if not changes:
        return competition
    if set(changes) != {"name"}:
        require_unfinished(competition)
    has_nights = format_of(competition).has_nights
    if not has_nights:
        if competition.takes_entries and not competition.is_open:
            if not set(changes) <= set(OF_A_RUNNING_LADDER):
                raise RefusedError(
                    _(
                        "Only its name, budget, limit of entries and deadlines can change once a ladder has started."
                    )
                )
            format_of(competition).entries_changed(competition)
        elif not competition.is_open and set(changes) - _OF_A_RUNNING_BRACKET:
            raise RefusedError(_("Only its name and its due dates can change once a bracket has started."))
        if rules.teams != competition.rules.teams and competition.entries.filter(version=None).exists():
            raise RefusedError(_("Withdraw the entries before changing between pairs and single players."))
    if "format" in changes and FORMATS[changes["format"]].has_nights != has_nights:
        raise RefusedError(_("A season cannot become a bracket, nor a bracket a season."))
    if "format" in changes and competition.event_id:
        raise RefusedError(
            _("%(competition)s is part of %(event)s, so its format cannot change.")
            % {"competition": competition, "event": competition.event}
        )
    check_new_values(changes)
    details = before_and_after(competition, changes)
    audit(actor, competition.club, Action.COMPETITION_CHANGED, competition=competition.pk, **details)
    if "name" in changes:
        changes["made_up_name"] = {}
    if "starts_at" in changes:
        changes["start_refusal"] = ""
    if "ranking" in changes:
        changes["ranking_carries_over"] = True
    save_valid(competition, **changes)
    if "house_ranking" in changes and competition.is_tier:
        # Tiers have one table of houses between them.
        for tier in competition.tiers:
            lock(tier)
            save_valid(tier, house_ranking=changes["house_ranking"])
    check_settings(competition)
    format_of(competition).check_wishes(competition)
    return competition


def _is_as_it_was(competition: Competition, field: str, value: Any) -> bool:
    if field == "name":
        return made_up_names.is_in_any_language(value, competition.name, competition.made_up_name)
    return bool(getattr(competition, field) == value)


def check_new_values(values: Mapping[str, Any]) -> None:
    """Refuse values that cannot be chosen now, though a competition may have been left with them."""
    for name, refusal in _DEADLINE_HAS_PASSED.items():
        if moment := values.get(name):
            require_year(moment.year)
            if moment <= timezone.now():
                raise RefusedError(str(refusal))
    if first_due := values.get("first_due"):
        require_year(first_due.year)
    seeded_from = values.get("seeded_from")
    if seeded_from and seeded_from.is_open:
        raise RefusedError(
            _("%(competition)s has not started, so it has no standings to seed from.")
            % {"competition": seeded_from}
        )
    tie_breaks = values.get("tie_breaks", [])
    if len(set(tie_breaks)) < len(tie_breaks):
        raise RefusedError(_("Choose each tie-break only once."))


def check_settings(competition: Competition) -> None:
    competition.rules.sides(competition.table_size)  # raises if the rules cannot be played at this size
    format_of(competition).check_settings(competition)
    usual_mode(competition).check_settings(competition)
    if competition.seeding == Competition.Seeding.STANDINGS and not competition.seeded_from:
        raise RefusedError(_("Choose the competition whose standings give the seeding."))
    if not format_of(competition).has_nights and (competition.best_nights or competition.min_nights):
        raise RefusedError(_("Only a season has nights to count."))
    if competition.first_due and (format_of(competition).has_nights or competition.has_bots):
        raise RefusedError(_("Only a bracket of people has due dates."))
    if competition.seeded_from:
        _require_alike(competition, competition.seeded_from)
    check_feeds(competition)
    for feed in competition.outgoing_feeds.filter(is_fixed=False, competition__club=competition.club_id):
        check_feeds(feed.competition)


def _require_alike(competition: Competition, other: Competition) -> None:
    is_alike = other.club_id == competition.club_id and other.has_bots == competition.has_bots
    if is_alike and other != competition:
        return
    if competition.has_bots:
        raise RefusedError(_("Choose another competition of bots in this club."))
    raise RefusedError(_("Choose another competition of people in this club."))
