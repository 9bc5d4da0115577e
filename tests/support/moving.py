"""Exporting and importing clubs, and comparing what two clubs show."""

import io
import json
import re
from zipfile import ZipFile

from django.test import Client

from league.club_files.importing import import_club
from league.club_files.writing import write_club_file
from league.clubs.models import Club
from league.publishing.rendering import published_files


def exported(club):
    file = io.BytesIO()
    write_club_file(Club.objects.get(pk=club.pk), file)
    return file


def copy_of(club, importer):
    return import_club(importer, exported(club), as_a_copy=True).club


def parts_of(file):
    """Return the manifest, and the rows of every part by its name."""
    with ZipFile(file) as archive:
        parts = {
            name.removesuffix(".jsonl"): [json.loads(line) for line in archive.read(name).splitlines()]
            for name in archive.namelist()
            if name.endswith(".jsonl")
        }
        return json.loads(archive.read("manifest.json")), parts


def zipped(manifest, parts, folder=""):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(f"{folder}manifest.json", json.dumps(manifest))
        for name, rows in parts.items():
            archive.writestr(f"{folder}{name}.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows))
    return file


def words_of(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def what_visitors_read(club):
    """Return the words of every public page, in the order in which they are found. Ids are only in the markup."""
    pages = [file.content.decode() for file in published_files(club) if file.name.endswith(".html")]
    return [words_of(page.partition("<footer")[0]) for page in pages]


def audit_trail_as_shown(club):
    client = Client()
    client.force_login(club.organisers.get(is_owner=True).user)
    pages = range(1, club.audit_entries.count() // 50 + 2)
    return [client.get(f"/clubs/{club.pk}/audit/?page={page}") for page in pages]
