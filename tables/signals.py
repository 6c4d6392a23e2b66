"""News for the apps above."""

from django.dispatch import Signal

# Each is sent after the commit, with `live`: the `LiveTable` as it then stood.
table_changed = Signal()
hand_settled = Signal()
table_finished = Signal()

# Sent twice a second by the sweeper, for receivers that look for owed work and queue it.
swept = Signal()
