"""Any route may refuse, and all refuse in the same form."""

from typing import Any, Final

from accounts.site.shapes import reference

_ERROR: Final = {
    "type": "object",
    "properties": {
        "code": {"type": "string", "description": "Stable; docs/api.md lists them all."},
        "message": {"type": "string", "description": "For a person, in their language."},
        "fields": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
            "description": "Messages by field, where particular values are at fault.",
        },
    },
    "required": ["code", "message"],
}
_MEANINGS: Final = {
    "400": "A value is wrong, or the rules forbid it.",
    "401": "The token is missing or has ended.",
    "403": "The caller may not do this.",
    "404": "There is no such thing.",
    "409": "The request is sound, but things have moved on.",
    "413": "The body is too large.",
    "415": "The body is not JSON.",
    "429": "Too many requests or attempts.",
}
_ONLY_WITH_A_BODY: Final = {"413", "415"}
_RETRY_AFTER: Final = {"description": "Seconds to wait.", "schema": {"type": "integer"}}


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    content = {"application/json": {"schema": reference("Error")}}
    responses: dict[str, Any] = {
        status: {"description": text, "content": content} for status, text in _MEANINGS.items()
    }
    responses["429"]["headers"] = {"Retry-After": _RETRY_AFTER}
    result["components"]["schemas"]["Error"] = _ERROR
    result["components"]["responses"] = {f"Error{status}": response for status, response in responses.items()}
    for methods in result["paths"].values():
        for operation in methods.values():
            for status in _MEANINGS:
                if "requestBody" in operation or status not in _ONLY_WITH_A_BODY:
                    operation["responses"].setdefault(status, {"$ref": f"#/components/responses/Error{status}"})
    return result
