"""A table's link, which lets whoever holds it score that one table with no login."""

from dataclasses import dataclass
from datetime import timedelta

import segno
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from league.clubs.access import Actor, audit, require_organiser
from league.competitions.changes import lock, reread
from league.competitions.models import Table
from league.core.addresses import for_others

#: Time for a slip in the last round to be undone, and for phones that were offline to catch up.
AFTER_A_BRACKET = timedelta(hours=1)


@dataclass(frozen=True)
class TableLink:
    """Whoever holds a table's link, as one who acts."""

    table: int
    key: str


def key_of(table: Table) -> str:
    """Derived rather than stored, so that it can be printed again."""
    signed = f"{table.competition.seed}/{table.pk}/{table.link_number}"
    return f"{table.pk}-{salted_hmac('table link', signed, algorithm='sha256').hexdigest()[:24]}"


def is_live(table: Table) -> bool:
    competition, night = table.competition, table.sitting.night
    if competition.has_bots or table.status == Table.Status.WAITING:
        return False
    if night:
        return not night.is_closed and not competition.is_finished
    return competition.finished_at is None or timezone.now() < competition.finished_at + AFTER_A_BRACKET


def table_for_key(key: str) -> Table:
    pk = key.partition("-")[0]
    tables = Table.objects.select_related("sitting__night", "sitting__competition__club")
    table = tables.filter(pk=pk).first() if pk.isascii() and pk.isdigit() and len(pk) < 16 else None
    return require_key(table, key)


def require_key(table: Table | None, key: str) -> Table:
    if table is None or not constant_time_compare(key, key_of(table)):
        raise PermissionDenied(
            "This link does not work. It may have been replaced: ask the organiser for a new one."
        )
    if not is_live(table):
        raise PermissionDenied("This link has expired, because play has closed.")
    return table


@transaction.atomic
def revoke_link(actor: Actor, table: Table) -> None:
    """Stop the table's link from working, and give it a new one."""
    require_organiser(actor, table.club)
    lock(table.competition)
    Table.objects.filter(pk=table.pk).update(link_number=F("link_number") + 1, revision=F("revision") + 1)
    audit(actor, table.club, "link revoked", table=reread(table).pk)


def pad_address(request: HttpRequest, table: Table) -> str:
    # Browsers never send what follows the #, so the key reaches no log.
    return f"{for_others(request, reverse('pad'))}#{key_of(table)}"


def qr_code(address: str) -> str:
    """As the address of an image."""
    return segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
