"""What the OpenAPI document says of every operation."""

from typing import Any

_REFUSALS = {
    "400": "Refused. `detail` says why, or each field at fault has a list of messages.",
    "401": "A token is needed, or this one is not valid.",
    "403": "You may see this, but not do that.",
    "404": "There is no such thing, or it is hidden from you.",
    "409": "Somebody else changed it first, or it needs one of `answers` in `field`.",
    "415": "The body must be JSON.",
    "429": "Too fast. Retry-After says for how many seconds to wait.",
}
_REFUSAL = {
    "type": "object",
    "properties": {
        "detail": {"type": "string"},
        "field": {"type": "string"},
        "answers": {"type": "object", "additionalProperties": {"type": "string"}},
    },
    "additionalProperties": True,
}


def add_refusals(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status, description in _REFUSALS.items():
                is_only_for_changes = status in ("409", "415")
                if method != "get" or not is_only_for_changes:
                    operation["responses"][status] = {"description": description, "content": content}
    return result
