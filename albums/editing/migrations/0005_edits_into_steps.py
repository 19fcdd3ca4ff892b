"""Version 0.2 stored what an edit replaced, and not what it asked for.

That follows from walking back through the edits, from the values that the photos have now.
"""

from datetime import datetime
from uuid import UUID

from django.db import migrations

from common.text import fold
from albums.editing.changes import turn_box
from albums.editing.history.verbs import VERBS

DATE = ("taken_local", "timeline_at", "date_source", "offset_minutes")
ENTRY = ("position", "added_by_id", "granted_at", "declined", "automatic")
CLIP = ("sha256", "size", "mime", "name", "source_path")
# From a merge's name for rows that it copied to their aspect, scope, columns and verb.
COPIED = {
    "album_entries": ("entry", ["album_id"], ENTRY, "enter"),
    "favourites": ("favourite", ["user_id"], (), "fill"),
    "likes": ("like", ["author_id"], (), "fill"),
    "event_labels": ("answer", ["event_id", "user_id"], ("belongs",), "fill"),
}


def plain(value):
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value


def columns(row, names):
    return {name: plain(getattr(row, name)) for name in names}


class Walk:
    def __init__(self, apps, database):
        self.apps, self.database = apps, database
        self.states = {}

    def rows(self, model):
        """Migrations also run on copies, such as a backup. Related rows follow their instance."""
        return self.apps.get_model(model).objects.using(self.database)

    def photo(self, photo_id):
        return self.rows("albums.Photo").filter(id=photo_id).first()

    def back(self, aspect, subject, now, earlier):
        """The values before and after one change. `earlier` makes the first from the second."""
        key = aspect, str(subject)
        after = self.states.get(key, now)
        self.states[key] = earlier(after)
        return self.states[key], after

    def person(self, photo, name):
        people = self.rows("albums.Person")
        same = {"owner_id": photo.owner_id, "folded_name": fold(name)}
        return str(people.get_or_create(**same, defaults={"name": name})[0].id)

    def details(self, photo, old):
        """Yields each step's aspect, earlier value, verb and argument."""
        for name in {"caption", "rating"} & old.keys():
            before, after = self.back(name, photo.id, getattr(photo, name), lambda _: old[name])
            yield name, before, "set", after
        if "rotation" in old:
            before, after = self.back("rotation", photo.id, photo.rotation, lambda _: old["rotation"])
            yield "rotation", before, "turn", after - before
        if "lat" in old:
            now, was = ([lat, lon] if lat is not None else None for lat, lon in ((photo.lat, photo.lon), (old["lat"], old["lon"])))
            before, after = self.back("place", photo.id, now, lambda _: was)
            yield "place", before, "set", after
        if dated := {name: old[name] for name in DATE if name in old}:
            before, after = self.back("date", photo.id, columns(photo, DATE), lambda at: at | dated)
            yield "date", before, "update", {name: after[name] for name in dated}
        if "keywords" in old:
            now = [[fold(word.name), word.name] for word in photo.keywords.order_by("id")]
            yield from self.names("keywords", photo, now, [[fold(w), w] for w in old["keywords"]])
        if "people" in old:
            tags = photo.person_tags.order_by("id")
            now = [[str(tag.person_id), turn_box(tag.box, -photo.rotation)] for tag in tags]
            was = [[self.person(photo, name), box] for name, box in old["people"]]
            yield from self.names("people", photo, now, was)

    def names(self, aspect, photo, now, was):
        before, after = self.back(aspect, photo.id, now, lambda _: was)
        staying = [pair for pair in before if pair in after]
        yield aspect, before, "remove", [pair[0] for pair in before if pair not in after]
        yield aspect, staying, "add", [pair for pair in after if pair not in before]

    def gains(self, keeper, other_id, gains):
        """Yields each step's subject, aspect, earlier value, verb and argument, the last first."""
        for name, earlier in (("granted", {"granted_at": None}), ("pinned", {"automatic": True})):
            for row in keeper.album_entries.filter(id__in=gains[name]):
                aspect = f"entry/{row.album_id}"
                before, after = self.back(aspect, keeper.id, columns(row, ENTRY), lambda entry: entry and entry | earlier)
                yield keeper.id, aspect, before, "enter", after
        for name, (kind, scope, kept, verb) in COPIED.items():
            for row in getattr(keeper, name).filter(id__in=gains[name]):
                aspect = "/".join([kind, *columns(row, scope).values()])
                before, after = self.back(aspect, keeper.id, columns(row, kept), lambda _: None)
                yield keeper.id, aspect, before, verb, after
        move = {"from": {"photo": other_id}, "to": {"photo": str(keeper.id)}}
        for name, aspect in (("comments", "comment"), ("covers", "cover")):
            for row_id in gains[name]:
                yield row_id, aspect, move["from"], "move", move
        for clip in keeper.files.filter(id__in=gains.get("clips", [])):
            yield keeper.id, "clip", None, "fill", columns(clip, CLIP)

    def merge(self, keep, all_gains, at):
        """Yields the same as `gains`, after the id of the photo that each step comes from."""
        keeper, merger = self.photo(keep), {"kept": keep, "at": plain(at)}
        for other_id, gains in reversed(all_gains.items()):
            for step in self.gains(keeper, other_id, gains) if keeper else ():
                yield other_id, *step
            other = self.photo(other_id)
            if other and other.trashed_at:
                yield other_id, other_id, "trashed_at", None, "fill", plain(other.trashed_at)
                yield other_id, other_id, "merged_into", None, "set", merger
            if not other or other.trashed_at:
                self.rows("browsing.Merger").get_or_create(gone=other_id, defaults=merger)


def into_steps(apps, editor):
    walk, Step = Walk(apps, editor.connection.alias), apps.get_model("browsing.Step")
    names = ("source", "subject", "aspect", "before", "verb", "argument")
    steps = []
    for edit in list(walk.rows("browsing.Edit").order_by("-made_at")):
        found = [
            (None, photo.id, *step)
            for photo in filter(None, map(walk.photo, edit.before))
            for step in walk.details(photo, edit.before[str(photo.id)])
            # A merge stored every detail, also those that it left alone.
            if not (edit.merge and VERBS[step[2]](step[1], step[3]) == step[1])
        ]
        if edit.merge and "gains" in edit.merge:
            found += reversed(list(walk.merge(edit.merge["keep"], edit.merge["gains"], edit.made_at)))
            edit.merge = {"keep": edit.merge["keep"], "ids": list(edit.merge["gains"])}
            edit.save(update_fields=["merge"])
        elif edit.merge:
            # It undid a merge, so undoing it merges anew.
            merge = {"keep": edit.merge["keep"], "ids": edit.merge["restored"]}
            edit.of = walk.rows("browsing.Edit").create(user_id=edit.user_id, before={}, merge=merge)
            edit.merge, edit.undid, found = None, True, []
            edit.save(update_fields=["of", "merge", "undid"])
        steps += [Step(edit=edit, **dict(zip(names, step))) for step in reversed(found)]
    walk.rows("browsing.Step").bulk_create(reversed(steps), batch_size=1000)


class Migration(migrations.Migration):

    dependencies = [
        ('browsing', '0004_steps'),
        ('retrieval', '0001_initial'),
        ('sharing', '0001_initial'),
    ]

    operations = [migrations.RunPython(into_steps, migrations.RunPython.noop)]
