"""Settings. All that an operator may change comes from the environment; docs/deploying.md lists it."""

import sys
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from config.assets.fingerprint import fingerprint
from config.settings import backends, environment, home, proxies, wechat
from config.settings.openapi import SPECTACULAR

if _mistakes := list(environment.mistakes()):
    sys.exit("\n".join(_mistakes))

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parents[1]
SOURCE_DIR = PACKAGE_DIR.parent

DIZHU_HOME = home.location()
DIZHU_PACE: float = max(0.0, env.float("DIZHU_PACE", default=1.0))
DIZHU_SETTINGS_MAX_AGE: float = 1  # seconds for which a process caches the site's settings

DEBUG = env.bool("DIZHU_DEBUG", default=False)
SECRET_KEY = env.str("DIZHU_SECRET_KEY", default="") or lazy(home.secret_key, str)()

INSTALLED_APPS = [
    "config",
    "config.usage",
    "tournaments",
    "tournaments.cards",
    "tournaments.daily",
    "tournaments.teams",
    "tables",
    "tables.chat",
    "tables.coach",
    "tables.ladder",
    "tables.matching",
    "tables.moderation",
    "tables.people",
    "tables.puzzles",
    "tables.ratings",
    "accounts",
    "accounts.clubs",
    "accounts.friends",
    "accounts.site",
    "accounts.wechat",
    "config.admin.apps.SiteAdminConfig",
    "corsheaders",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.assets.serving.StaticMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "config.server.middleware.ContentPolicyMiddleware",
    "accounts.common.middleware.LanguageMiddleware",
    "config.usage.counting.middleware",
    "accounts.idempotency.idempotency_middleware",
    "accounts.middleware.SessionMiddleware",
    "accounts.common.middleware.KeepMethodMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.AuthenticationMiddleware",
    "accounts.sanctions.middleware.BarredNoticeMiddleware",
    "config.ops.metrics.processes.online_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.common.error_views.RefusalMiddleware",
]
# All the middleware that a live page's poll goes through. See config/server/polls.py.
DIZHU_POLL_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "accounts.common.middleware.LanguageMiddleware",
    "config.ops.metrics.processes.online_middleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
CSRF_FAILURE_VIEW = "accounts.common.error_views.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel the templates are inside this package. In a checkout they are beside it.
        "DIRS": [PACKAGE_DIR / "templates", SOURCE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.site.selectors.settings_for_templates",
            ],
        },
    },
]
FORM_RENDERER = "accounts.common.forms.SiteRenderer"

# The public address

_address = proxies.address()
DIZHU_TRUSTED_PROXIES = proxies.trusted_proxies()
ALLOWED_HOSTS = proxies.allowed_hosts()
CSRF_TRUSTED_ORIGINS = [_address.origin] if _address else []

DIZHU_HTTPS = _address is not None and _address.scheme == "https"
DIZHU_ALLOW_PUBLIC_HTTP = env.bool("DIZHU_ALLOW_PUBLIC_HTTP", default=False)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = DIZHU_HTTPS
SECURE_SSL_HOST = _address.authority if _address else None
SECURE_REDIRECT_EXEMPT = [r"^healthz\Z"]
# Browsers' preload lists require a year. With less, nobody else can put the operator's domain on those lists.
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if DIZHU_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = DIZHU_HTTPS
# Browsers ignore this header on plain HTTP, and log a warning about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if DIZHU_HTTPS else None

# Other origins may call the API with a token. Credentials stay off, so a cookie gets them nothing.
CORS_ALLOWED_ORIGINS = proxies.api_origins()
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["accept", "accept-language", "authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "Retry-After"]

# Data

DIZHU_PRODUCTION = backends.is_production()
_backend = backends.production() if DIZHU_PRODUCTION else backends.embedded(DIZHU_HOME)
DATABASES = {"default": _backend.database}
CACHES = {
    "default": _backend.cache,
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "fragments"},
}
if DIZHU_PRODUCTION:
    for _middleware in (MIDDLEWARE, DIZHU_POLL_MIDDLEWARE):
        _middleware.insert(1, "config.server.redis.cache_fallback_middleware")  # before any that uses the cache
CHANNEL_LAYERS = {"default": _backend.channel_layer}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = _backend.broker_url
CELERY_BROKER_TRANSPORT_OPTIONS = _backend.broker_options
CELERY_BROKER_USE_SSL = _backend.broker_tls
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweeper will queue it again
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # no limit, because with one a threaded worker sleeps between batches
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = ["accounts.hashers.ModestArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # from the last visit; a guest has no other way to log in
DIZHU_WECHAT_APPS = wechat.apps()
DIZHU_WECHAT_STAND_IN = wechat.stand_in()

# A whole club on one Wi-Fi shares an IP address, so limits by address are loose, and limits by name are strict.
DIZHU_ATTEMPT_WINDOW = 300
# Attempts in the window. Sign-ups, guests and WeChat are counted by address, the others by account.
DIZHU_ATTEMPT_LIMITS = {
    "signup": 600,
    "guest": 300,
    "wechat": 1200,  # a log-in in a browser counts twice
    "club_roster": 300,
    "export": 5,
    "endgame": 600,
    "hard_endgame": 20,
}
# Failures in the window. accounts/common/limits.py says what each limit means.
DIZHU_GUESS_LIMITS = {
    "password": {"name_at_address": 10, "name": 20, "address": 300, "alarm": 1000},
    "current_password": {"name_at_address": 10, "name": 10},
    "recovery_code": {"name_at_address": 10, "address": 100, "alarm": 500},
    "room_code": {"address": 150, "alarm": 500, "site": 2000},
    "club_code": {"address": 300, "alarm": 1000},
    "club_slip": {"address": 300, "alarm": 1000},
}
DIZHU_REQUESTS_PER_SECOND: int = 200

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["accounts.common.json.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["accounts.common.json.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "accounts.common.api.Pagination",
    "DEFAULT_THROTTLE_CLASSES": ["accounts.common.limits.RequestsPerSecond"],
    "DEFAULT_SCHEMA_CLASS": "config.openapi.schema.OperationSchema",
    "EXCEPTION_HANDLER": "accounts.common.error_views.handle_exception",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = SPECTACULAR
KNOX_TOKEN_MODEL = "knox.AuthToken"  # needed by a migration with a foreign key to that model
REST_KNOX = {
    "AUTH_HEADER_PREFIX": "Bearer",
    # A token expires after a year without use. Its expiry is extended at most once in five minutes.
    "TOKEN_TTL": timedelta(days=365),
    "AUTO_REFRESH": True,
    "MIN_REFRESH_INTERVAL": 300,
}

# Languages

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.str("DIZHU_TIME_ZONE", default="Asia/Shanghai")

# Static files

STATIC_URL = f"/static/{fingerprint(SOURCE_DIR)}/"
STORAGES = {"staticfiles": {"BACKEND": "config.assets.serving.StaticStorage"}}
DIZHU_STATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

DEFAULT_EXCEPTION_REPORTER = "config.server.logs.RedactingReporter"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "config.server.logs.RedactingFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        },
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "httpx": {"level": "WARNING"},  # below this it logs URLs, and WeChat's contain our secret
    },
}
