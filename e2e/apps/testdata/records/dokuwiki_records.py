"""DokuWiki's pages, media, users, access rules and settings, from its files."""

import re
import subprocess

from place import Place, Records, by_record, store

USER_FIELDS = ["login", "hash", "name", "email", "groups"]


def users(place: Place) -> dict[str, Records]:
    lines = (place.data / "wiki/conf/users.auth.php").read_text().splitlines()
    return {line.split(":")[0]: dict(zip(USER_FIELDS, line.split(":"))) for line in lines if line and line[0] != "#"}


def read(place: Place) -> Records:
    wiki, records = place.data / "wiki", {}
    for path in (wiki / "data/pages").rglob("*.txt"):
        records[f"page {path.relative_to(wiki / 'data/pages').with_suffix('')}"] = path.read_text()
    for path in (wiki / "data/media").rglob("*.*"):
        records[f"media {path.relative_to(wiki / 'data/media')}"] = f"{path.stat().st_size} bytes"
    for login, user in users(place).items():
        user["groups"] = ",".join(sorted(user["groups"].split(",")))
        records |= {f"user {login}#{field}": value for field, value in user.items()}
    for name, value in re.findall(r"^\$conf\['(.*)'\] = '?(.*?)'?;$", (wiki / "conf/local.php").read_text(), re.M):
        records[f"setting {name}"] = value
    return records | {"access rules": (wiki / "conf/acl.auth.php").read_text()}


def write(place: Place, records: Records) -> None:
    wiki = place.data / "wiki"
    for record, fields in by_record(records).items():
        kind, name = record.split(" ", 1)
        if kind == "user":
            everyone = users(place)
            everyone.setdefault(name, dict.fromkeys(USER_FIELDS, "")).update(fields)
            store(wiki / "conf/users.auth.php", "\n".join(":".join(user.values()) for user in everyone.values() if user["login"]))
        else:
            store(wiki / f"data/pages/{name}.txt", fields[""])
    subprocess.run(["php", wiki / "bin/indexer.php", "-q"], check=True, capture_output=True)
