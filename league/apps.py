from django.apps import AppConfig
from django.db.backends.signals import connection_created

from games.messages import use_translator
from league.core import words
from league.core.database import use_real_limit_on_values


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        connection_created.connect(use_real_limit_on_values)
        use_translator(words.translate)
