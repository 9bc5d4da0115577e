import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# EXAMPLES=100 makes a longer search.
EXAMPLES = os.environ.get("EXAMPLES", "6")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Left alone, nearly every id would be of a row that does not exist.
CONFIG = """
[[operations]]
include-path-regex = "^/api/v1/pad/"
headers = {{ Authorization = "Bearer {key}" }}

[[operations]]
include-path-regex = "^/api/v1/tables/"
parameters = {{ "path.id" = {table} }}

[[operations]]
include-path-regex = "^/api/v1/nights/"
parameters = {{ "path.id" = {night} }}

[[operations]]
include-path-regex = "^/api/v1/competitions/"
parameters = {{ "path.id" = 2 }}

[[operations]]
include-path-regex = "^/api/v1/(clubs|players|entries|divisions|adjustments)/"
parameters = {{ "path.id" = 1 }}
"""


def test_no_server_error_and_no_reply_that_departs_from_the_document(new_site, tmp_path):
    # With no worker, a made-up bot's URL is never called.
    site = new_site().start("--demo", "--workers", "0")
    api = site.api("demo")
    table = next(each["id"] for each in api.all("tables/?competition=2") if each["status"] == "playing")
    night = api.all("nights/")[8]["id"]
    key = api.get(f"tables/{table}/link/")["key"]
    authorization = f'headers = {{ Authorization = "{api.headers["Authorization"]}" }}\n'
    (tmp_path / "schemathesis.toml").write_text(
        authorization + CONFIG.format(key=key, table=table, night=night)
    )
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{site.url}/api/v1/schema/",
        "--url",
        site.url,
    ]
    options = (
        f"--seed 1 --checks {CHECKS} --phases fuzzing --max-examples {EXAMPLES} --generation-database none"
    )
    done = subprocess.run(
        [*command, *options.split(), "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout.split("= WARNINGS")[0][-8000:] + done.stderr[-2000:]
    assert "Traceback" not in site.output
    assert " passed" in done.stdout
