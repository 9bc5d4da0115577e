"""Filters and tags that every template can use."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.bots.sandbox.bot import fuel_in_words
from league.clubs.access import Publisher
from league.clubs.models import Club
from league.clubs.public_names import clearest_example, namesakes, order_choices, whole_names
from league.clubs.times import time_in_words, zone_in_words, zone_name
from league.competitions.formats import format_of
from league.competitions.models import Competition, Entry, Seat, Sitting, Table
from league.competitions.ranking.explanations import IMPORTED_NIGHTS, LEAGUE_POINTS, SIT_OUTS
from league.competitions.ranking.rows import Standing
from league.competitions.sheets.possible_totals import ended_early
from league.competitions.standings.fields import Candidate
from league.competitions.standings.titles import Kind, Title
from league.core import addresses
from league.core.words import date_in_words, number, on_one_line
from league.hosting.backups import automatic
from league.hosting.laptop import running
from league.pages.common.links import qr_code
from league.pages.laptop.access import can_let_phones_in, is_host_at_the_laptop

register = template.Library()


register.filter(format_of)
register.filter(zone_name)
register.filter(fuel_in_words)
register.filter(ended_early)
register.filter(qr_code)
register.filter(is_host_at_the_laptop)
register.filter(can_let_phones_in)


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Render a block onto one line, so that it can be kept in a variable."""
    return mark_safe(on_one_line(content))


@register.filter
def preview_picture(request: HttpRequest) -> str:
    """Return the picture for a link's preview. It names nobody, since chat apps keep it long after an erasure."""
    path = static("league/preview.png")
    if isinstance(getattr(request, "user", None), Publisher):
        return path
    try:
        return addresses.for_others(request, path)
    except DisallowedHost:
        # The page that refuses an unknown name for the site is rendered with this too.
        return path


@register.simple_tag
def sheet_cells(cells: Sequence[Mapping[str, object]], is_standalone: object) -> SafeString:
    """Render a row of a score sheet. There are few kinds of cell, so each is rendered once."""
    language = get_language()
    return mark_safe(
        "".join(_sheet_cell(tuple(cell.items()), bool(is_standalone), language) for cell in cells)
    )


@lru_cache(maxsize=2000)
def _sheet_cell(cell: tuple[tuple[str, object], ...], is_standalone: bool, language: str) -> str:
    html = render_to_string("parts/sheet_cell.html", {"cell": dict(cell), "standalone": is_standalone})
    return on_one_line(html)


@register.filter
def entries(rows: Sequence[Standing | Seat]) -> list[Entry]:
    return [row.entry for row in rows]


@register.filter
def names(candidates: Sequence[Candidate]) -> list[str]:
    return [candidate.name for candidate in candidates]


@register.filter
def podium_title(podium: Sequence[tuple[int, list[Standing]]]) -> str:
    _rank, best = podium[0]
    champions = [row for row in best if row.is_champion]
    if not champions:
        return _("The podium")
    return str(Title(Kind.CHAMPION if len(champions) == 1 else Kind.JOINT_CHAMPIONS))


@register.filter
def tournament_points(rows: Sequence[Standing]) -> str:
    """Say what those who share a rank scored at the tables, which need not be the same."""
    points = [row.tournament_points for row in rows]
    least, most = min(points), max(points)
    if least != most:
        return _("%(least)s to %(most)s tournament points") % {"least": number(least), "most": number(most)}
    return ngettext("%(count)s tournament point", "%(count)s tournament points", most) % {
        "count": number(most)
    }


@register.filter
def clock(moment: dt.datetime, club: Club) -> str:
    return time_in_words(club, moment)


@register.filter
def by_the_readers_clock(moment: dt.datetime) -> str:
    """Give a time that belongs to no club. A script puts it into the browser's time zone."""
    in_utc = date_in_words(moment.astimezone(dt.UTC), "EEEE d MMMM y, HH:mm")
    return format_html('<time datetime="{}" data-local>{} UTC</time>', moment.isoformat(), in_utc)


