"""Telling someone who deletes personal data how long the site's own backups keep it."""

from django.utils import timezone
from django.utils.formats import date_format

from league.hosting.backups import automatic


def about_backups() -> str:
    expires = automatic.last_copy_expires()
    if expires is None:
        return ""
    if expires < timezone.now():
        return "The site's automatic backups still have a copy, which is deleted once a new backup has been made."
    return (
        "The site's automatic backups still have a copy. The last of them expires on "
        f"{date_format(expires, 'j F Y')}, and is deleted then or when the site next runs."
    )
