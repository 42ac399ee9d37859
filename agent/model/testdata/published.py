"""Validates requests, one on each line of stdin, against the types in a provider's own package."""

import importlib
import json
import sys

import jsonschema
import pydantic

TYPES = {
    "anthropic": ("anthropic.types.message_create_params", "MessageCreateParamsNonStreaming"),
    "openai": ("openai.types.chat.completion_create_params", "CompletionCreateParamsNonStreaming"),
    "openrouter": ("openrouter.components.chatrequest", "ChatRequest"),
}


def closed(node: object) -> object:
    """Makes an unknown field an error."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    out = {name: closed(value) for name, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        out["additionalProperties"] = False
    return out


module, name = TYPES[sys.argv[1]]
request = getattr(importlib.import_module(module), name)
lenient = pydantic.ConfigDict(arbitrary_types_allowed=True)
adapter = pydantic.TypeAdapter(list[request], config=lenient)


class Generator(pydantic.json_schema.GenerateJsonSchema):
    """Lets nothing match a type that JSON cannot hold, such as an open file."""

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> dict[str, object]:
        return {"not": {}}


published = closed(adapter.json_schema(schema_generator=Generator))
errors = list(jsonschema.Draft202012Validator(published).iter_errors([json.loads(line) for line in sys.stdin]))
for error in errors:
    print(error.json_path, error.message[:300])
sys.exit(1 if errors else 0)
