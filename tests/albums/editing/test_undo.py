"""After any acts and undos, the library is as if the undone acts had never been done."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from albums.models import Favourite, Keyword, Person, PersonTag, Photo
from retrieval.icons.models import Example, Icon
from retrieval.models import Event, EventLabel
from tests.family import call, found, ids
from tests.pictures import bare_photo, picture, upload

PHOTOS = range(3)
SHOT = datetime(2019, 8, 21, 15)
UNTOUCHED = {"caption": "", "rating": None, "rotation": 0, "lat": None, "date": (SHOT, "exif")}
UNTOUCHED |= {"hidden": False, "trashed": False, "favourite": False, "answer": None}
UNTOUCHED |= {"keywords": frozenset(), "people": frozenset()}

some_photos = st.sets(st.sampled_from(PHOTOS), min_size=1)
names = st.sampled_from(["Ann", "Bob", "Cy"])


def to(value):
    return lambda _: value


def joined(caption, more):
    known = not more or f"\n{more}\n" in f"\n{caption}\n"
    return caption if known else f"{caption}\n{more}".strip()


def setting(name, values):
    return values.map(lambda value: ({name: value}, name, to(value)))


def naming(kind):
    return st.one_of(
        names.map(lambda n: ({f"add_{kind}": [n]}, kind, lambda old: old | {n})),
        names.map(lambda n: ({f"remove_{kind}": [n]}, kind, lambda old: old - {n})),
        names.map(lambda n: ({kind: [n]}, kind, to(frozenset([n])))),
    )


def an_hour_on(date):
    return date[0] + timedelta(hours=1), "user"


# A request, the fact that it changes, and what it makes of that fact.
EDITS = st.one_of(
    setting("caption", st.sampled_from(["", "One", "Two"])),
    setting("rating", st.sampled_from([None, 2, 5])),
    setting("hidden", st.booleans()),
    setting("trashed", st.booleans()),
    naming("keywords"),
    naming("people"),
    st.sampled_from([None, 48.0, 52.0]).map(lambda x: ({"lat": x, "lon": x}, "lat", to(x))),
    st.just(({"rotate": 90}, "rotation", lambda old: (old + 90) % 360)),
    st.just(({"shift_seconds": 3600}, "date", an_hour_on)),
    st.just(({"taken_local": "1975-06-01T00:00"}, "date", to((datetime(1975, 6, 1), "user")))),
)
# What a merge makes of the keeper's fact and the other photo's.
GAINS = {
    "caption": joined,
    "rating": lambda own, other: max(own or 0, other or 0) or None,
    "lat": lambda own, other: own or other,
    "date": lambda own, other: other if (own[1], other[1]) == ("exif", "user") else own,
    "favourite": lambda own, other: own or other,
    "answer": lambda own, other: other if own is None else own,
    "keywords": frozenset.union,
    "people": frozenset.union,
}


@dataclass
class Act:
    """`edit` is the newest of the act, its undo and its redo. Undoing it switches the act."""

    edit: str
    effects: list
    is_merge: bool
    done: bool = True


class Acts(RuleBasedStateMachine):
    """Facts are keyed by a photo's number and a name, or by a box's id and "box"."""

    def __init__(self, api, photos, event, icon):
        super().__init__()
        self.api, self.photos, self.event, self.icon = api, photos, event, icon
        self.acts, self.start = [], transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def send(self, path, body=None, method="post"):
        reply = getattr(self.api, method)(f"/api/v1/{path}", body)
        assert reply.status_code < 300, reply.content
        return reply

    def note(self, reply, effects, is_merge=False):
        self.acts.append(Act(reply["Tessera-Edit"], list(effects), is_merge))

    def ids(self, numbers):
        return [self.photos[n] for n in numbers]

    def expected(self):
        facts = {(n, name): value for n in PHOTOS for name, value in UNTOUCHED.items()}
        for act in self.acts:
            for key, effect in act.effects if act.done else ():
                facts[key] = effect(facts.get(key))
        return {key: value for key, value in facts.items() if key[1] != "box" or value is not None}

    def on_show(self):
        facts = self.expected()
        return [n for n in PHOTOS if not facts[n, "hidden"] and not facts[n, "trashed"]]

    def boxes(self):
        return [key for key in self.expected() if key[1] == "box"]

    def some_on_show(self, data, **sizes):
        return data.draw(st.lists(st.sampled_from(self.on_show()), unique=True, **sizes))

    @rule(numbers=some_photos, edits=st.lists(EDITS, min_size=1, max_size=3))
    def edit(self, numbers, edits):
        for change, name, effect in edits:
            reply = self.send("edits", {"ids": self.ids(numbers), **change})
            self.note(reply, (((n, name), effect) for n in numbers))

    @precondition(on_show)
    @rule(data=st.data(), favourite=st.booleans())
    def favourite(self, data, favourite):
        numbers = self.some_on_show(data, min_size=1)
        reply = self.send("favourites", {"ids": self.ids(numbers), "favourite": favourite})
        self.note(reply, (((n, "favourite"), to(favourite)) for n in numbers))

    @precondition(on_show)
    @rule(data=st.data(), verdict=st.sampled_from(["confirm", "reject", "clear"]))
    def answer(self, data, verdict):
        numbers = self.some_on_show(data, min_size=1)
        reply = self.send(f"events/{self.event.id}/labels", {verdict: self.ids(numbers)})
        said = {"confirm": True, "reject": False, "clear": None}[verdict]
        self.note(reply, (((n, "answer"), to(said)) for n in numbers))

    @precondition(on_show)
    @rule(data=st.data(), correcting=st.booleans())
    def draw_box(self, data, correcting):
        [n] = self.some_on_show(data, min_size=1, max_size=1)
        box = {"photo": self.photos[n], "box": [0.1, 0.1, 0.3 + len(self.acts) / 200, 0.6]}
        if correcting:
            reply = self.send("corrections", box | {"concept": "sky"})
        else:
            reply = self.send(f"icons/{self.icon.id}/examples", box | {"shows": True})
        self.note(reply, [((reply.json()["id"], "box"), to(n))])

    @precondition(boxes)
    @rule(data=st.data())
    def erase_box(self, data):
        boxes = self.boxes()
        key = boxes[data.draw(st.integers(0, len(boxes) - 1))]
        self.note(self.send(f"examples/{key[0]}", method="delete"), [(key, to(None))])

    @rule(pair=st.permutations(["Ann", "Bob"]))
    def merge_people(self, pair):
        gone, kept = pair
        people, facts = dict(Person.objects.values_list("name", "id")), self.expected()
        tagged = [n for n in PHOTOS if gone in facts[n, "people"]]
        if tagged and any(kept in facts[n, "people"] for n in self.on_show()):
            reply = self.send(f"people/{people[gone]}/merge", {"into": people[kept]})

            def replace(old):
                return frozenset(kept if name == gone else name for name in old)

            self.note(reply, (((n, "people"), replace) for n in tagged))

    @precondition(lambda self: len(self.on_show()) > 1)
    @rule(data=st.data())
    def merge_duplicates(self, data):
        keeper, other = self.some_on_show(data, min_size=2, max_size=2)
        facts = self.expected()
        effects = [((other, "trashed"), to(True))]
        for name, gain in GAINS.items():
            effects.append(((keeper, name), lambda own, g=gain, v=facts[other, name]: g(own, v)))
        for key in self.boxes():
            if facts[key] == other:
                effects.append((key, lambda n: keeper if n == other else n))
        body = {"keep": self.photos[keeper], "ids": self.ids([other])}
        self.note(self.send("duplicates/merge", body), effects, is_merge=True)

    def switchable(self):
        """Redoing a merge is a new merge, of the photos as they are then."""
        return [at for at, act in enumerate(self.acts) if act.done or not act.is_merge]

    @precondition(switchable)
    @rule(data=st.data(), times=st.lists(st.integers(1, 2), min_size=1, max_size=3))
    def undo_or_redo(self, data, times):
        for repeats in times[: len(self.switchable())]:
            act = self.acts[data.draw(st.sampled_from(self.switchable()))]
            replies = [self.send(f"edits/{act.edit}/undo") for _ in range(repeats)]
            act.edit, act.done = replies[-1]["Tessera-Edit"], not act.done
            self.only_the_acts_that_stand_have_left_a_mark()

    @invariant()
    def only_the_acts_that_stand_have_left_a_mark(self):
        facts, number = {}, {photo: n for n, photo in enumerate(self.photos)}
        for photo in Photo.objects.all():
            own = {name: getattr(photo, name, value) for name, value in UNTOUCHED.items()}
            own |= {"trashed": bool(photo.trashed_at), "keywords": set(), "people": set()}
            own["date"] = photo.taken_local, photo.date_source
            facts |= {(number[photo.id], name): value for name, value in own.items()}
        for photo, name in Keyword.objects.values_list("photo", "name"):
            facts[number[photo], "keywords"].add(name)
        for photo, name in PersonTag.objects.values_list("photo", "person__name"):
            facts[number[photo], "people"].add(name)
        for photo in Favourite.objects.values_list("photo", flat=True):
            facts[number[photo], "favourite"] = True
        for photo, belongs in EventLabel.objects.values_list("photo", "belongs"):
            facts[number[photo], "answer"] = belongs
        for box, photo in Example.objects.values_list("id", "photo"):
            facts[str(box), "box"] = number[photo]
        assert facts == self.expected()


def test_an_undo_takes_back_its_own_act_and_nothing_else(api, owner):
    for n in PHOTOS:
        upload(api, picture(n, taken=f"{SHOT:%Y:%m:%d %H:%M:%S}"))
    photos = list(Photo.objects.values_list("id", flat=True))
    event = Event.objects.create(owner=owner, name="Sailing")
    icon = Icon.objects.create(owner=owner, name="Kite")
    run_state_machine_as_test(
        lambda: Acts(api, photos, event, icon),
        settings=settings(max_examples=20, stateful_step_count=25),
    )


def undo(owner, reply):
    call(owner, "post", f"edits/{reply['Tessera-Edit']}/undo")


def test_undoing_add_to_an_event_keeps_the_answers_from_before(api, owner):
    confirmed, rejected, new = photos = [bare_photo(owner) for _ in range(3)]
    labels = f"/api/v1/events/{Event.objects.create(owner=owner, name='Sailing').id}/labels"
    api.post(labels, {"confirm": ids(confirmed), "reject": ids(rejected)})
    undo(owner, api.post(labels, {"confirm": ids(*photos)}))
    answers = dict(EventLabel.objects.values_list("photo", "belongs"))
    assert answers == {confirmed.id: True, rejected.id: False}
    assert new.id not in answers


@pytest.mark.parametrize("at_once", [12, 5])
def test_photos_given_one_date_keep_their_order(api, owner, at_once):
    photos = [bare_photo(owner, timeline_at=SHOT + timedelta(days=n)) for n in range(12)]
    order = found(owner)
    for start in range(0, 12, at_once):
        some = sorted(ids(*photos[start : start + at_once]))
        api.post("/api/v1/edits", {"ids": some, "taken_local": "1975-06-01T08:30:00"})
    assert found(owner) == order
    assert {photo.taken_local for photo in Photo.objects.all()} == {datetime(1975, 6, 1, 8, 30)}
    api.post("/api/v1/edits", {"ids": order, "shift_seconds": 60, "utc_offset": "+02:00"})
    first = call(owner, "post", "search", {"limit": 7})
    rest = call(owner, "post", "search", {"cursor": first["next"]})
    assert [tile["id"] for tile in first["results"] + rest["results"]] == order
    assert len(call(owner, "get", "moments")["results"]) == 1
