"""The score pad of a friendly that is played with real cards."""

import json
from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.changes import Changes
from games.rules import PRESETS, Rules
from games.scoring import Sheet
from league.clubs.names import tidy
from league.competitions.limits import MAX_DEALS
from league.competitions.scoring.pad import Known, Pad
from league.competitions.sheets.loading import Rounds, add_deal
from league.core.errors import RefusedError
from league.core.words import with_single_stops
from league.online.friendlies import require_friendlies
from league.online.models import FriendlySheet

MAX_NAME = 30
# Anyone can open a friendly's pad, so what one can store is limited.
_MOST_RECEIPTS = 2 * MAX_DEALS


def open_pad(preset: str, rules: Rules, names: Sequence[str]) -> FriendlySheet:
    """Start a sheet for these players, in seat order."""
    require_friendlies()
    names = [tidy(name) for name in names]
    # This refuses a number of players that the rules cannot seat.
    rules.sides(len(names))
    for name in names:
        if len(name) > MAX_NAME:
            refusal = _("A name can have %(most)s characters, and “%(start)s…” has more.")
            raise RefusedError(refusal % {"most": MAX_NAME, "start": name[:MAX_NAME]})
        if [each.casefold() for each in names].count(name.casefold()) > 1:
            refusal = _(
                "Two players are called %(name)s. Add an initial, so that the pad can tell them apart."
            )
            raise RefusedError(with_single_stops(refusal % {"name": name}))
    return FriendlySheet.objects.create(preset=preset, options=rules.as_dict(), names=names)


class FriendlyPad(Pad):
    game: FriendlySheet
    misfit_advice = gettext_lazy("Undo those first.")

    def __init__(self, sheet: FriendlySheet) -> None:
        self.game = sheet

    @property
    def revision(self) -> object:
        return self.game.pk, self.game.revision

    def describe(self, rounds: Rounds) -> dict[str, Any]:
        sheet = self._sheet(rounds)
        seats = range(1, sheet.players + 1)
        places = list(sheet.places()) if sheet.over else [None] * sheet.players
        changes = self.game.rules.changes_from(PRESETS[self.game.preset])
        rules = {"preset": self.game.preset, "options": json.dumps(changes)}
        return {
            "title": _("A friendly"),
            "heading": _("A friendly"),
            "names": self.game.names,
            "seats": seats,
            "places": places,
            "winners": [seat for seat in seats if places[seat - 1] == 1],
            "first_rounds": [1] * sheet.players,
            "left_after": [None] * sheet.players,
            "remarks": [""] * sheet.players,
            "sheet": sheet,
            "planned_rounds": self.game.options["rounds"],
            "links": {
                "rules": reverse("friendly_rules", query=rules),
                "share": reverse("friendly_pad_link", args=[self.game.key]),
                "again": reverse("friendly_pad_again", args=[self.game.key]),
            },
        }

    def _lock(self, *, to_settle: bool = False) -> None:
        self.game.refresh_from_db(from_queryset=FriendlySheet.objects.select_for_update())

    def _is_repeat(self, key: str) -> bool:
        oldest = self.game.receipts.order_by("-pk").values_list("pk", flat=True)[_MOST_RECEIPTS:]
        self.game.receipts.filter(pk__in=list(oldest)).delete()
        return super()._is_repeat(key)

    def _sheet(self, rounds: Rounds) -> Sheet:
        sheet = Sheet(self.game.rules, len(self.game.names), names=self.game.names)
        for cleared in rounds:
            if not sheet.over:
                add_deal(sheet, Changes(), cleared)
        return sheet

    def _sheet_with_next(self, rounds: Rounds, cleared: list[int], known: Known | None) -> Sheet:
        sheet = self._sheet(rounds)
        add_deal(sheet, Changes(), cleared)
        return sheet

    def _mark_changed(self) -> None:
        self.game.revision += 1
        self.game.changed_at = timezone.now()
        self.game.save()
