import pytest

from albums.media.icloud import read_photo_details
from albums.media.types import UnreadableMedia

TABLE = (
    "imgName,favorite,hidden,deleted,importDate\n"
    'Zoë.JPG,no,yes,no,"Tuesday May 7,2019 1:06 PM GMT"\n'
    "b.JPG,yes,no,yes,\n"
)


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        f"My photos\n\n{TABLE.replace(',', ';')};;;;\n".encode(),
        TABLE.replace("yes", " YES ").encode(),
        "Hidden,Deleted,Img Name\nyes,no,Zoë.JPG\nno,yes,b.JPG".encode(),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(saved):
    rows = [(name, row.locked, row.trashed) for name, row in read_photo_details(saved)]
    assert rows == [("Zoë.JPG", True, False), ("b.JPG", False, True)]


def test_an_albums_table_is_something_else():
    assert read_photo_details(b"Images\nIMG_0101.PNG\n") is None


def test_a_table_that_is_cut_off_names_the_row():
    with pytest.raises(UnreadableMedia, match=r"under hidden for b\.JPG"):
        read_photo_details(TABLE.encode()[:-9])
