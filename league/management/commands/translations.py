"""The `translations` command, which is for those who change the source."""

from argparse import ArgumentParser
from typing import Any

from babel import Locale, UnknownLocaleError
from django.core.management.base import CommandError
from django.utils.translation import to_locale

from league.management import base
from league.translations import catalogues
from league.translations.checking import faults_in
from league.translations.extracting import CHECKOUT, marked_messages

_MOST_FAULTS_SHOWN = 20


class Command(base.Command):
    help = "In a checkout: bring every catalogue up to date with the source, compile it, and say what is missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--add", metavar="LANGUAGE", help="start a catalogue for a language, such as de or pt-br"
        )

    def handle(self, *args: Any, add: str | None, **options: Any) -> None:
        if not (CHECKOUT / "templates").is_dir():
            raise CommandError("This command needs a checkout of the source.")
        languages = {*catalogues.languages(), *([_known_language(add)] if add else [])}
        marked = marked_messages()
        for language in sorted(languages):
            catalogue = catalogues.read(language)
            catalogues.update(catalogue, marked)
            catalogues.save(catalogue)
            faults = list(faults_in(catalogue))
            path = catalogues.path_of(language).relative_to(CHECKOUT)
            self.stdout.write(f"{path}: {len(catalogue):,} messages, of which {len(faults):,} need work.")
            for fault in faults[:_MOST_FAULTS_SHOWN]:
                self.stdout.write(f"  {fault}")


def _known_language(code: str) -> str:
    try:
        return str(Locale.parse(to_locale(code)))
    except (UnknownLocaleError, ValueError):
        raise CommandError(f"There is no language with the code {code}.") from None
