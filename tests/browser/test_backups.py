from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.conftest import PHONE, sign_in
from tests.operations.libraries import evaluate, write_pictures


def test_only_the_administrator_is_reminded_until_there_is_a_backup(library, new_page, tmp_path):
    library.add_user("owner")
    library.run("import_photos", "--in-place", write_pictures(tmp_path / "photos", range(2)))
    library.add_user("relative")
    library.start("--no-worker")
    relative = sign_in(new_page(library.url), "relative")
    relative.goto("/")
    expect(relative.get_by_text("Add your first photos")).to_be_visible()
    expect(relative.locator(".backup-reminder")).to_have_count(0)

    page = sign_in(new_page(library.url, PHONE), "owner")
    for path in ("/search", "/albums", "/"):
        page.goto(path)
        expect(page.get_by_text("This library has no backup yet.")).to_be_visible()
    assert not serious_findings(page)
    page.get_by_role("link", name="What to do").click()
    expect(page.get_by_text("There has been none.")).to_be_visible()

    library.run("backup", tmp_path / "backup")
    page.reload()
    expect(page.get_by_text(str(tmp_path / "backup"))).to_be_visible()
    expect(page.get_by_text("2 files imported in place")).to_be_visible()
    assert not serious_findings(page)
    with page.expect_response("**/api/v1/backups") as reply:
        page.goto("/")
    assert reply.value.json()["reminder"] is None
    expect(page.locator(".backup-reminder")).to_have_count(0)

    evaluate(library, "BackupRun.objects.update(finished_at='2020-01-01 00:00Z')")
    page.reload()
    expect(page.get_by_text("A backup is overdue.")).to_be_visible()

    evaluate(library, "BackupRun.objects.all().delete(); Identity.objects.update(restored=True)")
    page.reload()
    expect(page.get_by_text("This library was restored, and is not")).to_be_visible()
    page.get_by_role("link", name="What to do").click()
    expect(page.get_by_text(f"backup {tmp_path / 'backup'} --take-over")).to_be_visible()
