"""Tells when two spellings are of the same name."""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "\u0131": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
)
# Accents, apostrophes and invisible marks. Japanese voicing marks and Indic vowels are not accents.
_IGNORED = re.compile("[\u0300-\u036f'`\u2018\u2019\u02bb\u02bc\u00ad\u200b-\u200f\ufeff]")


def name_key(name: str) -> str:
    """Equal whatever the Unicode form, letter case, accents, punctuation and order of words.

    It is empty for a name with no letter or digit, which should match nothing.
    """
    folded = unicodedata.normalize("NFKD", name.replace("\u00b4", "'")).casefold()
    plain = unicodedata.normalize("NFC", _IGNORED.sub("", folded).translate(_PLAIN))
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    return " ".join(sorted(words))
