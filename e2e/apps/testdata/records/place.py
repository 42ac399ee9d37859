from dataclasses import dataclass
from pathlib import Path

Records = dict[str, str]


@dataclass
class Place:
    """Where one served application is."""

    installed: Path
    data: Path
    url: str


def by_record(records: Records) -> dict[str, Records]:
    """Gathers "record#field" keys by their record."""
    gathered: dict[str, Records] = {}
    for key, value in records.items():
        record, _, field = key.partition("#")
        gathered.setdefault(record, {})[field] = value
    return gathered


def store(path: Path, text: str) -> None:
    if text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    else:
        path.unlink()
