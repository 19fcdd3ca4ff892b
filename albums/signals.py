from django.dispatch import Signal

# A photo is new, or its displayed pixels have changed. Sent inside the transaction that stores
# it, with `photo` and `image`, a small upright copy that saves listeners a second decode.
pixels_changed = Signal()

# A photo's date, place or other details were set or changed. Sent with `photo`.
details_changed = Signal()

# An import has given a photo a sidecar. Sent with `photo`, the sidecar's `content`, and `fresh`,
# which is whether that import brought the photo too.
sidecar_attached = Signal()

# An import has come upon the list of albums and events that an export wrote. Sent with the
# importing `owner` and the file's `content`.
manifest_found = Signal()

# Sent by each worker every few seconds, to find work that nobody has asked for yet.
sweeping = Signal()

# Sent by the scheduler when it starts and then once an hour.
hourly = Signal()

# Albums that update themselves are about to be read. Sent with `albums`, and with `opened`, which
# is true when somebody asked for that one album and so expects it to be exactly up to date.
albums_read = Signal()
