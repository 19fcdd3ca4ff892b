"""An undo takes back what its own act changed in an album, and nothing else."""

from dataclasses import dataclass
from datetime import datetime

import pytest
from django.db import transaction
from django.db.models import F
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    precondition,
    rule,
    run_state_machine_as_test,
)

from albums.editing.album_acts import UNDO_WITHIN, forget_old_acts
from albums.models import Album, Photo
from albums.photos.unapproved import withhold
from albums.sharing.models import Act
from albums.visibility import APPROVED
from tests.conftest import client_of
from tests.family import act, call, ids, new_album, published, share, share_library, shown
from tests.pictures import bare_photo

pytestmark = pytest.mark.usefixtures("cousin")
people, places = st.sampled_from([0, 0, 1]), st.integers(0, 5)
some_places = st.lists(places, min_size=1, max_size=2, unique=True)
roles = st.sampled_from(["editor", "contributor", None])


def dated_photos(*owners):
    return [bare_photo(o, timeline_at=datetime(2020, 1, day)) for day, o in enumerate(owners, 1)]


def facts_of(album_id):
    album = Album.objects.get(id=album_id)
    facts = {name: getattr(album, name) for name in ("name", "cover_id", "order", "household_role")}
    facts |= {("role", member.user_id): member.role for member in album.members.all()}
    facts |= {("entry", e.photo_id): (e.granted_at, e.declined) for e in album.entries.all()}
    return {fact: value for fact, value in facts.items() if value is not None}


def own_order(album_id):
    entries = Album.objects.get(id=album_id).entries.order_by("position", "photo_id")
    return list(entries.values_list("photo", flat=True))


@dataclass(eq=False)
class Done:
    who: int
    id: str
    outcome: dict
    moved: bool
    before: tuple
    after: tuple


class Acts(RuleBasedStateMachine):
    """The model: each fact is as the latest act that changed it, and still stands, left it."""

    def __init__(self, users):
        super().__init__()
        self.savepoint = transaction.savepoint()
        owner, relative = self.users = users
        self.clients = [client_of(user) for user in users]
        self.photos = dated_photos(owner, relative, owner, owner, relative, owner)
        share_library(relative)
        self.album = new_album(owner, *self.photos[:4])
        withhold(self.photos[0])
        share(owner, self.album, {relative: "editor"})
        self.at_first, self.done = facts_of(self.album), []

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def state(self):
        return facts_of(self.album), own_order(self.album)

    def named(self, chosen):
        return ids(*(self.photos[place] for place in chosen))

    def do(self, who, method, path, **body):
        before = self.state()
        reply = getattr(self.clients[who], method)(f"/api/v1/albums/{self.album}{path}", body)
        after, moved = self.state(), path == "/move"
        assert reply.status_code < 500
        if "Tessera-Undo" not in reply:
            assert after == before
            return
        old, new = before[0], after[0]
        outcome = {fact: new.get(fact) for fact in old | new if old.get(fact) != new.get(fact)}
        outcome |= {"order": "custom"} if moved else {}
        self.done.append(Done(who, reply["Tessera-Undo"], outcome, moved, before, after))

    @rule(who=people, chosen=some_places, path=st.sampled_from(["/photos", "/remove"]))
    def add_or_remove(self, who, chosen, path):
        self.do(who, "post", path, photos=self.named(chosen))

    @rule(place=places, approve=st.booleans())
    def answer(self, place, approve):
        who = self.users.index(self.photos[place].owner)
        self.do(who, "post", "/approvals", photos=self.named([place]), approve=approve)

    @rule(who=people, chosen=some_places, before=st.none() | places)
    def move(self, who, chosen, before):
        before = None if before is None else self.photos[before].id
        self.do(who, "post", "/move", photos=self.named(chosen), before=before)

    @rule(who=people, place=places, rename=st.booleans())
    def choose_cover(self, who, place, rename):
        name = {"name": f"Album {place}"} if rename else {}
        self.do(who, "patch", "", cover=self.photos[place].id, **name)

    @rule(order=st.sampled_from(Album.Order.values))
    def sort(self, order):
        self.do(0, "patch", "", order=order)

    @rule(household=roles, role=roles)
    def give_roles(self, household, role):
        members = [{"user": self.users[1].id, "role": role}]
        self.do(0, "put", "/sharing", household=household, members=members)

    @precondition(lambda self: len(self.done) > 1)
    @rule(back=st.lists(st.integers(1, 4), min_size=1, max_size=3))
    def undo(self, back):
        for steps in back[: len(self.done)]:
            self.undo_one(self.done[-steps % len(self.done)])

    def undo_one(self, done):
        before, latest = self.state(), done is self.done[-1]
        reply = self.clients[done.who].post(f"/api/v1/albums/undo/{done.id}")
        facts, order = after = self.state()
        if reply.status_code != 204:
            assert (reply.status_code, done.who, after) == (404, 1, before)
            return
        self.done.remove(done)
        expected = self.at_first.copy()
        for standing in self.done:
            expected |= standing.outcome
        self.end_grants_without_a_role(expected)
        assert facts == {fact: value for fact, value in expected.items() if value is not None}
        if not done.moved:
            assert [id for id in order if id in before[1]] == [i for i in before[1] if i in order]
        if latest and before == done.after:
            assert order == done.before[1]
        granted = facts.get(("entry", self.photos[0].id), [None])[0]
        approved = Photo.objects.filter(APPROVED, id=self.photos[0].id).exists()
        assert approved or not granted
        if done.who == 0 and before[0].get(("entry", self.photos[0].id), [None])[0]:
            assert approved == bool(granted)
        for standing in self.done:
            standing.after = standing.after if latest else None

    def end_grants_without_a_role(self, expected):
        """The one thing that an undo does beyond its act. Earlier acts lose their hold on it."""
        relative = self.users[1]
        if expected["household_role"] or expected.get(("role", relative.id)):
            return
        for fact in (("entry", photo.id) for photo in self.photos if photo.owner == relative):
            if (expected.get(fact) or [None])[0]:
                self.at_first[fact] = expected[fact] = (None, False)
                for standing in self.done:
                    standing.outcome.pop(fact, None)


