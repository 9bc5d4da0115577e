"""A player's page, and editing, merging, removing or erasing them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from league import identities
from league.clubs import services
from league.clubs.access import is_owner
from league.clubs.models import Player
from league.competitions.standings.histories import career, head_to_head, history
from league.pages.common.actions import button, form_page, refusals_shown
from league.pages.common.finding import find, find_own, page_of, show
from league.pages.common.forms import NumberField, initial_from, posted


class MergeForm(forms.Form):
    duplicate = NumberField()


class PlayerForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["name", "alias", "email", "is_active"]


@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find(request, Player.objects.select_related("club"), pk)
    seats = history(player)
    context = {
        "player": player,
        "totals": career(player),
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
        duplicate = find(request, player.club.players.all(), posted(request, MergeForm)["duplicate"])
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


erase_player = button(Player.objects.all(), identities.erase_player)
