"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league import demo
from league.clubs.access import organised, share_keys, visible
from league.clubs.models import Club
from league.competitions.models import Competition
from league.pages.common.lookups import page_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    competitions = visible(request.user, Competition.objects.select_related("club"), share_keys(request))
    context = {
        "own_clubs": organised(request.user),
        "clubs": page_of(request, Club.objects.filter(visibility=Club.Visibility.LISTED)),
        "competitions": competitions[:6],
        "demo_seat": demo.waiting_seat(),
        "hero_cards": ["AS", "2H", "-", "4C", "-", "6D", "-", "JH", "-", "10S"],
    }
    return render(request, "home.html", context)
