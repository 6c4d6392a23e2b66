"""The signals through which clubs reach the apps above them."""

from django.dispatch import Signal

# Sent with `club` and `user` after the commit, when a member has left or been removed.
member_left = Signal()

# Sent with `application` after the commit, when an organiser has approved it.
application_approved = Signal()

# Sent with `club` and its owner as `by`, inside the transaction that closes the club. The owner is still its staff.
club_closing = Signal()
