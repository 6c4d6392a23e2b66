"""News for the apps above."""

from django.dispatch import Signal

# These are sent with `user`.
account_exporting = Signal()  # a receiver returns a dict: its sections of the export, by name
account_erasing = Signal()  # inside the transaction that empties the user's row, which itself stays
account_handed_over = Signal()  # inside the transaction in which an admin's or an organiser's code is used

guest_logging_in = Signal()  # with `guest` and `account`, which is to get all that the guest has

account_barred = Signal()  # with `user`, after the commit of a suspension or a ban
