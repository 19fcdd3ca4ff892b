"""Which sidecar belongs to which photo, going by the names in one folder."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

_Key = tuple[str, str, str]
"""A kind of sidecar, the name that it describes, and Takeout's "(1)" for a second such name."""
_Indexes = list[tuple[Callable[[str], str], dict[_Key, list[str]]]]

_TAKEOUT_CUT = 46
_SUPPLEMENT = ".supplemental-metadata"
# An export numbers the sidecars whose usual name is taken.
_KEPT = re.compile(r"(?is)(.+)\.kept\d+\.(json|xmp)")
_LONGEST_KEY = 200
_STILL_EXTENSIONS = {"jpg", "jpeg", "heic", "heif", "png"}
_CLIP_EXTENSIONS = {"mp4", "mov", "mp", "m4v"}
# What Google Photos appends to an edited copy, by the language of the account.
_EDITED = {
    "edited", "effects", "bearbeitet", "bewerkt", "modifié", "modificato", "editado", "editada",
    "ha editado", "editat", "edytowane", "redigerad", "redigeret", "redigert", "muokattu",
    "upraveno", "upravené", "szerkesztve", "szerkesztett", "düzenlendi", "uređeno", "diedit",
    "изменено", "измененный", "змінено", "επεξεργασμένο", "編集済み", "已修改", "已編輯", "수정됨",
}  # fmt: skip


def is_sidecar_name(name: str) -> bool:
    return name.lower().endswith((".xmp", ".json", ".csv"))


def is_json(name: str) -> bool:
    return name.lower().endswith(".json")


def is_table(name: str) -> bool:
    return name.lower().endswith(".csv")


def match_sidecars(media: Iterable[str], sidecars: Iterable[str]) -> dict[str, list[str]]:
    """For each media name that has any, its sidecars in the order to merge in: JSON, then XMP.

    Letter case and Unicode form count only where they tell two sidecars apart.
    """
    sidecars = sorted(sidecars)
    indexes: _Indexes = [(fold, _index(sidecars, fold)) for fold in (str, _fold)]
    matches = {}
    for name in media:
        found = _first(_json_keys(name), indexes)[-1:] + _first([("kept", name, "")], indexes)
        for key in _xmp_keys(name):
            found += _first([key], indexes)[-1:]
        if found:
            matches[name] = list(dict.fromkeys(found))
    return matches


def match_rows(name: str, rows: Iterable[str]) -> list[str]:
    """The name in a table that stands for this file. A Live Photo's clip may have its still's."""
    found = match_sidecars([name], map(row_as_sidecar, rows)).get(name, [])
    return [sidecar.removesuffix(".json") for sidecar in found]


def row_as_sidecar(row: str) -> str:
    return f"{row}.json"


def keys_of_sidecar(name: str) -> set[str]:
    """For a database to find it by. Each file that it may match has one of them too."""
    return set(map(_as_text, _described_by(name)))


def keys_of_media(name: str) -> set[str]:
    return set(map(_as_text, [*_json_keys(name), *_xmp_keys(name)]))


def _as_text(key: _Key) -> str:
    _, name, counter = key
    return (_fold(name) + counter)[-_LONGEST_KEY:]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _first(keys: Iterable[_Key], indexes: _Indexes) -> list[str]:
    for kind, name, counter in keys:
        for fold, index in indexes:
            if sidecars := index.get((kind, fold(name), counter)):
                return sidecars
    return []


def _index(sidecars: list[str], fold: Callable[[str], str]) -> dict[_Key, list[str]]:
    index = defaultdict(list)
    for sidecar in sidecars:
        for kind, name, counter in _described_by(sidecar):
            index[kind, fold(name), counter].append(sidecar)
    return index


def _described_by(sidecar: str) -> Iterator[_Key]:
    base, extension = _split_extension(sidecar)
    if kept := _KEPT.fullmatch(sidecar):
        yield "kept", kept[1], ""
    elif extension.lower() == "xmp":
        yield "xmp", base, ""
    elif extension.lower() == "json":
        base, counter = _split_counter(base)
        head, dot, tail = base.rpartition(".")
        name = head if dot and _SUPPLEMENT.startswith(dot + tail.lower()) else base
        yield "json", name, counter
        stem, extension = _split_extension(name)
        if len(base) >= _TAKEOUT_CUT:
            yield "json", base, counter
        is_cut = len(base) >= _TAKEOUT_CUT and name == base
        if any(
            still == extension.lower() or (is_cut and still.startswith(extension.lower()))
            for still in _STILL_EXTENSIONS
        ):
            yield "still", stem, counter


def _xmp_keys(name: str) -> Iterator[_Key]:
    yield "xmp", _split_extension(name)[0], ""
    yield "xmp", name, ""


def _json_keys(name: str) -> Iterator[_Key]:
    stem, extension = _split_extension(unicodedata.normalize("NFC", name))
    original = _without_edit_mark(stem)
    for whole in dict.fromkeys((stem, original)):
        plain, counter = _split_counter(whole)
        # "(1)" is either part of the name that was uploaded, or Takeout's own.
        for base, number in dict.fromkeys(((whole, ""), (plain, counter))):
            # A cut must not make a second photo's name into the first's.
            if base == plain or len(plain) < _TAKEOUT_CUT:
                yield "json", f"{base}.{extension}"[:_TAKEOUT_CUT], number
            yield "json", f"{base}.{extension}", number
            yield "json", base, number
            if whole != stem or extension.lower() in _CLIP_EXTENSIONS:
                yield "still", base, number
                yield "still", f"{base}.{extension}", number  # A Pixel's a.MP beside a.MP.jpg.


def is_edited_copy(name: str) -> bool:
    """By the marks of Google Photos and of iPhones, which export an edit beside its original."""
    stem, _ = _split_extension(unicodedata.normalize("NFC", name))
    return _without_edit_mark(stem) != stem or bool(re.match(r"(?i)IMG_E\d{4}", stem))


def _without_edit_mark(stem: str) -> str:
    plain, counter = _split_counter(stem)
    original, _, mark = plain.rpartition("-")
    mark = mark.lower()
    is_cut_mark = len(plain) >= _TAKEOUT_CUT and any(word.startswith(mark) for word in _EDITED)
    return original + counter if original and (mark in _EDITED or is_cut_mark) else stem


def _split_extension(name: str) -> tuple[str, str]:
    stem, dot, extension = name.rpartition(".")
    return (stem, extension) if dot else (name, "")


def _split_counter(name: str) -> tuple[str, str]:
    counter = re.search(r"\(\d+\)\Z", name)
    return (name[: counter.start()], counter[0]) if counter else (name, "")
