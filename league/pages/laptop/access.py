"""Who may use the laptop's own pages: its host, sitting at it."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.clubs.models import User
from league.clubs.one_time_links import require_host
from league.core.addresses import is_from_this_machine
from league.core.errors import NotFoundError
from league.hosting.laptop import running
from league.hosting.laptop.running import Laptop
from league.pages.common.wifi import is_over_wifi


def require_this_machine(request: HttpRequest) -> Laptop:
    laptop = running.current()
    if laptop is None:
        raise NotFoundError(_("This site is on a server, and not on a laptop."))
    if not is_from_this_machine(request):
        raise PermissionDenied(_("This page opens only on the laptop that runs the site."))
    return laptop


def require_host_at_the_laptop(request: HttpRequest) -> Laptop:
    laptop = require_this_machine(request)
    require_host(request.user)
    if is_over_wifi(request):
        raise PermissionDenied(_("This sign-in has crossed the wifi. Sign in again on the laptop itself."))
    return laptop


def is_host_at_the_laptop(request: HttpRequest) -> bool:
    user: User | AnonymousUser = request.user
    if not isinstance(user, User) or not user.is_host or running.current() is None:
        return False
    return is_from_this_machine(request) and not is_over_wifi(request)


def can_let_phones_in(request: HttpRequest) -> bool:
    """Say whether phones are being kept out, and this is someone who can change that."""
    laptop = running.current()
    return laptop is not None and not laptop.room.lets_phones_in and is_host_at_the_laptop(request)
