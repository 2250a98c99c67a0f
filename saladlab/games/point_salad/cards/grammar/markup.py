"""Turning the icons, tags and line breaks of card-layout tools into plain text."""

import html
import re
import unicodedata
from collections.abc import Collection

from saladlab.errors import InputError
from saladlab.words import plain

LINE_BREAK = re.compile(r"\r\n?|\n|%n|\\n|\\13\\|_x000d_|<br ?/?>|</p>|</div>", re.IGNORECASE)
EMPHASIS = re.compile(r"</?(?:b|i|u|em|strong|p|div|span)(?: [^<>]*)?>|\[/?[biu]\]|\*\*|[\ufe0e\ufe0f]")
PLURAL_ENDING = re.compile(r"(?<=[^\W\d])\(e?s\)")
_NAME = r"([^\W\d][\w -]*)"
ICONS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"<img [^<>]*?{_NAME}\.(?:png|svg|jpe?g|gif|webp)[^<>]*>",
        rf"\{{\{{ ?{_NAME}\}}\}}",
        rf"\[\[{_NAME}\]\]",
        rf"\$?\{{{_NAME}\}}",
        rf"\[{_NAME}\]",
        rf"<{_NAME}/?>",
        rf":{_NAME}:",
        rf"%{_NAME}%",
        rf"@{_NAME}@",
    )
)


def without_markup(text: str, pictured: Collection[str]) -> str:
    """Plain lower-case text. `pictured` are the words that an icon may stand for."""
    lines = [line for line in map(plain, LINE_BREAK.split(html.unescape(text))) if line]
    if len(lines) > 1 and all(line.startswith("- ") for line in lines):
        raise InputError("the dashes that start its lines could be minus signs or not. Write '2/carrot, -1/onion'.")
    text = PLURAL_ENDING.sub("", EMPHASIS.sub("", " ".join(lines))).replace("’", "'")
    for icon in ICONS:
        text = _replace_icons(text, icon, pictured)
    text = "".join(_emoji_as_icon(character, pictured) for character in text)
    return plain(text)


def has_markup(text: str) -> bool:
    """Whether it holds what was meant for a card-layout tool, or an emoji."""
    is_tagged = any(pattern.search(text) for pattern in (LINE_BREAK, EMPHASIS, *ICONS))
    return is_tagged or html.unescape(text) != text or "So" in map(unicodedata.category, text)


def _replace_icons(text: str, icon: re.Pattern[str], pictured: Collection[str]) -> str:
    start = 0
    while match := icon.search(text, start):
        name = re.sub(r"^icon[_ -]|[_ -]icon$", "", match[1].strip())
        if name in pictured:
            text = f"{text[: match.start()]} {name} {text[match.end() :]}"
        start = match.start() + 1
    return text


def _emoji_as_icon(character: str, pictured: Collection[str]) -> str:
    if unicodedata.category(character) != "So" or character in pictured:
        return character
    name = unicodedata.name(character, "").lower()
    names = [each for each in (name, name.rpartition(" ")[2]) if each in pictured]
    return f" {names[0]} " if names else character
