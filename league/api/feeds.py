"""A competition's feeds and its field, and finals between clubs."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.common import ViewSet
from league.clubs import rate_limits
from league.clubs.access import require_owner, share_keys, visible
from league.competitions.limits import MAX_PLACES_PER_CLUB, MAX_RANK
from league.competitions.models import Competition
from league.competitions.setup import between_clubs
from league.competitions.setup.feeds import USUAL_QUALIFIERS, Ranks, ranks_of
from league.competitions.standings.field_notes import about_missed_changes
from league.competitions.standings.fields import Candidate, Places, field_of
from league.core.addresses import address_of, for_others
from league.core.errors import RefusedError
from league.core.saving import max_length


class FeedSerializer(serializers.Serializer):
    competition = serializers.IntegerField(source="source_id", min_value=1, max_value=2**53)
    from_rank = serializers.IntegerField(min_value=1, max_value=MAX_RANK, default=1)
    to_rank = serializers.IntegerField(min_value=1, max_value=MAX_RANK)


def shorthand_for(competition: Competition) -> dict[str, Any]:
    """Return `follows` and `qualifiers`, which describe the usual final: one feed, from the top."""
    feeds = competition.feeds.all()
    is_usual = len(feeds) == 1 and feeds[0].from_rank == 1
    return {
        "follows": feeds[0].source_id if is_usual else None,
        "qualifiers": feeds[0].to_rank if is_usual else USUAL_QUALIFIERS,
    }


def pop_feeds(request: Request, body: dict[str, Any], competition: Competition | None = None) -> list[Ranks]:
    """Take `feeds` and its shorthand out of a body, and return the feeds that the competition is to have."""
    present = [ranks_of(feed) for feed in competition.feeds.all()] if competition else []
    asked = body.pop("feeds", None)
    follows = body.pop("follows", None)
    qualifiers = body.pop("qualifiers", None)
    feeds = present if asked is None else [_ranks(request, each, present) for each in asked]
    if follows and [ranks.source for ranks in feeds] not in ([], [follows]):
        raise RefusedError(_("Give either `follows` or `feeds`."))
    if follows and not feeds:
        return [Ranks(follows, 1, qualifiers or USUAL_QUALIFIERS)]
    unchanged = shorthand_for(competition)["qualifiers"] if competition else USUAL_QUALIFIERS
    if qualifiers in (None, unchanged) or not feeds:
        return feeds
    if len(feeds) > 1 or feeds[0].from_rank != 1:
        raise RefusedError(_("`qualifiers` is only for one feed from the top. Change `feeds`."))
    return [feeds[0]._replace(to_rank=qualifiers)]


def _ranks(request: Request, feed: dict[str, Any], present: list[Ranks]) -> Ranks:
    """A source that the caller cannot see can be named only if it feeds this competition already."""
    if not {"source_id", "to_rank"} <= feed.keys():
        raise RefusedError(_("Each feed needs a `competition` and a `to_rank`."))
    pk = feed["source_id"]
    seen = visible(request.user, Competition.objects.filter(pk=pk), share_keys(request)).first()
    source = seen or next((ranks.source for ranks in present if ranks.source.pk == pk), None)
    if source is None:
        raise RefusedError(_("There is no competition %(id)s.") % {"id": pk})
    return Ranks(source, feed.get("from_rank", 1), feed["to_rank"])


class CandidateSerializer(serializers.Serializer):
    rank = serializers.IntegerField(help_text="In the source.")
    name = serializers.CharField()
    entries = serializers.SerializerMethodField(help_text="Of the source. Two, if they will make a pair.")

    def get_entries(self, candidate: Candidate) -> list[int]:
        return [entry.pk for entry in candidate.entries]


class PlacesSerializer(serializers.Serializer):
    feed = FeedSerializer()
    qualifiers = CandidateSerializer(many=True)
    reserves = CandidateSerializer(many=True)


class FieldSerializer(serializers.Serializer):
    places = PlacesSerializer(many=True, help_text="For each feed, until the start. After it, see /entries/.")
    too_late = serializers.ListField(
        child=serializers.CharField(), help_text="How the sources have changed since the start."
    )


class InviteClubsSerializer(serializers.Serializer):
    places = serializers.IntegerField(min_value=1, max_value=MAX_PLACES_PER_CLUB, help_text="For each club.")


class ClubInvitationSerializer(serializers.Serializer):
    key = serializers.CharField(max_length=max_length(Competition, "invitation_key"))
    url = serializers.CharField(read_only=True)


class TakeBackSerializer(serializers.Serializer):
    final = serializers.IntegerField(min_value=1, max_value=2**53)


class FeedActions(ViewSet):
    """The part of the competitions' view set that is about their feeds."""

    @extend_schema(responses=FieldSerializer, filters=False)
    @action(detail=True, pagination_class=None)
    def field(self, request: Request, pk: str) -> Response:
        """Who the competition's feeds give it, as their sources stand now."""
        competition = self.get_object()
        places: list[Places] = [each for each in field_of(competition) if not each.feed.is_fixed]
        return Response(
            FieldSerializer({"places": places, "too_late": about_missed_changes(competition)}).data
        )

    @extend_schema(request=InviteClubsSerializer, responses=ClubInvitationSerializer)
    @action(detail=True, methods=["post"])
    def invitation(self, request: Request, pk: str) -> Response:
        """Make the key with which other clubs send players to this bracket, in place of any earlier one."""
        final = self.get_object()
        between_clubs.invite_clubs(self.actor, final, **self.read(InviteClubsSerializer))
        path = reverse("final_invitation", args=[final.invitation_key])
        return Response({"key": final.invitation_key, "url": for_others(request, path)})

    @extend_schema(responses={204: None})
    @invitation.mapping.delete
    def stop_inviting(self, request: Request, pk: str) -> Response:
        """Stop the key from working. Clubs that have agreed stay."""
        between_clubs.stop_inviting(self.actor, self.get_object())
        return Response(status=204)

    @extend_schema(request=ClubInvitationSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def send(self, request: Request, pk: str) -> Response:
        """As this club's owner, send this competition's top few to the final that `key` invites you to."""
        rate_limits.spend(rate_limits.CODES, address_of(request))
        between_clubs.send_players(self.actor, self.get_object(), **self.read(ClubInvitationSerializer))
        return Response(status=204)

    @extend_schema(request=TakeBackSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="take-back")
    def take_back(self, request: Request, pk: str) -> Response:
        """As this club's owner, stop sending players to another club's final, before it starts."""
        source = self.get_object()
        require_owner(self.actor, source.club)
        for feed in source.outgoing_feeds.filter(competition=self.read(TakeBackSerializer)["final"]):
            between_clubs.take_players_back(self.actor, feed)
        return Response(status=204)
