from django.dispatch import Signal

account_barred = Signal()  # with `user`, after the commit of a suspension or a ban
