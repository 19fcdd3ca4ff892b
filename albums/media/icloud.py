"""The tables in Apple's export of iCloud Photos, each of which describes many photos."""

import csv
import io
import json
import re

from albums.media.types import Metadata, UnreadableMedia

_NAME = "imgname"
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_MEND = "Import it as Apple wrote it."


def read_photo_details(data: bytes) -> list[tuple[str, Metadata]] | None:
    """Each file name in a `Photo Details.csv`, with what its row says. None for another table."""
    text = data.decode(json.detect_encoding(data), "replace")
    header = re.search(r"(?im)^.*\bimg.?name\b.*", text[:4096].replace("\r", "\n"))
    if not header or not re.search(r"(?i)\b(hidden|deleted)\b", header[0]):
        return None
    lines = io.StringIO(text[header.start() :], newline="")
    # A spreadsheet may have saved it with its own separator.
    table = csv.reader(lines, delimiter=max(",;\t|", key=header[0].count), skipinitialspace=True)
    try:
        columns = [re.sub("[^a-z]", "", cell.lower()) for cell in next(table)]
        rows = (dict(zip(columns, map(str.strip, cells), strict=False)) for cells in table)
        return [(row[_NAME], _metadata(row, columns)) for row in rows if row.get(_NAME)]
    except csv.Error as error:
        raise UnreadableMedia(f"The table is damaged: {error}. {_MEND}") from error


def _metadata(row: dict[str, str], columns: list[str]) -> Metadata:
    def says(column: str) -> bool:
        answer = row.get(column, "") if column in columns else "no"
        if answer.lower() not in _ANSWERS:
            raise UnreadableMedia(
                f'The table has "{answer[:40]}" under {column} for {row[_NAME][:80]}, '
                f"where yes or no belongs. {_MEND}"
            )
        return _ANSWERS[answer.lower()]

    return Metadata(locked=says("hidden"), trashed=says("deleted"))
