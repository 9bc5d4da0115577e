"""Clubs, rosters and players."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.clubs import services
from league.clubs.models import Club, Player, time_zones
from league.competitions.standings import history
from league.pages.base import find, find_own, form_page, initial_from, page_of, refusals_shown, show


class ClubForm(forms.Form):
    name = forms.CharField(max_length=80, label="Club name")
    time_zone = forms.ChoiceField(choices=time_zones, initial="UTC")
    visibility = forms.ChoiceField(
        choices=Club.Visibility.choices,
        widget=forms.RadioSelect,
        label="Who can see it?",
        help_text="A listed club shows its players' names as you type them. For children, a first name is enough.",
    )


class NamesForm(forms.Form):
    names = forms.CharField(widget=forms.Textarea({"rows": 6}), label="Names", help_text="One on each line.")

    def clean_names(self) -> list[str]:
        return [line for line in self.cleaned_data["names"].splitlines() if line.strip()]


class PlayerForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["name", "is_active"]


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    def save(data: dict[str, Any]) -> Club:
        return services.create_club(request.user, **data)

    return form_page(request, ClubForm, save, title="Make a club", button="Make the club", local_zone=True)


@require_safe
def club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find(request, Club.objects.all(), pk)
    return show(
        request,
        "clubs/club.html",
        club,
        competitions=club.competitions.all(),
        players=club.players.filter(is_active=True),
        former=club.players.filter(is_active=False),
    )


@login_required
def edit_club(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> Club:
        return services.update_club(request.user, club, **data)

    return form_page(
        request, ClubForm, save, initial=initial_from(club, ClubForm), title="Club settings", club=club
    )


@login_required
def add_players(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_own(request, Club.objects.all(), pk)

    def save(data: dict[str, Any]) -> Club:
        added = len(services.add_players(request.user, club, data["names"]))
        messages.success(request, f"Added {added} player{pluralize(added)}.")
        return club

    return form_page(request, NamesForm, save, title="Add players", button="Add players", club=club)


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club"), pk)
    seats = history(player)
    totals = seats.aggregate(
        games=Count("place"), wins=Count("pk", filter=Q(place=1)), total=Sum("points", default=0)
    )
    return show(
        request, "clubs/player.html", player, player=player, totals=totals, page=page_of(request, seats)
    )


@login_required
def edit_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.all(), pk)

    def save(data: dict[str, Any]) -> Player:
        return services.update_player(request.user, player, **data)

    return form_page(
        request,
        PlayerForm,
        save,
        initial=initial_from(player, PlayerForm),
        title="Edit player",
        club=player.club,
        remove={"url": reverse("remove_player", args=[pk]), "label": "Remove this player"},
    )


@login_required
@require_POST
def remove_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.all(), pk)
    with refusals_shown(request):
        services.remove_player(request.user, player)
        return redirect(player.club)
    return redirect("edit_player", pk)
