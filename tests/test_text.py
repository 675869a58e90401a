import unicodedata

import pytest

from referee.text import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tõnu, Jüri", "juri tonu"),
        (unicodedata.normalize("NFD", "Jüri Tõnu"), "JÜRI\u00a0 TÕNU "),
        ("Mari-Liis O\u2019Neill", "ONeill, Mari Liis"),
        ("Søren Łukasz Weiß", "soren lukasz weiss"),
        ("İpek Y\u0131lmaz", "IPEK YILMAZ"),
        ("山田\u3000太郎", "太郎, 山田"),
        (unicodedata.normalize("NFD", "김 민준"), "민준 김"),
    ],
)
def test_spellings_of_one_name_are_equal(one, other):
    assert name_key(one) == name_key(other) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("王伟", "王芳"),
        ("かとう", "がとう"),
        ("राम", "रमा"),
        ("Ann Lee", "Anna Lee"),
        ("A 1", "A 2"),
    ],
)
def test_other_names_differ(one, other):
    assert name_key(one) != name_key(other)
