"""Telling a sound database from a damaged one."""

import sqlite3
from contextlib import closing

import pytest

from operations.library.databases import damage_in, library_damage

PAGE = 4096


@pytest.fixture
def copy(tmp_path):
    path = tmp_path / "a day #1.sqlite3"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE django_migrations (name)")
        database.executemany("INSERT INTO django_migrations VALUES (?)", [["x" * 99]] * 999)
    return path


def test_sound_databases_pass(copy, db):
    assert damage_in(copy) == library_damage() == ""


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: bytes(100) + whole[100:],
        lambda whole: whole[: 5 * PAGE] + bytes(PAGE) + whole[6 * PAGE :],
    ],
    ids=["empty", "cut off", "header", "one page"],
)
def test_a_spoilt_copy_is_noticed(copy, spoil):
    copy.write_bytes(spoil(copy.read_bytes()))
    assert damage_in(copy)
