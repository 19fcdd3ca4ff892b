import unicodedata


def fold(text: str) -> str:
    """The form in which typed text is compared: no letter case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold())
    # Only Latin, Greek and Cyrillic accents: in other scripts a combining mark changes the word.
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).split())
