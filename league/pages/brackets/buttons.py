"""The buttons on a bracket's page: entering, seeding and starting."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.bots.models import Version
from league.competitions.brackets import entries, finals, seeding, starting
from league.competitions.models import Competition, Entry
from league.competitions.setup import extra_games, ladder_closing
from league.pages.brackets.bracket import BRACKETS
from league.pages.common.actions import back_or, button, organisers_post, refusals_shown
from league.pages.common.forms import NumberField, NumberListField, posted
from league.pages.common.lookups import find
from league.pages.competitions.withdrawals import new_tables_announced


class VersionChoiceForm(forms.Form):
    version = NumberField()


class PlayersForm(forms.Form):
    here = NumberListField()


class EntryForm(forms.Form):
    entry = NumberField()


@login_required
@require_POST
def enter_bot(request: HttpRequest, pk: int) -> HttpResponse:
    competition = find(request, Competition.objects.all(), pk)
    with refusals_shown(request):
        version = get_object_or_404(Version, pk=posted(request, VersionChoiceForm)["version"])
        entries.enter_bots(request.user, competition, [version])
    return redirect(competition)


@organisers_post(Competition.objects.all())
def enter_players(request: HttpRequest, bracket: Competition) -> None:
    players = bracket.club.players.filter(pk__in=posted(request, PlayersForm)["here"])
    with new_tables_announced(request, bracket):
        entries.enter_players(request.user, bracket, list(players))


@login_required
@require_POST
def withdraw_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find(request, Entry.objects.all(), pk)
    with refusals_shown(request):
        entries.withdraw_entry(request.user, entry)
    return redirect(back_or(request, entry.competition))


@organisers_post(BRACKETS)
def toggle_absent(request: HttpRequest, final: Competition) -> None:
    entry = posted(request, EntryForm)["entry"]
    finals.set_absent(request.user, final, set(finals.marked_absent(final)).symmetric_difference([entry]))


@login_required
@require_POST
def allow_challenges(request: HttpRequest, pk: int) -> HttpResponse:
    entry = find(request, Entry.objects.all(), pk)
    entries.allow_challenges(request.user, entry, allowed="allow" in request.POST)
    return redirect(entry.competition)


@organisers_post(Competition.objects.all())
def pause_ladder(request: HttpRequest, ladder: Competition) -> None:
    ladder_closing.pause_ladder(request.user, ladder, is_paused="resume" not in request.POST)


call_off_extra_games = button(BRACKETS, extra_games.call_off_extra_games)
close_ladder = button(Competition.objects.all(), ladder_closing.close_ladder)
reopen_ladder = button(Competition.objects.all(), ladder_closing.reopen_ladder)
start = button(
    Competition.objects.all(), starting.start_bracket, then=lambda bracket: bracket.event or bracket
)
move_up = button(Entry.objects.all(), seeding.move_up, then=lambda entry: entry.competition)
