"""From a word as it is written to the letters that go in the grid."""

import re
import unicodedata

_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"})
_UNWRITTEN = re.compile(r"""[\s\-'".,!?:/()_`‐-―‘-‟…¡¿«»ʻʼ\u0300-\u036f\u00ad\u200b\ufeff]+""")


def grid_form(text: str) -> str:
    """`text` in capitals, without accents, spaces or punctuation. Digits and symbols stay, for the caller to refuse."""
    capitals = text.upper()
    if not capitals.isascii():
        capitals = unicodedata.normalize("NFKD", capitals).translate(_LIGATURES)
    return capitals if capitals.isalpha() else _UNWRITTEN.sub("", capitals)


def is_letters(text: str) -> bool:
    """Whether `text` is one or more of the 26 letters and nothing else."""
    return text.isascii() and text.isalpha()
