"""Telling someone who deletes personal data how long the site's own backups keep it."""

from django.utils.formats import date_format

from league.hosting.backups import automatic


def about_backups() -> str:
    expires = automatic.last_copy_expires()
    if expires is None:
        return ""
    return (
        "The site's automatic backups still have a copy. The last of them expires on "
        f"{date_format(expires, 'j F Y')}, and is deleted once the site has run on two days after that."
    )
