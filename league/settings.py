"""Django's settings, read from the environment variables that docs/hosting.md lists.

When none is set, the database, the queue and the secret key all live in one data folder.
"""

import os
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from league.core import data_folder, environment, languages, url_settings

PACKAGE_DIR = Path(__file__).resolve().parent
_SECONDS_PER_DAY = 24 * 60 * 60

DATA_DIR = data_folder.prepare()
SECOND_BACKUP_DIR = environment.folder("GARBAGE_BACKUP_DIR")
# The sandbox reads this for itself, since it works without Django. Here it is only checked.
environment.folder("GARBAGE_SANDBOX_DIR")
PRODUCTION = environment.flag("GARBAGE_PRODUCTION")

SECRET_KEY = os.environ.get("GARBAGE_SECRET_KEY", "")
if not SECRET_KEY and not PRODUCTION:
    SECRET_KEY = data_folder.stored_secret_key(DATA_DIR)
DEBUG = False
SITE_URL = url_settings.site_url()
ALLOWED_HOSTS = url_settings.allowed_hosts(SITE_URL, with_loopback=not PRODUCTION)
PROXY_COUNT = environment.number("GARBAGE_PROXY_COUNT", 0)
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
WEB_PROCESSES = environment.number("WEB_CONCURRENCY", 2, least=1)
ALLOW_PRIVATE_BOTS = environment.flag("GARBAGE_ALLOW_PRIVATE_BOTS")
SIGNUPS = environment.choice("GARBAGE_SIGNUPS", "invited", "open", "closed")
ANNOUNCES_NAME = environment.flag("GARBAGE_LOCAL_NAME", default=True)
HAS_FRIENDLIES = environment.flag("GARBAGE_FRIENDLIES", default=True)
#: This cookie holds the keys with which a browser follows unlisted clubs.
KEYS_COOKIE_NAME = "club_keys"
SESSION_COOKIE_SECURE = PRODUCTION
CSRF_COOKIE_SECURE = PRODUCTION
SECURE_SSL_REDIRECT = PRODUCTION
SECURE_HSTS_SECONDS = 180 * _SECONDS_PER_DAY if PRODUCTION else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# These ask for HSTS to cover subdomains and to be preloaded. Both bind the host's other sites, and are hard to undo.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "league",
    "league.clubs",
    "league.bots",
    "league.competitions",
    "league.online",
    "league.publishing",
    "league.arena",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
_HEALTH_MIDDLEWARE = ["league.pages.common.middleware.answer_any_host"] if PRODUCTION else []
MIDDLEWARE = [
    "league.pages.common.middleware.redirect_with_the_same_method",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    *_HEALTH_MIDDLEWARE,
    "django.middleware.locale.LocaleMiddleware",
    "league.pages.common.middleware.refuse_large_bodies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "league.pages.common.wifi.WifiMiddleware",
    "league.pages.common.middleware.PageMiddleware",
]
# These leave room for the largest roster, whether it is pasted as text or sent as one checkbox a player.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 26_000
ROOT_URLCONF = "league.urls"

# A wheel carries the templates inside the package; a checkout has them beside it.
_TEMPLATES_DIR = PACKAGE_DIR / "templates"
if not _TEMPLATES_DIR.is_dir():
    _TEMPLATES_DIR = PACKAGE_DIR.parent / "templates"
DOCS_DIR = _TEMPLATES_DIR.with_name("docs")
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "league.pages.common.card_tags",
                "league.pages.common.template_tags",
                "league.pages.common.word_tags",
            ],
        },
    }
]
FORM_RENDERER = "league.pages.common.forms.FormRenderer"

# The addresses of the static files and the scripts' catalogues hold a hash of their contents. A phone can therefore
# cache them for days without their going stale, and open a score pad with no wifi.
_STATIC_FILES = sorted([*(PACKAGE_DIR / "static").rglob("*.*"), *languages.CATALOGUES.rglob("djangojs.mo")])
STATIC_HASH = sha256(b"".join(path.read_bytes() for path in _STATIC_FILES)).hexdigest()[:8]
STATIC_URL = f"/static/{STATIC_HASH}/"
WHITENOISE_MAX_AGE = 7 * _SECONDS_PER_DAY
# Files are served from where they are installed, so that nobody needs to run collectstatic.
WHITENOISE_USE_FINDERS = True

