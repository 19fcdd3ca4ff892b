import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.pictures import picture, upload

CONTENT = picture()
SIZE = len(CONTENT)


@pytest.fixture
def get(api):
    url = f"/api/v1/photos/{upload(api, CONTENT).json()['id']}/original"
    return lambda headers=None: api.get(url, headers=headers)


@pytest.mark.parametrize(
    ("asked", "first", "last"),
    [
        ("0-0", 0, 0),
        ("0-1", 0, 1),
        ("5-", 5, SIZE - 1),
        ("-1", SIZE - 1, SIZE - 1),
        (f"{SIZE - 1}-", SIZE - 1, SIZE - 1),
        (f"-{SIZE + 9}", 0, SIZE - 1),
        (f"3-{10**30}", 3, SIZE - 1),
    ],
)
def test_a_range_gets_exactly_its_bytes(get, asked, first, last):
    reply = get({"Range": f"bytes={asked}"})
    assert (reply.status_code, reply["Content-Range"]) == (206, f"bytes {first}-{last}/{SIZE}")
    assert reply.getvalue() == CONTENT[first : last + 1]
    assert int(reply["Content-Length"]) == last - first + 1


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(cuts=st.sets(st.integers(1, SIZE - 1), max_size=3))
def test_the_parts_of_a_file_add_up_to_it(get, cuts):
    edges = [0, *sorted(cuts), SIZE]
    ranges = [f"bytes={start}-{edges[at + 1] - 1}" for at, start in enumerate(edges[:-1])]
    assert b"".join(get({"Range": asked}).getvalue() for asked in ranges) == CONTENT


def test_a_range_past_the_end_is_refused_with_the_size(get):
    reply = get({"Range": f"bytes={SIZE}-"})
    assert (reply.status_code, reply["Content-Range"]) == (416, f"bytes */{SIZE}")


@pytest.mark.parametrize(
    "asked", ["", "bytes=", "bytes=9-1", "bytes=a-b", "rows=0-1", "bytes=0-1,5-6", "bytes=²-"]
)
def test_a_range_that_is_not_understood_gets_the_whole_file(get, asked):
    reply = get({"Range": asked})
    assert (reply.status_code, reply.getvalue()) == (200, CONTENT)


def test_a_download_is_resumed_only_on_the_same_version(get):
    first = get()
    for same in first["ETag"], first["Last-Modified"]:
        assert get({"Range": "bytes=9-", "If-Range": same}).getvalue() == CONTENT[9:]
    for other in '"other"', f"W/{first['ETag']}", "Wed, 21 Oct 2015 07:28:00 GMT":
        reply = get({"Range": "bytes=9-", "If-Range": other})
        assert (reply.status_code, reply.getvalue()) == (200, CONTENT)
    assert get({"If-None-Match": first["ETag"]}).status_code == 304
    assert get({"If-Match": '"other"', "Range": "bytes=9-"}).status_code == 412