@register.filter
def zone(moment: dt.datetime, club: Club) -> str:
    return zone_in_words(club, moment)


@register.inclusion_tag("parts/namesakes.html")
def who_is_who(competition: Competition, table: Table | None = None) -> dict[str, Any]:
    """Give an organiser the full names of the namesakes in a competition, or at one of its tables."""
    players = [] if competition.has_bots else namesakes(competition.club)
    if players:
        entries = competition.entries.filter(seats__table=table) if table else competition.entries.all()
        entered = {pk for pair in entries.values_list("player", "partner") for pk in pair}
        players = [player for player in players if player.pk in entered]
    return {"players": players}


@register.filter
def player_ids(entry: Entry) -> str:
    """For `data-player`, by which a phone finds the rows of its own players."""
    return " ".join(str(pk) for pk in (entry.player_id, entry.partner_id) if pk)


@register.simple_tag
def sit_outs_explained() -> str:
    return str(SIT_OUTS)


@register.simple_tag
def league_points_explained() -> str:
    return str(LEAGUE_POINTS)


@register.simple_tag
def imported_nights_explained() -> str:
    return str(IMPORTED_NIGHTS)


@register.inclusion_tag("parts/new_address.html")
def new_address_note(club: Club) -> dict[str, Any]:
    """Tell an organiser what to print or send again, now that the site's address has changed."""
    in_play = Table.objects.filter(sitting__competition__club=club, status=Table.Status.PLAYING)
    with_cards = in_play.filter(mode=Table.Mode.CARDS)
    return {
        "club": club,
        "address": settings.SITE_URL,
        "address_by_name": running.address_by_name(),
        "has_cards": club.table_cards.exists(),
        "has_players_links": club.players.exclude(link=None).exists(),
        "has_sign_up_links": club.sign_up_links.filter(is_open=True).exists(),
        "sittings": Sitting.objects.filter(tables__in=with_cards).distinct().select_related("competition"),
        "has_online_tables": in_play.filter(mode=Table.Mode.ONLINE).exists(),
    }


@register.inclusion_tag("clubs/name_question.html", takes_context=True)
def name_question(context: template.RequestContext, club: Club) -> dict[str, Any]:
    """Ask an organiser which part of a name is the first name, if the club has whole names and has never said."""
    names = [] if club.name_order or club.full_names else whole_names(club)
    if not names:
        return {}
    example = clearest_example(names)
    answers = order_choices(example, club.name_style)
    return {"club": club, "example": example, "answers": answers, "back": context.request.path}


@register.simple_tag
def backup_trouble() -> bool:
    noted = automatic.Notes.load(settings.DATA_DIR)
    return bool(noted.failure or noted.second_failure)


@register.simple_tag
def phones_use_plain_http() -> bool:
    return bool(settings.SITE_URL.startswith("http://"))


@register.simple_tag
def site_is_on_a_laptop() -> bool:
    return running.current() is not None


@register.simple_tag
def site_sign_ups() -> str:
    return settings.SIGNUPS


@register.simple_tag
def site_sends_mail() -> bool:
    return settings.HAS_MAIL


@register.simple_tag
def site_has_friendlies() -> bool:
    return settings.HAS_FRIENDLIES


@register.filter
def get(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def host_of(address: str) -> str:
    """Return the host and port of a link, which is what people compare and type."""
    return urlsplit(address).netloc


@register.filter
def is_loopback(address: str) -> bool:
    return addresses.is_loopback(urlsplit(address).hostname or "")


@register.filter
def movement(places: int) -> str:
    way, arrow = ("up", "▲") if places > 0 else ("down", "▼")
    label = _("up %(places)s") if places > 0 else _("down %(places)s")
    return format_html(
        '<small class="{way}" role="img" aria-label="{label}">{arrow}{places}</small>',
        way=way,
        label=label % {"places": abs(places)},
        arrow=arrow,
        places=abs(places),
    )
