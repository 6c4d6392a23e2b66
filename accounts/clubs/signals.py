from django.dispatch import Signal

# Sent with `club` and `user` once a member has left or been removed, after the commit.
member_left = Signal()
