"""A club's roster, and each player's page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from games.errors import GarbageError
from league import identities
from league.clubs import importing, rate_limits, services
from league.clubs.access import is_owner
from league.clubs.models import Club, Player
from league.clubs.rosters import reading
from league.competitions.histories import head_to_head, history
from league.core.errors import RefusedError
from league.pages.base import (
    find,
    find_own,
    form_page,
    initial_from,
    page_of,
    posted_number,
    refusals_shown,
    show,
)

_SHOWN = 500
_SALT = "roster preview"


class RosterForm(forms.Form):
    names = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One on each line, or cells pasted from a spreadsheet.",
    )
    file = forms.FileField(
        required=False,
        label="or a file",
        help_text="CSV or xlsx, up to 5 MB and 20,000 rows. You will see a preview.",
    )

    def clean(self) -> dict[str, Any]:
        file, names = self.cleaned_data.get("file"), self.cleaned_data.get("names", "")
        if not self.errors:
            if bool(file) == bool(names.strip()):
                raise forms.ValidationError(
                    "Type some names or choose a file" + (", but not both." if file else ".")
                )
            try:
                self.roster = (
                    reading.read_file(file.read(reading.MAX_BYTES + 1)) if file else reading.read_text(names)
                )
            except GarbageError as error:
                raise forms.ValidationError(str(error)) from None
        return self.cleaned_data


class PlayerForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["name", "alias", "email", "is_active"]


@login_required
@rate_limits.limited(rate_limits.UPLOADS, "POST")
def add_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    if not form.is_valid():
        return show(request, "form.html", club, form=form, title="Add players", button="Preview")
    people = form.roster.people
    matches = importing.match_roster(request.user, club, people)
    context = {
        "notes": form.roster.notes,
        "matches": matches[:_SHOWN],
        "unshown": len(matches[_SHOWN:]),
        "new": sum(not match.player for match in matches),
        "known": sum(bool(match.player) for match in matches),
        # The reading travels in the form, so that no name is stored before the organiser says so.
        "signed": signing.dumps(
            [(each.name, each.email, each.row) for each in people], salt=_SALT, compress=True
        ),
    }
    return show(request, "clubs/preview.html", club, **context)


@login_required
@require_POST
def import_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)
    with refusals_shown(request):
        try:
            people = [
                reading.Person(*each) for each in signing.loads(request.POST.get("roster", ""), salt=_SALT)
            ]
        except signing.BadSignature:
            raise RefusedError("That preview could not be read. Add the players again.") from None
        if "namesakes" in request.POST:
            added = services.add_players(
                request.user, club, [each.name for each in people], [each.email for each in people]
            )
        else:
            added = importing.import_roster(request.user, club, people)
        messages.success(request, f"Added {len(added):,} player{pluralize(len(added))}.")
    return redirect(club)


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club"), pk)
    seats = history(player)
    totals = seats.aggregate(
        games=Count("place"), wins=Count("pk", filter=Q(place=1)), total=Sum("points", default=0)
    )
    context = {
        "player": player,
        "totals": totals,
        "page": page_of(request, seats, 20),
        "rivals": head_to_head(player),
    }
    return show(request, "clubs/player.html", player, **context)


@login_required
def edit_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.filter(is_erased=False), pk)
    club = player.club

    def save(data: dict[str, Any]) -> Player:
        return services.update_player(request.user, player, **data)

    context = {
        "club": club,
        "player": player,
        "others": club.players.filter(is_erased=False).exclude(pk=pk).order_by("name", "pk"),
        "has_played": history(player).exists(),
        "is_owner": is_owner(request.user, club),
    }
    initial = initial_from(player, PlayerForm)
    return form_page(
        request,
        PlayerForm,
        save,
        initial=initial,
        template="clubs/edit_player.html",
        title="Edit player",
        **context,
    )


@login_required
@require_POST
def merge_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.all(), pk)
    with refusals_shown(request):
        duplicate = find(request, player.club.players.all(), posted_number(request, "duplicate"))
        identities.merge_players(request.user, player, duplicate)
        messages.success(request, "The two are now one player.")
        return redirect(player)
    return redirect("edit_player", pk)


@login_required
@require_POST
def remove_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.all(), pk)
    with refusals_shown(request):
        services.remove_player(request.user, player)
        return redirect(player.club)
    return redirect(player)
