"""What one web process revokes, the others refuse on their next request."""

import pytest

from evaluation.library import Api, Library
from tests.pictures import picture


@pytest.fixture
def second(library):
    """Another server on the same library, so that the writes surely come from another process."""
    other = Library(library.folder, **library.environment)
    yield other
    other.stop()


def test_every_way_of_revoking_takes_effect_in_every_process(library, second):
    ann, ben = library.add_user("ann"), library.add_user("ben")
    library.start("--processes", 2)
    ann.library = second.start("--no-worker")
    photo = ann.post("photos", files={"file": ("heron.jpg", picture())}).json()["id"]
    album = ann.post("albums", json={"name": "Birds", "photos": [photo]}).json()["id"]
    link = ann.post(f"albums/{album}/links", json={}).json()
    ben_id = ben.get("session").json()["user"]["id"]
    token = ann.post("household/invitations", json={}).json()["token"]
    assert ben.post("invitation/accept", json={"token": token}).ok
    ann.wait_until_indexed()

    # Each keeps a connection of its own, and the connections are spread over the processes.
    bens = [Api(library, ben.token) for _ in range(8)]
    searches = [{}, {"text": "heron"}, {"layout": [[{"concept": "sky"}]], "min_score": 0}]

    def ben_sees():
        answers = set()
        for client in bens:
            answers |= {client.get(f"photos/{photo}/{part}").ok for part in ("preview", "original")}
            answers |= {photo in client.post("search", json=query).text for query in searches}
        return answers

    def expect(visible, method, path, **body):
        assert ann.request(method, path, json=body).ok
        assert ben_sees() == {visible}, (method, path, body)

    for shown in (True, False):
        role = "viewer" if shown else None
        expect(shown, "PUT", f"albums/{album}/sharing", household=role, members=[])
    expect(True, "PUT", "household", shares_library=True)
    for shown in (False, True):
        expect(shown, "POST", "hidden", photos=[photo], hidden=not shown)
    expect(False, "PATCH", f"users/{ben_id}", is_active=False)
    expect(False, "PATCH", f"users/{ben_id}", is_active=True)
    token = library.run("create_token", "ben").stdout.split()[-1]
    bens = [Api(library, token) for _ in bens]
    assert ben_sees() == {True}
    expect(False, "DELETE", f"household/members/{ben_id}")

    shared = f"shared{link['path'][2:]}/photos/{photo}/preview"
    assert {client.get(shared).status_code for client in bens} == {200}
    assert ann.delete(f"links/{link['id']}").ok
    assert {client.get(shared).status_code for client in bens} == {404}
    assert ann.get(f"photos/{photo}/original").content == picture()
