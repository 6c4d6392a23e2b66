"""News for the apps above. Each is sent after the commit, with `live`: the `LiveTable` as it then stood."""

from django.dispatch import Signal

table_changed = Signal()
hand_settled = Signal()
table_finished = Signal()
