"""Random histories of a family, checked after every step against a plain model."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from uuid import UUID

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from rest_framework.exceptions import ValidationError

from accounts.models import User
from accounts.users import create_user
from albums.sharing import households
from albums.visibility import listed_photos, visible_photos
from retrieval.events.labels import label_photos, label_photos_by_name
from tests.conftest import client_of
from tests.family import in_one_household, published
from tests.pictures import indexed_photo

SKY = {"layout": [[{"concept": "sky"}]]}
ROLES = [None, "viewer", "contributor", "editor", "owner"]
PEOPLE = range(3)
people, photos, albums = st.sampled_from(PEOPLE), st.integers(0, 5), st.integers(0, 2)
given_roles = st.sampled_from(["editor", "contributor", "viewer", None])


@dataclass(eq=False)
class Picture:
    id: str
    owner: int
    content: int
    hidden: bool = False
    trashed: bool = False

    @property
    def sky(self):
        return self.content != 2


@dataclass(eq=False)
class Book:
    """An album. That of person 0 is a saved search for sky."""

    id: str
    owner: int
    roles: dict = field(default_factory=dict)
    household: str | None = None
    inside: set = field(default_factory=set)
    granted: set = field(default_factory=set)
    by_hand: set = field(default_factory=set)


class Family(RuleBasedStateMachine):
    def __init__(self, users):
        super().__init__()
        self.users, self.clients = users, [client_of(user) for user in users]
        self.savepoint = transaction.savepoint()
        in_one_household(*users)
        self.together, self.active, self.sharing_all = set(PEOPLE), set(PEOPLE), set()
        self.pictures, self.labels = [], [{} for _ in PEOPLE]
        # Content 0 is held by all three.
        for owner, content in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2), (2, 3)]:
            shares = {"ground/grass" if content == 2 else "sky/blue": 1}
            photo = indexed_photo(users[owner], shares, sha256=str(content) * 64)
            self.pictures.append(Picture(str(photo.id), owner, content))
        made = [self.send(0, "post", "saved-searches", {"name": "Sky", "search": SKY})]
        made += [self.send(who, "post", "albums", {"name": "Ours"}) for who in (1, 2)]
        self.books = [Book(album["id"], who) for who, album in enumerate(made)]
        self.books[0].inside = {p for p in self.pictures if p.owner == 0}
        self.events = [label_photos_by_name(user, "Ours", []) for user in users]

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def send(self, who, method, path, body=None, allowed=True):
        """What the model forbids must be refused, and what it allows must succeed."""
        reply = getattr(self.clients[who], method)(f"/api/v1/{path}", body)
        expected = (200, 201, 204) if allowed else (404,)
        assert reply.status_code in (expected if who in self.active else (401,)), reply.content
        return reply.status_code < 300 and (reply.json() if reply.content else True)

    # The model.

    def related(self, a, b):
        return b in self.active and (a == b or {a, b} <= self.together)

    def has(self, who, book, role):
        held = ["owner"] if who == book.owner else [book.roles.get(who), book.household]
        return self.related(who, book.owner) and max(map(ROLES.index, held)) >= ROLES.index(role)

    def on_show(self, who, p):
        granted = any(p in book.granted and self.has(who, book, "viewer") for book in self.books)
        reaches = p.owner == who or p.owner in self.sharing_all or granted
        return reaches and self.related(who, p.owner) and not (p.hidden or p.trashed)

    def sees(self, who, p):
        return p.owner == who or self.on_show(who, p)

    def once(self, who, pictures):
        best_last = sorted(pictures, key=lambda p: (p.owner != who, self.users[p.owner].id))[::-1]
        return set({p.content: p for p in best_last}.values())

    def listing(self, who, among=None):
        among = self.pictures if among is None else among
        return self.once(who, [p for p in among if self.on_show(who, p)])

    def settle(self):
        """Nobody's photos stay granted to an album that they are out of."""
        for book in self.books:
            roles = {who for who in PEOPLE if book.household or book.roles.get(who)}
            within = roles & self.together if book.owner in self.together else set()
            book.granted = {p for p in book.granted if p.owner in {book.owner, *within}}

    # What people do.

    @initialize(roles=st.tuples(given_roles, given_roles, given_roles))
    def start_with_shared_albums(self, roles):
        for who, role in enumerate(roles):
            self.share_album(who, None, {(who + 1) % 3: role})
            self.add(who, who, who + 3)
            self.add((who + 1) % 3, who, (who + 1) % 3 + 3)

    @rule(who=people, shared=st.booleans())
    def share_library(self, who, shared):
        if self.send(who, "put", "household", {"shares_library": shared}):
            self.sharing_all = self.sharing_all | {who} if shared else self.sharing_all - {who}

    @rule(album=albums, household=given_roles, roles=st.dictionaries(people, given_roles))
    def share_album(self, album, household, roles):
        book = self.books[album]
        roles = {who: role for who, role in roles.items() if role and who != book.owner}
        members = [{"user": self.users[who].id, "role": role} for who, role in roles.items()]
        body = {"household": household, "members": members}
        allowed = all({book.owner, who} <= self.together for who in roles)
        if self.send(book.owner, "put", f"albums/{book.id}/sharing", body, allowed):
            kept = {who: role for who, role in book.roles.items() if who not in self.active}
            book.roles, book.household = kept | roles, household
            self.settle()

    @rule(album=albums)
    def revoke(self, album):
        self.share_album(album, None, {})

    @rule(who=people, album=albums, photo=photos)
    def add(self, who, album, photo):
        book, p = self.books[album], self.pictures[photo]
        allowed = self.has(who, book, "contributor") and self.sees(who, p)
        if self.send(who, "post", f"albums/{book.id}/photos", {"photos": [p.id]}, allowed):
            book.inside.add(p)
            book.by_hand.add(p)
            book.granted |= {p} if p.owner == who else set()

    @rule(who=people, album=albums, photo=photos, approve=st.booleans())
    def approve(self, who, album, photo, approve):
        book, p = self.books[album], self.pictures[photo]
        allowed = self.has(who, book, "viewer") and p.owner == who and p in book.inside
        body = {"photos": [p.id], "approve": approve}
        if self.send(who, "post", f"albums/{book.id}/approvals", body, allowed):
            book.granted = book.granted | {p} if approve else book.granted - {p}

    @rule(who=people, album=albums)
    def open_album(self, who, album):
        book = self.books[album]
        if not self.send(who, "get", f"albums/{book.id}", allowed=self.has(who, book, "viewer")):
            return
        if album == 0:
            matches = {p for p in self.listing(0) if p.sky}
            resting = {p for p in book.inside if p.hidden or p.trashed}
            book.inside = matches | resting | book.by_hand
            book.granted &= book.inside
        page = self.send(who, "get", f"albums/{book.id}/photos")
        same([tile["id"] for tile in page["results"]], self.listing(who, book.inside))

    @rule(photo=photos)
    def hide_or_show(self, photo):
        p = self.pictures[photo]
        if self.send(p.owner, "post", "hidden", {"photos": [p.id], "hidden": not p.hidden}):
            p.hidden = not p.hidden

    @rule(who=people, photo=photos)
    def trash_or_restore(self, who, photo):
        p = self.pictures[photo]
        method, path = ("post", "/restore") if p.trashed else ("delete", "")
        if self.send(who, method, f"photos/{p.id}{path}", allowed=who == p.owner):
            p.trashed = not p.trashed

    @rule(who=people)
    def leave_or_return(self, who):
        hosts = self.together & self.active - {who}
        if who not in self.active or not hosts:
            return
        if who in self.together:
            self.send(who, "delete", f"household/members/{self.users[who].id}")
        else:
            token = households.invite(self.users[min(hosts)])[1]
            self.send(who, "post", "invitation/accept", {"token": token})
        self.together ^= {who}
        self.sharing_all.discard(who)
        self.books[who].roles, self.books[who].household = {}, None
        for book in self.books:
            book.roles.pop(who, None)
        self.settle()

    @rule(who=people)
    def disable_or_enable(self, who):
        self.active ^= {who}
        User.objects.filter(id=self.users[who].id).update(is_active=who in self.active)

    @rule(who=people, photo=photos, belongs=st.booleans())
    def label_and_search_the_event(self, who, photo, belongs):
        p, event = self.pictures[photo], self.events[who]
        if who not in self.active:
            return
        with nullcontext() if self.sees(who, p) else pytest.raises(ValidationError):
            label_photos(self.users[who], event, [UUID(p.id)], belongs)
            self.labels[who][p] = belongs
        page = self.send(who, "post", "search", {"event": event.id})
        results, listing = {tile["id"] for tile in page["results"]}, self.listing(who)
        assert results <= {p.id for p in listing}
        for labelled in listing & self.labels[who].keys():
            assert (labelled.id in results) == self.labels[who][labelled]

    @rule(who=people, mine=st.booleans())
    def search(self, who, mine):
        if page := self.send(who, "post", "search", SKY | {"owner": "mine" if mine else "family"}):
            wanted = [p for p in self.pictures if p.sky and (p.owner == who or not mine)]
            same([tile["id"] for tile in page["results"]], self.listing(who, wanted))

    @invariant()
    def everyone_sees_what_the_model_says(self):
        for who in self.active:
            user = self.users[who]
            same(listed_photos(user).values_list("id", flat=True), self.listing(who))
            visible = [p for p in self.pictures if self.sees(who, p)]
            same(visible_photos(user).values_list("id", flat=True), visible)

    @invariant()
    def a_guest_sees_only_what_was_granted(self):
        for book in self.books:
            granted = book.granted if book.owner in self.active else set()
            same(published(book.id), self.listing(book.owner, granted))


def same(photo_ids, pictures):
    assert sorted(map(str, photo_ids)) == sorted(p.id for p in pictures)


def test_who_sees_what(db):
    users = [create_user(f"person {who}", None) for who in PEOPLE]
    run_state_machine_as_test(
        lambda: Family(users), settings=settings(max_examples=12, stateful_step_count=25)
    )
