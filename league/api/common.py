"""What every part of the API shares."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_filters import FilterSet, NumberFilter
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework import mixins, serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import GenericViewSet

from games.options import PICTURE_RANKS, Choice, Limit, Option, PictureRanks, Switch, WholeNumber
from games.rules import DECLARATIONS, MAX_COLUMNS, OPTIONS
from league.clubs.access import Actor, share_keys, visible
from league.clubs.services import MAX_PLAYERS
from league.competitions.limits import MAX_DEALS
from league.keys.authentication import KeyAuthentication
from league.keys.grants import Grant

_G = TypeVar("_G", bound=Grant)


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500


class VisibleId(serializers.PrimaryKeyRelatedField):
    """The id of a row that the caller may see. A hidden row gets the same answer as a missing one."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(serializers.IntegerField().to_internal_value(data))

    def get_queryset(self) -> QuerySet[Any]:
        request = self.context.get("request")
        rows: Any = super().get_queryset()
        return visible(request.user, rows, share_keys(request)) if request else rows.none()


class Serializer(serializers.ModelSerializer):
    serializer_related_field = VisibleId


def id_filters(**paths: str) -> type[FilterSet]:
    """Filters by plain number. One that looked the row up would tell hidden rows from missing ones."""
    return type(
        "Filters",
        (FilterSet,),
        {name: NumberFilter(path, decimal_places=0, max_digits=18) for name, path in paths.items()},
    )


def id_list(**options: Any) -> serializers.ListField:
    """Ids of players, or of rows that cannot outnumber them."""
    return serializers.ListField(child=serializers.IntegerField(), max_length=MAX_PLAYERS, **options)


def seat_list(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=MAX_COLUMNS, **options)


def round_number(least: int = 1, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=MAX_DEALS, **options)


def in_path(name: str) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, int, OpenApiParameter.PATH)]


def read_body(request: Request, serializer_class: type[serializers.Serializer]) -> dict[str, Any]:
    body = serializer_class(data=request.data)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


class KeyView(APIView, Generic[_G]):
    """A view for the holder of a key, whose grant must be of `grant_class`. It needs no account."""

    authentication_classes = [KeyAuthentication]
    permission_classes: list[Any] = []
    grant_class: type[_G]

    @property
    def grant(self) -> _G:
        return cast(_G, self.request.auth)


class ViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, GenericViewSet):
    """Lists and shows the rows of the clubs that the caller may see."""

    lookup_value_regex = "[0-9]+"
    pagination_class = Pagination

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["X-Robots-Tag"] = "noindex"
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def actor(self) -> Actor:
        return self.request.user

    def get_queryset(self) -> QuerySet[Any]:
        return visible(self.actor, super().get_queryset(), share_keys(self.request))

    def read(
        self, serializer_class: type[serializers.Serializer], *, partial: bool = False
    ) -> dict[str, Any]:
        """The request's body, checked."""
        body = serializer_class(
            data=self.request.data, partial=partial, context=self.get_serializer_context()
        )
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def fresh(self, row: Any, status: int = 200) -> Response:
        """One of this view's rows as it now stands."""
        # Somebody else may have deleted it since.
        return Response(self.get_serializer(get_object_or_404(self.get_queryset(), pk=row.pk)).data, status)

    def act(self, service: Callable[..., Any], body: type[serializers.Serializer] | None = None) -> Response:
        """Call a service on the row in the address, with the request's body if it has one, and answer with that row."""
        row = self.get_object()
        arguments = self.read(body) if body else {}
        service(self.actor, row, **arguments)
        return self.fresh(row)

    def page(self, rows: Any, serializer_class: type[serializers.Serializer]) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(serializer_class(page, many=True).data)


class WallClockTime(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    """OpenAPI's `time` format needs an offset from UTC, and a club's wall clock has none."""

    target_class = "rest_framework.fields.TimeField"

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {
            "type": "string",
            "pattern": r"^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\.[0-9]+)?)?$",
            "example": "19:30",
        }


def _field_for(option: Option) -> serializers.Field:
    match option:
        case WholeNumber():
            return serializers.IntegerField(
                min_value=option.lowest,
                max_value=option.highest,
                allow_null=isinstance(option, Limit),
                required=False,
            )
        case Choice():
            return serializers.ChoiceField(option.choices, required=False)
        case Switch():
            return serializers.BooleanField(required=False)
        case PictureRanks():
            return serializers.CharField(allow_blank=True, max_length=len(PICTURE_RANKS), required=False)
    raise TypeError(f"The API has no field for an option of the kind {type(option).__name__}.")


class OptionsSerializer(serializers.Serializer):
    """The game's options. Send only those that differ from the preset."""

    def get_fields(self) -> dict[str, serializers.Field]:
        return {name: _field_for(option) for name, option in DECLARATIONS.items()}

    def to_internal_value(self, data: Any) -> Any:
        options = super().to_internal_value(data)
        # A mistyped option would otherwise be dropped in silence, and the club would play the wrong game.
        unknown = set(data) - set(OPTIONS)
        if unknown:
            raise serializers.ValidationError({option: [_("There is no such option.")] for option in unknown})
        return options
