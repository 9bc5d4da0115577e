import os
import tempfile
from pathlib import Path

# Tests never touch a real site, whatever the shell has set.
for name in [name for name in os.environ if name.startswith("GARBAGE_")] + ["DATABASE_URL", "REDIS_URL"]:
    os.environ.pop(name, None)
if database := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = database
_folder = tempfile.TemporaryDirectory(prefix="garbage-tests-")
os.environ["GARBAGE_DATA_DIR"] = _folder.name
# The sandbox is slow to build, so every test and every run shares one.
os.environ["GARBAGE_SANDBOX_DIR"] = str(Path(__file__).resolve().parent.parent / ".cache/sandbox")

from league.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # the sites that tests start have databases of their own
ANNOUNCES_NAME = False
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would index the static files anew
