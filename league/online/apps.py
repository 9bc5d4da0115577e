from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "league.online"

    def ready(self) -> None:
        # These import models, which cannot be loaded any earlier.
        from league.competitions.modes.online import online_table_changed
        from league.online.following import follow_table

        online_table_changed.connect(follow_table)
