from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext as _

from league.clubs.models import Club
from league.competitions.limits import MAX_RANK
from league.competitions.models.competitions import Competition

_IS_A_RANK = [MinValueValidator(1), MaxValueValidator(MAX_RANK)]


class Feed(models.Model):
    """A range of ranks in one competition, the source, whose holders enter another."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="feeds")
    source = models.ForeignKey(Competition, models.CASCADE, related_name="outgoing_feeds")
    from_rank = models.PositiveSmallIntegerField(default=1, validators=_IS_A_RANK)
    to_rank = models.PositiveSmallIntegerField(validators=_IS_A_RANK)
    absent = models.JSONField(default=list, blank=True, help_text="The source's entries that cannot come.")
    is_fixed = models.BooleanField(
        default=False, help_text="The competition has started, so the source no longer changes its field."
    )
    entered = models.JSONField(
        default=list, blank=True, help_text="Once it is fixed, the competition's entries that came by it."
    )
    reserves = models.JSONField(
        default=list, blank=True, help_text="The source's entries that were next in line then, in order."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        values = {"first": self.from_rank, "last": self.to_rank, "source": self.source_name}
        if self.from_rank == self.to_rank:
            return _("Rank %(first)s of %(source)s") % values
        if self.from_rank == 1:
            return _("The top %(last)s of %(source)s") % values
        return _("Ranks %(first)s to %(last)s of %(source)s") % values

    @property
    def source_name(self) -> str:
        """Another club's competition may be private, so only the club is named."""
        return self.source.club.name if self.is_from_another_club else str(self.source)

    @property
    def ranks(self) -> range:
        return range(self.from_rank, self.to_rank + 1)

    @property
    def is_from_another_club(self) -> bool:
        return self.source.club_id != self.competition.club_id

    @property
    def club(self) -> Club:
        return self.competition.club
