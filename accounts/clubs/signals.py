from django.dispatch import Signal

# Sent with `club` and `user` once a member has left or been removed, after the commit.
member_left = Signal()

# Sent with `club` and its owner as `by`, inside the transaction that closes it, while they still have their rights.
club_closing = Signal()
