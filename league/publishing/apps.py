from django.apps import AppConfig


class PublishingConfig(AppConfig):
    name = "league.publishing"

    def ready(self) -> None:
        # These import models, which cannot be loaded any earlier.
        from league.clubs.audit import audited
        from league.publishing.changes import note_if_public

        audited.connect(note_if_public)
