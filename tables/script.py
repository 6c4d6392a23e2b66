from msgspec import Struct


class Script(Struct, frozen=True):
    """How an event wants one of its tables run. Such a table plays all its hands, whoever stays."""

    first: int  # bids first in the first hand; then the next seat, and so on
    event_url: str
    event_name: str
    round: int = 0  # from 1; 0 at a table that was opened before rounds were noted
    rounds: int = 0  # 0 if the number is not known yet
    redeals: int = 2  # in a row; the next deal that nobody bids on counts as a hand, scoring nothing
    seeds: tuple[str, ...] = ()  # in hex, one for each hand, where the deals are fixed
    bot_seed: str = ""  # with one, the same position always gets the same move
    held: bool = False  # hands stay unreleased, and spectators see nothing of them, until `directing.release`
