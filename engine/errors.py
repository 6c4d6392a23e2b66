"""The engine's exceptions. Each has a stable code and facts, which the caller turns into a message."""


class IllegalAction(Exception):
    """Something that the rules do not allow. `facts` never hold a card or anything else hidden from the seat."""

    def __init__(self, code: str, **facts: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class Malformed(IllegalAction):
    """Data that is not an action, a deal or a set of rules at all."""
