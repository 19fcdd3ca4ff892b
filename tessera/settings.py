"""Settings, all read from the environment. docs/running/configuration.md describes them."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from common.library_folder import read_key

env = environ.Env()
CODE_DIR = Path(__file__).resolve().parents[1]
# What a user types before the name of a command.
PROGRAM = "./run" if (CODE_DIR / "run").exists() else "tessera"


def _folder(name: str, default: Path) -> Path:
    folder = Path(env.str(name, "") or default).expanduser().resolve()
    # Child processes start in another directory and must find the same folder.
    os.environ[name] = str(folder)
    return folder


DATA_DIR = _folder("TESSERA_DATA", platformdirs.user_data_path("tessera"))
MODELS_DIR = _folder("TESSERA_MODELS", platformdirs.user_cache_path("tessera") / "models")
MODEL_SOURCE = _folder("TESSERA_MODEL_SOURCE", MODELS_DIR / "source")
FEATURES = env.str("TESSERA_FEATURES", "") or "siglip2"
if FEATURES not in ("siglip2", "classic"):
    sys.exit(f"TESSERA_FEATURES is siglip2 or classic, not {FEATURES}.")
WORKER_THREADS = env.int("TESSERA_THREADS", os.cpu_count() or 1)
# Both give way to searches, but somebody may be waiting for a decoder.
WORKER_NICENESS, DECODER_NICENESS = 19, 10
BACKUP_DIR = _folder("TESSERA_BACKUP_DIR", Path()) if env.str("TESSERA_BACKUP_DIR", "") else None
BACKUP_HOURS = env.float("TESSERA_BACKUP_HOURS", 24)
MAX_FILE_BYTES = env.int("TESSERA_MAX_FILE_GB", 32) * 2**30

SECRET_KEY = read_key(DATA_DIR)
DEBUG = False
MAP_TILES = env.str("TESSERA_MAP_TILES", "")

# The address that people type, when a proxy stands in front.
PUBLIC_URL = env.str("TESSERA_URL", "").strip().rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    sys.exit(f"TESSERA_URL must look like https://photos.example.org, not {PUBLIC_URL}.")
# Nothing is built from the Host header, so at home a phone may use any name for the server.
ALLOWED_HOSTS = [str(_public.hostname), "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# Someone who forges this header only makes their own cookies stricter.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
BEHIND_HTTPS_PROXY = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = BEHIND_HTTPS_PROXY
SECURE_SSL_HOST = _public.netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS_PROXY else 0
# HSTS for subdomains and preloading would bind the family's other sites, which is not our call.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "tessera",
    "operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "accounts",
    "albums",
    "albums.editing",
    "albums.importing",
    "albums.journal",
    "albums.links",
    "albums.sharing",
    "indexing",
    "retrieval",
    "retrieval.icons",
    "retrieval.saved",
    "evaluation",
    "frontend",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tessera.headers.protective_headers",
    "tessera.library_guard.guard_library",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "tessera.urls"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
# Django overwrites TZ, so the server's own zone is noted first, for child processes too.
SERVER_TIME_ZONE = os.environ.setdefault("TESSERA_TIME_ZONE", os.environ.get("TZ", ""))
TIME_ZONE = "UTC"
USE_I18N = False

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
DATABASE_FILE = None if env.str("DATABASE_URL", "") else DATA_DIR / "library.sqlite3"
if DATABASE_FILE is None:
    DATABASES = {"default": {**env.db(), "CONN_HEALTH_CHECKS": True}}
    DATABASES["default"]["OPTIONS"] = {
        "pool": {"min_size": 1, "max_size": 40, "timeout": 10},
        # Compiling a query takes longer than any of ours runs.
        "options": "-c jit=off",
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            # Otherwise SQLite would make an empty database in the place of a lost one.
            "NAME": f"{DATABASE_FILE.as_uri()}?mode=rw",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                # FULL syncs each commit, so an acknowledged upload survives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }

REDIS_URL = env.str("REDIS_URL", "")
QUEUE_DIR = DATA_DIR / "queue"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": f"tessera:{Path(DATABASE_FILE or DATABASES['default']['NAME']).name}:",
        "socket_connect_timeout": 2,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "tessera.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(QUEUE_DIR),
        "data_folder_out": str(QUEUE_DIR),
        "control_folder": str(QUEUE_DIR),
        "polling_interval": 0.05,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
# A thread pool acknowledges only every two seconds, so each thread needs that much work in hand.
CELERY_WORKER_PREFETCH_MULTIPLIER = 48

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 180 * 24 * 3600
# Browsers send a host's cookies to all its ports, where another Django app has the default names.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "tessera_session", "tessera_csrftoken"

FILE_UPLOAD_HANDLERS = ["tessera.uploads.UploadHandler"]
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "incoming"
# That folder is made when the library is opened, and some commands need no library.
SILENCED_SYSTEM_CHECKS += ["files.E001"]

STATIC_URL = "/static/"
FRONTEND_DIST = CODE_DIR / "frontend" / "dist"
STATICFILES_DIRS = [FRONTEND_DIST]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.DeviceAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tessera.error_replies.AnyAcceptNegotiation",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tessera.error_replies.explain_error",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tessera",
    "DESCRIPTION": "Upload, browse, search and share a family's photos.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("TESSERA_LOG_LEVEL", "WARNING")},
    "loggers": {"django.request": {"level": "ERROR"}},
}
