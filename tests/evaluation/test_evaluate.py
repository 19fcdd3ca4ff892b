import shutil

import pytest
from django.core.management import CommandError, call_command

from evaluation import folder
from tests.pictures import picture
from tests.shared import PHOTOS, needs_shared


def evaluate(*arguments):
    call_command("evaluate", *map(str, arguments))


@needs_shared
def test_a_users_own_folder_is_scored_and_reported(tmp_path, models, capsys):
    own, report = tmp_path / "photos", tmp_path / "report.html"
    for album, name in (("birthday", "Zoë's birthday/day 1"), ("show", "The show [live]")):
        (own / name).mkdir(parents=True)
        for path in sorted((PHOTOS / "albums" / album).iterdir())[:4]:
            shutil.copyfile(path, own / name / path.name)
    shutil.copyfile(path, own / name / "copy.jpg")
    (own / name / "notes.txt").write_text("Row 12")
    (own / name / ".DS_Store").write_text("hidden")
    (own / "Lone").mkdir()
    (own / "Lone" / "one.jpg").write_bytes(picture())

    evaluate("--folder", own, "--report", report)

    page = report.read_text()
    for event in ("Zoë&#x27;s birthday", "The show [live]"):
        assert float(page.split(f"<td>{event}</td><td>4</td><td>")[1][:5]) > 0.7
    assert page.count("<svg") == 2 and "9 photos" in page
    assert "notes.txt" in page and "<td>Lone</td><td>An event needs" in page
    assert ".DS_Store" not in page
    assert "The show [live]" in capsys.readouterr().out


def test_a_wrong_folder_is_refused_with_the_reason(tmp_path, monkeypatch):
    with pytest.raises(CommandError, match="is not a folder"):
        evaluate("--folder", tmp_path / "missing")
    (tmp_path / "only").mkdir()
    for name in ("loose.jpg", "only/a.jpg", "only/b.jpg"):
        (tmp_path / name).write_bytes(picture())
    with pytest.raises(CommandError, match="at least two subfolders"):
        evaluate("--folder", tmp_path)
    monkeypatch.setattr(folder, "MOST_PHOTOS", 1)
    with pytest.raises(CommandError, match="The limit is 1"):
        evaluate("--folder", tmp_path)


def test_mistakes_are_refused_before_any_work(tmp_path):
    photo = tmp_path / "photo.jpg"
    photo.write_bytes(picture())
    for arguments, reason in (
        (("--report", photo), "must end in .html"),
        (("--report", tmp_path / "missing" / "report.html"), "cannot be written"),
        (("events", "--folder", tmp_path), "not both"),
        (("nonsense",), "thesis_events"),
        (("--shared", tmp_path), "has no queries.json"),
    ):
        with pytest.raises(CommandError, match=reason):
            evaluate(*arguments)
    assert photo.read_bytes() == picture()
