from typing import Any

SPECTACULAR: dict[str, Any] = {"TITLE": "Dizhu", "VERSION": "1"}
