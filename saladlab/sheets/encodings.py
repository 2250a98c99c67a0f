"""Telling Mac Roman, in which Excel for Mac saves CSV, from Windows-1252. Neither marks its files."""

import re

_SMALL, _CAPITAL = "a-zß-öø-ÿ", "A-ZÀ-ÖØ-Þ"
_LETTER = f"[{_SMALL}{_CAPITAL}]"
# What text in either encoding looks like when it is read as the other.
_GARBLED = re.compile(
    "|".join(
        [
            "[\ufffdŽŸ]|š[hlrs§]|Ð[0-9 ]",
            f"[{_SMALL}][À-ÖØ-ÞŠŒ]|{_LETTER}[À-ÖØ-ÞŠŒ][{_SMALL}]",  # a capital within a word
            f"{_LETTER}[‡ˆ‰‹˜¸˚˙˘¯]|[‡ˆ‰‹˜¸˚˙˘¯ƒ]{_LETTER}",
            f"[{_SMALL}][‘“”•™›§‚„†€¿¾][{_SMALL}]",  # a sign within a word
            f"{_LETTER}[–—][{_SMALL}]{{1,2}}\\b|\\b{_LETTER}{{1,2}}[–—][{_SMALL}]",  # a dash that cuts off no word
            f"{_LETTER}{{2}}(?<!qu)’(?![stdmh]\\b|ll|re|ve|hui)[{_SMALL}]",  # no English or French apostrophe
        ]
    )
)


def legacy_encoding(data: bytes) -> str:
    """Windows-1252, unless that garbles the text and Mac Roman does not."""
    is_mac = _GARBLED.search(data.decode("cp1252", "replace")) and not _GARBLED.search(data.decode("mac-roman"))
    return "mac-roman" if is_mac else "cp1252"
