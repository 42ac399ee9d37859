import os
from pathlib import Path

DATA = Path(os.environ["SHOP_DATA"])

SECRET_KEY = "for a throwaway site on loopback"
DEBUG = True
# A browser sends a cookie to every port, and several shops may be open in it.
SESSION_COOKIE_NAME = f"session-{os.environ['SHOP_PORT']}"
CSRF_COOKIE_NAME = f"csrf-{os.environ['SHOP_PORT']}"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
ROOT_URLCONF = "shop.urls"
STATIC_URL = "static/"
MEDIA_URL = "media/"
MEDIA_ROOT = DATA / "media"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "shop.sqlite3"}}
INSTALLED_APPS = [f"django.contrib.{app}" for app in "admin auth contenttypes sessions messages staticfiles".split()] + ["shop"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
