"""News for the apps above. Each is sent with `user`."""

from django.dispatch import Signal

account_exporting = Signal()  # a receiver returns a dict: its sections of the export, by name
account_erasing = Signal()  # inside the transaction that empties the user's row, which itself stays
