from django.dispatch import Signal

# Albums that update themselves are about to be read. Sent with `albums`, and with `opened`, which
# is true when somebody asked for that one album and so expects it to be exactly up to date.
albums_read = Signal()
