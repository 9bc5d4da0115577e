from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "league.online"

    def ready(self) -> None:
        # These import models, which cannot be loaded any earlier.
        from league.competitions.modes.online import online_table_changed
        from league.online.table_sync import sync_game

        online_table_changed.connect(sync_game)