_SQLITE = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / data_folder.DATABASE_NAME}
DATABASES: dict[str, dict[str, Any]] = {"default": url_settings.database() or _SQLITE}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    environment.require_recent_sqlite()
    data_folder.keep_private(Path(DATABASES["default"]["NAME"]))
    # A transaction that began as a reader cannot wait for the write lock, so each takes it at once.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # With secure_delete an erased name is overwritten, not just unlinked.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:
    DATABASES["default"]["OPTIONS"] = {"connect_timeout": 5, **DATABASES["default"].get("OPTIONS", {})}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# The cache is in the database, so that every process shares it and no page depends on Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # allauth counts sign-ups and sign-ins here. At the default of 300 entries, a busy hour would evict the counts.
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

LEASE_SECONDS = environment.number("GARBAGE_LEASE_SECONDS", 12, least=1)
QUEUE_DIR = DATA_DIR / "queue"
CELERY_BROKER_URL = url_settings.redis_url() or "filesystem://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
    # A request never waits long for Redis, whether it is down or only silent.
    "socket_connect_timeout": 1,
    "socket_timeout": 3,
    "max_retries": 0,
    # Otherwise kombu frees a worker's one prefetch slot only after it has told Redis, and so never does if Redis is
    # down at that moment. No message needs acknowledging, since the sweep replaces any that is lost.
    "ack_emulation": False,
}
if CELERY_BROKER_URL.startswith("filesystem:"):
    QUEUE_DIR.mkdir(exist_ok=True)
    CELERY_BROKER_TRANSPORT = "league.hosting.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(QUEUE_DIR),
        "data_folder_out": str(QUEUE_DIR),
        "control_folder": str(QUEUE_DIR / "control"),
        "polling_interval": 0.25,
    }
CELERY_IMPORTS = ["league.arena.tasks"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CONSUMER = "league.hosting.broker:Consumer"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
# Any address can be given at sign-up, so that sign-up reveals none, and nobody can claim another's without proof.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_SESSION_REMEMBER = True
# The limits by IP address are high, because a whole club or class may share one address.
ACCOUNT_RATE_LIMITS = {"signup": "120/m/ip", "login": "240/m/ip"}
ACCOUNT_ADAPTER = "league.hosting.accounts.Adapter"
ACCOUNT_FORMS = {
    "login": "league.hosting.account_forms.SignInForm",
    "signup": "league.hosting.account_forms.SignUpForm",
    "reset_password": "league.hosting.account_forms.LostPasswordForm",
    "reset_password_from_key": "league.hosting.account_forms.NewPasswordForm",
}
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Garbage League: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
PASSWORD_RESET_TIMEOUT = _SECONDS_PER_DAY
HAS_MAIL = bool(environment.text("GARBAGE_EMAIL_URL"))
globals().update(url_settings.mail())
EMAIL_TIMEOUT = 10
_EMAIL_DOMAIN = urlsplit(SITE_URL).hostname or "localhost"
DEFAULT_FROM_EMAIL = environment.sender("GARBAGE_EMAIL_FROM", f"league@{_EMAIL_DOMAIN}")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["league.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["league.api.authentication.Throttle"],
    "EXCEPTION_HANDLER": "league.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Garbage League API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Anyone can read a listed club, and an unlisted one by adding `?key=` from its link. "
        "To change anything, make a token on your account page and send "
        "`Authorization: Bearer <token>`. A refusal has a `detail` that says why, or a list of messages "
        "for each field."
    ),
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "league.api.errors.add_refusals",
    ],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "CompetitionStatusEnum": "league.competitions.models.Competition.Status",
        "TableStatusEnum": "league.competitions.models.Table.Status",
        "EventKindEnum": "league.competitions.models.Event.Kind",
        "LanguageEnum": ["python", "javascript"],
        "KindEnum": "league.competitions.models.Wish.Kind",
        "AdjustmentKindEnum": "league.competitions.models.Adjustment.Kind",
    },
}

LANGUAGE_CODE = languages.ENGLISH
LANGUAGES = languages.available()
LOCALE_PATHS = [languages.CATALOGUES]
# This is the longest that Chrome keeps a cookie.
LANGUAGE_COOKIE_AGE = 400 * _SECONDS_PER_DAY
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "league.hosting.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        # The visitor is told the cause, and a traceback would only alarm whoever is at the laptop.
        "django.security.DisallowedHost": {"level": "ERROR" if PRODUCTION else "CRITICAL"},
        # It warns of every malformed request, such as a phone that tries HTTPS on the laptop's port.
        "uvicorn.error": {"level": "INFO" if PRODUCTION else "ERROR"},
        # A failure to publish is shown to the club's organisers. paramiko would add a traceback.
        "paramiko": {"level": "CRITICAL"},
        "league": {"level": "INFO" if PRODUCTION else "WARNING"},
    },
}

if PRODUCTION:
    environment.require_safe(globals())
