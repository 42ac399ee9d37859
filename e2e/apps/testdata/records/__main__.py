"""Usage: python3 records APPLICATION INSTALLED DATA URL [write]

Prints all that a person could change in an application, as one JSON object of texts. A key names a record, such as
"page Rules", or one of its fields, such as "order 1042#status". With `write`, it first stores the object that is on its
standard input, in which an empty text removes.
"""

import importlib
import json
import sys
from pathlib import Path

from place import Place

name, installed, data, url, *write = sys.argv[1:]
application = importlib.import_module(name.replace("-", "") + "_records")
place = Place(Path(installed), Path(data), url)
if write:
    application.write(place, json.load(sys.stdin))
json.dump({key: value for key, value in application.read(place).items() if value}, sys.stdout)
