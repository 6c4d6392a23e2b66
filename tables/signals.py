"""The signals through which the core of `tables` reaches the apps above it, which it may not import."""

from django.dispatch import Signal

# Sent after the commit, with `live`: the `LiveTable` as the change left it. A receiver's error is only logged.
table_changed = Signal()
hand_settled = Signal()
table_finished = Signal()

# Sent instead of `table_changed` for the edits of sockets, once for each of the writer's commits, with `tables`.
batch_stored = Signal()

# Sent inside the transaction that pays out or reverses a hand, with `table` and `hand`. What a receiver writes is
# committed together with the ledger entries, and an error in a receiver rolls them back.
ledger_written = Signal()

# Sent with `user` when someone who is logged in opens the home page.
home_opened = Signal()

# Sent with `user` before the call banner looks for their tables. Each receiver returns a `Q` that matches the tables
# to which this user must not be called.
finding_calls = Signal()

# Sent with `request` and `user` when no table with other people calls them. A receiver may return a banner's HTML.
finding_banner = Signal()

# Sent with `user`, a bot account, and `game`, to show it with its rating. A receiver may return that rating as text.
finding_ladder_rating = Signal()
