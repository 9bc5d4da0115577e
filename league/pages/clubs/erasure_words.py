"""What an organiser is told about each text that had an erased name in it, or still has a part of one."""

from django.utils.translation import gettext_lazy as _

from league.identities.erasing import Place

TAKEN_OUT = {
    Place.CLUB_NAME: _("The name is taken out of the club's name: “%(text)s”"),
    Place.DESCRIPTION: _("The name is taken out of the club's description: “%(text)s”"),
    Place.VENUE: _("The name is taken out of the club's venue: “%(text)s”"),
    Place.NOTICE: _("The name is taken out of the notice: “%(text)s”"),
    Place.COMPETITION: _("The name is taken out of the name of a competition: “%(text)s”"),
    Place.DIVISION: _("The name is taken out of the name of a division: “%(text)s”"),
    Place.HOUSE: _("The name is taken out of the name of a house: “%(text)s”"),
    Place.EVENT: _("The name is taken out of the name of an event: “%(text)s”"),
}
STILL_IN = {
    Place.CLUB_NAME: _("Part of the name is still in the club's name, and may be about them: “%(text)s”"),
    Place.DESCRIPTION: _(
        "Part of the name is still in the club's description, and may be about them: “%(text)s”"
    ),
    Place.VENUE: _("Part of the name is still in the club's venue, and may be about them: “%(text)s”"),
    Place.NOTICE: _("Part of the name is still in the notice, and may be about them: “%(text)s”"),
    Place.COMPETITION: _(
        "Part of the name is still in the name of a competition, and may be about them: “%(text)s”"
    ),
    Place.DIVISION: _(
        "Part of the name is still in the name of a division, and may be about them: “%(text)s”"
    ),
    Place.HOUSE: _("Part of the name is still in the name of a house, and may be about them: “%(text)s”"),
    Place.EVENT: _("Part of the name is still in the name of an event, and may be about them: “%(text)s”"),
    Place.OTHER_NAME: _(
        "Part of the name is still in another player's name, and may be about them: “%(text)s”"
    ),
    Place.OTHER_ALIAS: _(
        "Part of the name is still in another player's alias, and may be about them: “%(text)s”"
    ),
}
