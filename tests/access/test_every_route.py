"""Every route and method in the URL table, tried by every kind of visitor."""

import re
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import User
from albums.links.models import Link
from tests.access.asking import operations
from tests.access.expectations import ASKS, LINK
from tests.access.scene import EVERYONE, nothing_like

pytestmark = pytest.mark.django_db
ANY_ID = re.compile(rb"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def each(asks):
    return pytest.mark.parametrize("ask", asks, ids=lambda ask: ask.operation)


def all_rows():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture(scope="module")
def rows_at_first(scene):
    return all_rows()


@contextmanager
def noting_writes():
    writes = []

    def note(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield writes


@pytest.fixture
def answer(scene, rows_at_first):
    """Sends a request and takes it back. No reply may leak, and no refusal change anything."""

    def send(ask, actor, method=None, **instead):
        with scene.undone(), noting_writes() as writes:
            reply = ask.send(scene, actor, method, **instead)
            if reply.status >= 400 and writes:
                assert all_rows() == rows_at_first, (actor, writes)
        assert reply.status < 500
        assert scene.leaks(actor, reply, ask.filled(scene, **instead)) == [], actor
        assert re.search("private|no-store", reply.headers["Cache-Control"])
        return reply

    return send


def look(reply, sent=None):
    """All of a reply but the id that was sent, or any id in an error, which may quote it."""
    headers = {name: value for name, value in reply.headers.items() if name != "Content-Length"}
    content = ANY_ID.sub(b"", reply.content) if reply.status >= 400 else reply.content
    return reply.status, headers, content.replace(str(sent).encode(), b"") if sent else content


def missing(scene, ask):
    return {slot: nothing_like(scene.things[slot]) for slot in ask.template.get_identifiers()}


def test_every_route_and_method_has_an_expectation():
    assert set(operations()) == {ask.operation for ask in ASKS}


@each(ASKS)
def test_only_those_allowed_succeed_and_the_rest_learn_nothing(scene, answer, ask):
    for actor in EVERYONE:
        reply = answer(ask, actor)
        assert (reply.status < 300) == (actor in ask.allowed), (actor, reply)
        if actor not in ask.allowed + ask.told_why and (nothing := missing(scene, ask)):
            assert look(reply) == look(answer(ask, actor, **nothing)), actor


@each([ask for ask in ASKS if ask.template.get_identifiers()])
def test_no_id_in_a_request_reaches_what_its_sender_cannot_see(scene, answer, ask):
    """Each id in turn is swapped for those of hidden, trashed and other people's things."""
    actor = next((one for one in ("editor", "guest") if one in ask.insiders), ask.insiders[0])
    for slot in ask.template.get_identifiers():
        thing = scene.things[slot]
        alike = [other for other in scene.things.values() if other.kind == thing.kind]
        if unseen := [other for other in alike if actor not in other.audience and other != thing]:
            nothing = nothing_like(thing)
            expected = look(answer(ask, actor, **{slot: nothing}), nothing)
            for other in unseen:
                reply = answer(ask, actor, **{slot: other.id})
                assert look(reply, other.id) == expected, (slot, other)


def test_head_and_options_tell_a_stranger_no_more_than_get(scene, answer):
    for ask in {ask.operation: ask for ask in ASKS if ask.template.get_identifiers()}.values():
        if "outsider" not in ask.allowed + ask.told_why:
            for method in ("HEAD", "OPTIONS") if ask.method == "GET" else ("OPTIONS",):
                of_nothing = answer(ask, "outsider", method, **missing(scene, ask))
                assert look(answer(ask, "outsider", method)) == look(of_nothing), ask


ENDINGS = {
    "revoked": lambda scene: scene.do("owner", "DELETE", f"links/{scene['link']}"),
    "expired": lambda scene: Link.objects.update(expires_at=timezone.now()),
    "owner disabled": lambda scene: User.objects.filter(id=scene["owner"]).update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_that_has_ended_is_like_none(scene, ending):
    ENDINGS[ending](scene)
    for ask in (ask for ask in ASKS if LINK in ask.operation):
        reply = ask.send(scene, "guest")
        assert reply.status == 404
        assert look(reply) == look(ask.send(scene, "guest", **missing(scene, ask)))


def test_the_canaries_would_be_noticed(scene):
    seen = set()
    for path in ("export", f"photos/{scene['hidden']}", "places", "albums"):
        seen.update(scene.leaks("outsider", scene.send("owner", "GET", path)))
    parts = ("file", "camera", "caption", "keyword", "person", "town")
    assert seen >= {scene["hidden"], scene["private_album"], *(f"zqhidden{p}qz" for p in parts)}
