"""Editing, merging, removing or erasing a player."""

from typing import Any, get_args

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.cache import never_cache

from league.clubs import services
from league.clubs.access import is_owner
from league.clubs.models import Club, Division, House, Player
from league.competitions.models import Competition, Event
from league.core.errors import QuestionError, RefusedError
from league.hosting.backups import automatic
from league.hosting.backups.automatic import about_backups
from league.identities import erasing, merging
from league.pages.clubs import erasure_words
from league.pages.clubs.names import public_name_in_words, what_the_public_sees
from league.pages.common.actions import ask, form_page, organisers_post
from league.pages.common.forms import NumberField, initial_from, posted
from league.pages.common.lookups import find_own
from league.pages.common.titles import change_minding_titles
from league.publishing.services import about_published_copies

_EDITING_ROUTES: dict[type[Model], str] = {
    Club: "edit_club",
    Competition: "edit_competition",
    Division: "edit_division",
    Event: "edit_event",
    House: "edit_house",
    Player: "edit_player",
}


class MergeForm(forms.Form):
    duplicate = NumberField()
    wishes = forms.ChoiceField(
        choices=[(each, each) for each in get_args(merging.WhoseWishes)], required=False
    )


class PlayerForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["name", "first_name", "family_name", "alias", "email", "is_active"]
        widgets = {
            name: forms.TextInput({"data-name-part": name, "autocomplete": "off"})
            for name in ("name", "first_name", "family_name", "alias")
        }
        labels = {
            "name": pgettext_lazy("a player's whole name", "Name"),
            "first_name": gettext_lazy("First name"),
            "family_name": gettext_lazy("Family name"),
            "alias": gettext_lazy("Alias"),
            "email": gettext_lazy("Email"),
            "is_active": gettext_lazy("Still plays here"),
        }
        help_texts = {
            "family_name": gettext_lazy("Give these two if the public name comes out wrong."),
            "alias": gettext_lazy("If there is one, it is all that the public sees."),
            "email": gettext_lazy("Only for your own records."),
            "is_active": gettext_lazy("Former players keep their history, but are not offered at nights."),
        }


# Going back after an erasure must not show the name again.
@login_required
@never_cache
def edit_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_own(request, Player.objects.filter(is_erased=False), pk)
    club = player.club

    def save(data: dict[str, Any]) -> Player:
        given = {name: value for name, value in data.items() if name in request.POST or name == "is_active"}
        saved = services.update_player(request.user, player, **given)
        messages.success(request, what_the_public_sees(club, saved))
        return saved

    context = {
        "club": club,
        "player": player,
        "others": club.members.exclude(pk=pk).by_full_name(),
        "has_results": erasing.has_results(player),
        "entries_to_give_up": erasing.entries_to_give_up(player),
        "backups_expire": automatic.last_copy_expires(),
        "hint": public_name_in_words(player),
        "is_owner": is_owner(request.user, club),
    }
    initial = initial_from(player, PlayerForm)
    return form_page(
        request,
        PlayerForm,
        save,
        initial=initial,
        template="clubs/edit_player.html",
        title=_("Edit player"),
        **context,
    )


@organisers_post(Player.objects.all(), back=lambda player: reverse("edit_player", args=[player.pk]))
def merge_player(request: HttpRequest, player: Player) -> HttpResponse:
    data = posted(request, MergeForm)
    duplicate = player.club.players.filter(pk=data["duplicate"]).first()
    if duplicate is None:
        raise RefusedError(_("That duplicate is no longer on the roster. It may just have been merged."))
    try:
        merging.merge_players(request.user, player, duplicate, data["wishes"] or None)
    except QuestionError as question:
        return ask(request, question, back=reverse("edit_player", args=[player.pk]), club=player.club)
    messages.success(request, _("The two are now one player."))
    return redirect(player)


@organisers_post(Player.objects.all())
def remove_player(request: HttpRequest, player: Player) -> HttpResponse:
    _report(request, erasing.remove_player(request.user, player))
    return redirect("players", player.club_id)


@organisers_post(Player.objects.all())
def erase_player(request: HttpRequest, player: Player) -> HttpResponse | None:
    brackets = [entry.competition for entry in erasing.entries_to_give_up(player)]
    try:
        erasure = change_minding_titles(request, brackets, lambda: erasing.erase_player(request.user, player))
    except QuestionError as question:
        return ask(request, question, back=reverse("edit_player", args=[player.pk]), club=player.club)
    messages.success(request, " ".join([_("The player is erased."), str(about_backups())]))
    if copies := about_published_copies(player.club):
        messages.warning(request, copies)
    _report(request, erasure)
    return None


def _report(request: HttpRequest, erasure: erasing.Erasure) -> None:
    for mention in erasure.changed:
        if mention not in erasure.leftovers:
            messages.info(request, _with_link(str(erasure_words.TAKEN_OUT[mention.place]), mention))
    for mention in erasure.leftovers:
        messages.warning(request, _with_link(str(erasure_words.STILL_IN[mention.place]), mention))


def _with_link(words: str, mention: erasing.Mention) -> str:
    route = "edit_notice" if mention.field == "notice" else _EDITING_ROUTES[type(mention.row)]
    url = reverse(route, args=[mention.row.pk])
    # The link opens in a new tab, because the other messages cannot be shown a second time.
    return format_html(
        '{} <a href="{}" target="_blank">{}</a>', words % {"text": mention.text}, url, _("Change it")
    )
