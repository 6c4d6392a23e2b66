from django.dispatch import Signal

# Sent after the commit, with `user` and `recipient`, when a new request is shown to its recipient.
friend_requested = Signal()
