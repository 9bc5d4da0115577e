from typing import Any

from django.http.response import HttpResponseBase
from django.urls import path, re_path
from django.utils import translation
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from league.api import (
    adjustments,
    bots,
    clubs,
    competitions,
    entries,
    errors,
    events,
    groupings,
    me,
    nights,
    pad,
    past_results,
    play,
    players,
    sign_ups,
    sittings,
    tables,
)
from league.core.languages import ENGLISH


class _SchemaView(SpectacularAPIView):
    def dispatch(self, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Describe the API in English, although the labels of its choices have translations."""
        with translation.override(ENGLISH):
            return super().dispatch(*args, **kwargs)


router = SimpleRouter()
router.register("clubs", clubs.ClubViewSet)
router.register("players", players.PlayerViewSet)
router.register("competitions", competitions.CompetitionViewSet)
router.register("events", events.EventViewSet)
router.register("entries", entries.EntryViewSet)
router.register("nights", nights.NightViewSet)
router.register("sittings", sittings.SittingViewSet)
router.register("tables", tables.TableViewSet)
router.register("bots", bots.BotViewSet)
router.register("versions", bots.VersionViewSet)
router.register("entrants", entries.EntrantViewSet)
router.register("wishes", entries.WishViewSet)
router.register("divisions", groupings.DivisionViewSet)
router.register("houses", groupings.HouseViewSet)
router.register("adjustments", adjustments.AdjustmentViewSet)
router.register("imports", past_results.ResultsImportViewSet, "import")
router.register("sign-up-links", sign_ups.SignUpLinkViewSet, "sign-up-link")
router.register("organisers", clubs.OrganiserViewSet)
router.register("pad", pad.PadViewSet, "pad")
router.register("pad", pad.CardViewSet, "table-card")
router.register("pad", pad.RoomViewSet, "room-key")
router.register("friendly-pad", pad.PadViewSet, "friendly-pad")

urlpatterns = [
    path("", TemplateView.as_view(template_name="api/browse.html"), name="api"),
    path("schema/", _SchemaView.as_view(), name="schema"),
    path("friendlies/", play.FriendliesView.as_view(), name="friendlies"),
    path("play/", play.PlayView.as_view(), name="play-state"),
    path("play/connected/", play.ConnectedView.as_view(), name="play-connected"),
    path("play/rejoin/", play.RejoinView.as_view(), name="play-rejoin"),
    path("play/again/", play.AgainView.as_view(), name="play-again"),
    path("play/record/", play.RecordView.as_view(), name="play-record"),
    path("play/review/", play.ReviewView.as_view(), name="play-review"),
    path("play/stand-in/", play.StandInView.as_view(), name="play-stand-in"),
    path("me/", me.MeView.as_view(), name="me-state"),
    path("me/nights/<int:pk>/answer/", me.AnswerView.as_view(), name="me-answer"),
    path("me/tables/<int:pk>/report/", me.ReportView.as_view(), name="me-report"),
    path("me/tables/<int:pk>/confirm/", me.ConfirmView.as_view(), name="me-confirm"),
    path("me/tables/<int:pk>/dispute/", me.DisputeView.as_view(), name="me-dispute"),
    path("sign-up/", sign_ups.SignUpView.as_view(), name="sign-up"),
    *router.urls,
    re_path(r"^(?:[\s\S]*)/$", errors.no_such_route, name="no_such_route"),
]