def test_random_acts_and_undos(owner, relative):
    run_state_machine_as_test(
        lambda: Acts([owner, relative]), settings=settings(max_examples=20, stateful_step_count=20)
    )


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(moves=st.lists(st.permutations(range(5)), min_size=2, max_size=4), data=st.data())
def test_the_other_moves_stand_as_if_one_was_never_made(owner, moves, data):
    photos = dated_photos(*[owner] * 5)
    album, by_date = new_album(owner, *photos[::-1]), ids(*photos)
    bodies = [{"photos": [by_date[a], by_date[b]], "before": by_date[c]} for a, b, c, *_ in moves]
    standing = [(body, act(owner, "post", f"{album}/move", body)) for body in bodies]
    for step in data.draw(st.permutations(standing)):
        step[1]()
        standing.remove(step)
        order = by_date
        for body, _ in standing:
            order = [id for id in order if id not in body["photos"]]
            at = order.index(body["before"])
            order[at:at] = body["photos"]
        assert shown(owner, album) == order
    assert own_order(album) == [photo.id for photo in photos[::-1]]


def test_undoing_an_addition_spares_what_was_there_and_bars_no_search(owner):
    old, new = dated_photos(owner, owner)
    album = new_album(owner, old)
    act(owner, "post", f"{album}/photos", {"photos": ids(old, new)})()
    assert shown(owner, album) == ids(old)
    assert not Album.objects.get().removals.exists()


def test_undoing_an_end_of_a_role_brings_back_the_member_s_photos(owner, relative):
    album, photo = new_album(owner), bare_photo(relative)
    share(owner, album, {relative: "contributor"})
    call(relative, "post", f"albums/{album}/photos", {"photos": ids(photo)})
    undo = act(owner, "put", f"{album}/sharing", {"household": None, "members": []})
    assert published(album) == []
    undo()
    assert published(album) == shown(relative, album) == ids(photo)


def test_an_undo_copes_with_photos_deleted_since(owner):
    gone, kept = dated_photos(owner, owner)
    album = new_album(owner, gone, kept)
    call(owner, "patch", f"albums/{album}", {"cover": gone.id})
    undos = [
        act(owner, "patch", album, {"cover": kept.id}),
        act(owner, "post", f"{album}/move", {"photos": ids(kept), "before": gone.id}),
        act(owner, "post", f"{album}/remove", {"photos": ids(gone, kept)}),
    ]
    gone.delete()
    for undo in reversed(undos):
        undo()
    assert (shown(owner, album), Album.objects.get().cover) == (ids(kept), None)


@pytest.mark.parametrize("ending", ["used", "old", "role lost", "household left"])
def test_an_undo_ends(owner, relative, ending):
    album = new_album(owner)
    share(owner, album, {relative: "editor"})
    undo = act(relative, "patch", album, {"name": "Ours"})
    if ending == "used":
        undo()
    elif ending == "old":
        Act.objects.update(at=F("at") - UNDO_WITHIN)
    elif ending == "role lost":
        share(owner, album, {relative: "viewer"})
    else:
        call(owner, "delete", f"household/members/{relative.id}")
    undo(status=404)
    assert Album.objects.get().name == ("Summer" if ending == "used" else "Ours")
    forget_old_acts()
    assert Act.objects.exists() == (ending in ("used", "role lost"))
