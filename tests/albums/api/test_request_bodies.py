import io
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from albums.api import request_bodies
from albums.api.request_bodies import STEP_BYTES, Body, CutOff

pytestmark = pytest.mark.django_db


class Arrived(io.BytesIO):
    def _read_cb(self, size, deliver):
        deliver(self.read(size))


@given(st.integers(0, 3 * STEP_BYTES), st.integers(9999, 2 * STEP_BYTES), st.booleans())
def test_a_body_is_read_whole_in_pieces_of_any_size(length, size, announced):
    content = (bytes(range(251)) * (length // 251 + 1))[:length]
    body = Body(Arrived(content), length if announced else None)
    assert b"".join(iter(lambda: body.read(size), b"")) == content


def test_what_came_before_a_break_is_kept():
    body = Body(Arrived(b"half"), 8)
    assert body.read(8) == b"half"
    with pytest.raises(CutOff):
        body.read(8)


def test_silence_ends_the_wait(monkeypatch):
    monkeypatch.setattr(request_bodies, "STEP_SECONDS", 1)
    monkeypatch.setattr(request_bodies, "CROWDED_SECONDS", 1)
    silent = Mock()
    with pytest.raises(CutOff):
        Body(silent, 8).read(8)
    silent._read_cb.return_value.assert_called_once()
