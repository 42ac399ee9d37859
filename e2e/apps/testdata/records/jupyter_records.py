"""JupyterLab's files and folders. A notebook has each cell's source as a field, and what the cell printed as another."""

import json
from pathlib import Path

from place import Place, Records, by_record, store

FOLDER = "a folder"


def cells(path: Path) -> Records:
    fields = {}
    for number, cell in enumerate(json.loads(path.read_text())["cells"], 1):
        fields[f"cell {number}"] = "".join(cell["source"])
        outputs = [out.get("text") or out.get("data", {}).get("text/plain") or out.get("ename", "") for out in cell.get("outputs", [])]
        fields[f"output {number}"] = "".join("".join(output) for output in outputs)
    return fields


def notebook(fields: Records) -> str:
    def cell(number: int) -> dict[str, object]:
        text = fields.get(f"output {number}")
        outputs = [{"output_type": "stream", "name": "stdout", "text": text}] if text else []
        return {"cell_type": "code", "id": f"c{number}", "metadata": {}, "execution_count": None, "source": fields[f"cell {number}"], "outputs": outputs}

    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    count = sum(field.startswith("cell") for field in fields)
    return json.dumps({"cells": [cell(n + 1) for n in range(count)], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5})


def read(place: Place) -> Records:
    root, records = place.data / "files", {}
    for path in root.rglob("*"):
        name = str(path.relative_to(root))
        if any(part.startswith(".") for part in Path(name).parts):
            continue
        if path.is_dir():
            records[name] = FOLDER
        elif path.suffix == ".ipynb":
            fields = {field: text for field, text in cells(path).items() if text} or {"cell 1": "nothing"}
            records |= {f"{name}#{field}": text for field, text in fields.items()}
        else:
            records[name] = path.read_text(errors="replace").rstrip() or "an empty file"
    return records


def write(place: Place, records: Records) -> None:
    # A folder comes after its files.
    for name, fields in sorted(by_record(records).items(), reverse=True):
        path = place.data / "files" / name
        if path.suffix == ".ipynb":
            store(path, notebook((cells(path) if path.exists() else {}) | fields) if any(fields.values()) else "")
        elif path.is_dir():
            path.rmdir()
        else:
            store(path, fields[""])
