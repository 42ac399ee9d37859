"""MediaWiki's pages, watchlist, protections, users and preferences, from its database."""

import json
import os
import sqlite3
import subprocess
from pathlib import Path

from place import Place, Records

# The editors and lists keep their own state among the preferences.
INTERNAL = ("userjs-", "visualeditor-", "rcfilters-", "wlenhancedfilters-", "rcenhancedfilters-", "watchlisttoken", "wikieditor-")


def title(namespace: int, name: str) -> str:
    return (f"{namespace}:" if namespace else "") + name.replace("_", " ")


def read(place: Place) -> Records:
    db = sqlite3.connect(place.data / "wiki.sqlite", timeout=30)

    def rows(query: str) -> list[list]:
        return [[cell.decode() if isinstance(cell, bytes) else cell for cell in row] for row in db.execute(query)]

    pages = rows("""select page_namespace, page_title, old_text from page join slots on slot_revision_id = page_latest
        join content on content_id = slot_content_id join text on 'tt:' || old_id = cast(content_address as text)""")
    records = {f"page {title(space, name)}": text or "an empty page" for space, name, text in pages}
    for name, in rows("select wl_title from watchlist where wl_namespace = 0"):
        records[f"watching {title(0, name)}"] = "yes"
    for space, name, action, level in rows("select page_namespace, page_title, pr_type, pr_level from page_restrictions join page on page_id = pr_page"):
        records[f"protection {title(space, name)}#{action}"] = level
    for name, real_name in rows("select user_name, user_real_name from user where user_password != ''"):
        records[f"user {name}"] = f"called {real_name}"
    for name, value in rows("select up_property, up_value from user_properties"):
        if not name.startswith(INTERNAL):
            records[f"preference {name}"] = str(value or 0)
    return records


def write(place: Place, records: Records) -> None:
    command = ["php", Path(__file__).with_name("mediawiki.php"), place.installed / "mediawiki/usr/share/mediawiki"]
    env = os.environ | {"MW_CONFIG_FILE": str(place.data / "LocalSettings.php")}
    subprocess.run(command, input=json.dumps(records), text=True, env=env, check=True, stdout=2)
