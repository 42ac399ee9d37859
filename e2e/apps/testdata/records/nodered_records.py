"""The flows and nodes that Node-RED has deployed, through its admin API. Where a node lies on the canvas is left out."""

import json
import re
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from place import Place, Records, by_record

TEXTS = ["type", "name", "label", "info", "z", "func", "initialize", "finalize", "topic", "payload", "repeat", "crontab", "complete"]
SWITCHES = ["d", "disabled", "active", "once"]
NEW = {
    "inject": {"props": [{"p": "payload"}, {"p": "topic", "vt": "str"}], "payloadType": "str", "repeat": "", "wires": [[]]},
    "debug": {"tosidebar": True, "targetType": "msg", "wires": []},
    "function": {"outputs": 1, "wires": [[]]},
}


def flows(place: Place, deploy: object = None) -> Any:
    def call(path: str, body: object, headers: dict[str, str]) -> Any:
        request = Request(place.url + path, body and json.dumps(body).encode(), {"Content-Type": "application/json"} | headers)
        return json.loads(build_opener(ProxyHandler({})).open(request).read() or "null")

    grant = {"client_id": "node-red-admin", "grant_type": "password", "scope": "*", "username": "sam", "password": "correct-horse"}
    return call("/flows", deploy, {"Authorization": "Bearer " + call("/auth/token", grant, {})["access_token"]})


def read(place: Place) -> Records:
    items, records, names = flows(place), {}, {}
    for item in items:
        # The editor gives what it adds a random id.
        name = f"new {item['type']}" if re.fullmatch("[0-9a-f]{16}", item["id"]) else item["id"]
        while name in names.values():
            name += " again"
        names[item["id"]] = name
    for item in items:
        fields = {field: str(item.get(field) or "") for field in TEXTS} | {field: "yes" for field in SWITCHES if item.get(field)}
        fields["z"] = names.get(fields["z"], "")
        fields["wires"] = ",".join(sorted(names.get(to, to) for output in item.get("wires", []) for to in output))
        records |= {f"{names[item['id']]}#{field}": value for field, value in fields.items()}
    return records


def write(place: Place, records: Records) -> None:
    items = {item["id"]: item for item in flows(place)}
    for name, fields in by_record(records).items():
        if fields.get("type") == "":
            del items[name]
            continue
        if name not in items:
            neighbours = sum(item.get("z") == fields.get("z") for item in items.values())
            spot = {"x": 140 + neighbours % 2 * 260, "y": 60 + neighbours // 2 * 80} if "z" in fields else {}
            items[name] = {"id": name} | NEW.get(fields["type"], {}) | spot
        for field, value in fields.items():
            items[name][field] = [value.split(",") if value else []] if field == "wires" else bool(value) if field in SWITCHES else value
    flows(place, list(items.values()))
