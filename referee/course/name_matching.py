"""Tells when two spellings are of the same name."""

from referee.text import APOSTROPHE, folded_words


def name_key(name: str) -> str:
    """Equal whatever the Unicode form, letter case, accents, punctuation and order of words.

    It is empty for a name with no letter or digit, which should match nothing.
    """
    return " ".join(sorted(folded_words(APOSTROPHE.sub("", name))))
