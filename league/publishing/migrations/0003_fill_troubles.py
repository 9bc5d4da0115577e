import re

from django.db import migrations

#: How each sentence began, by its code.
_SENTENCES = {
    "publishing_waits_for_owner": r"Who can see the club, or its names, has changed\.",
    "publishing_after_restore": r"Check the restored players and results",
    "publishing_deleted_meanwhile": r"Something was deleted while",
    "publishing_no_folders": r"This site is on a server",
    "publishing_folder_not_there": r"The folder (?P<path>.*) is not there\.",
    "publishing_cannot_use": r"Cannot use (?P<path>.*): (?P<reason>.*)\.",
    "publishing_taken_over": r"Another site now publishes",
    "publishing_file_in_the_way": r"The folder already has a file (?P<name>.*), which this site",
    "publishing_list_damaged": r"The folder's list of pages, (?P<name>.*), is damaged\.",
    "publishing_another_club": r"Another club is published",
    "sftp_login_needed": r"The server's password or key is needed again",
    "sftp_unreadable_key": r"The key cannot be read\.",
    "sftp_private_address": r"(?P<host>\S+) is a private address\.",
    "sftp_cannot_reach": r"Cannot reach (?P<host>\S+) on port (?P<port>\d+)\.(?P<reason>)",
    "sftp_key_changed": r"(?P<host>\S+) has shown another key",
    "sftp_login_refused": r"(?P<host>\S+) did not accept the username",
    "sftp_no_such_folder": r"The server has no folder (?P<path>.*)\.",
    "sftp_may_not_write": r"(?P<host>\S+) does not let (?P<username>.*) write to that folder\.",
    "sftp_invalid_name": r"A name in that folder on (?P<host>\S+) is not valid text\.",
    "sftp_sending_failed": r"Sending to (?P<host>\S+) failed \((?P<reason>.*)\)\. It may be full",
}


def _quoted(words):
    return {"code": "system_said", "values": {"words": words.removesuffix(".")}}


def _as_a_code(english):
    for code, pattern in _SENTENCES.items():
        if found := re.match(pattern, english, re.DOTALL):
            values = found.groupdict()
            if values.get("reason"):
                values["reason"] = _quoted(values["reason"])
            return {"code": code, "values": values}
    return _quoted(english)


def fill_troubles(apps, schema_editor):
    for publication in apps.get_model("publishing", "Publication").objects.exclude(trouble_in_english=""):
        publication.trouble = _as_a_code(publication.trouble_in_english)
        publication.save(update_fields=["trouble"])


class Migration(migrations.Migration):
    dependencies = [("publishing", "0002_trouble_as_a_code")]

    operations = [migrations.RunPython(fill_troubles, migrations.RunPython.noop)]
