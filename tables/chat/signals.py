from django.dispatch import Signal

line_said = Signal()  # with `line`, after the commit
