"""An upgrade turns the reasons that brackets could not start into JSON, on both databases."""

import json

UPGRADE = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from league.clubs.models import Club
from league.competitions.models import Competition

call_command("migrate", verbosity=0)
club = Club.objects.create(name="The Crown")
call_command("migrate", "competitions", "0027_classes", verbosity=0)
apps = MigrationLoader(connection).project_state(("competitions", "0027_classes")).apps
competitions = apps.get_model("competitions", "Competition").objects
for text in ["", 'Some "other" text.', "A bracket needs at least two entries, and this one has 1."]:
    competitions.create(club_id=club.pk, options={}, table_size=4, start_refusal=text)
call_command("migrate", verbosity=0)
print(json.dumps(list(Competition.objects.order_by("pk").values_list("start_refusal", flat=True))))
"""


def test_an_upgrade_gives_a_known_sentence_its_code_and_keeps_any_other(empty_site_of_each_size):
    stored = json.loads(empty_site_of_each_size.shell(UPGRADE))
    assert stored == ["", 'Some "other" text.', {"code": "bracket_one_entry", "values": {}}]
