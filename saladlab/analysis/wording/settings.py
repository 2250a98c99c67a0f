"""Rules and bots in plain words, for headlines and charts. Tables and captions keep them as they are typed."""

import re

from saladlab.words import listing, percent

SWITCHES = {"true": "on", "false": "off"}
_ASSIGNMENT = re.compile(r"([a-z][a-z_0-9]*|card\.\S+\.points)=(\S+)")
_SEARCH = re.compile(r"ismcts:(\d+)")
_BOT_OPTION = re.compile(r":([a-z-]+)=")


def rule_in_words(name: str) -> str:
    """'hand size', or 'points of tomato-01'."""
    if card := re.fullmatch(r"card\.(.+)\.points", name):
        return f"points of {card[1]}"
    return name.replace("_", " ")


def value_in_words(name: str, value: object) -> str:
    if name == "bots":
        return bots_in_words(str(value))
    return SWITCHES.get(str(value), str(value))


def setting_in_words(name: str, value: object) -> str:
    """'turn order snake', 'equal turns on' or '4 players'."""
    if name == "players":
        return f"{value} players"
    return f"{rule_in_words(name)} {value_in_words(name, value)}"


def variant_in_words(name: str) -> str:
    """Of a variant named after its flags, such as 'flip=once, take=1'. A name that a user gave stays as it is."""
    parts = [(part, _ASSIGNMENT.fullmatch(part)) for part in name.split(", ")]
    return ", ".join(setting_in_words(*match.groups()) if match else part for part, match in parts)


def _option_in_words(option: str, value: str) -> str:
    if option == "error":
        return f"plays {percent(float(value), 0)} of moves at random"
    phrases = {
        "deny": f"blocks at strength {value}",
        "with": f"thinks as {value}",
        "model": f"learned {value}",
        "ignore": f"avoids {value}",
        "hold": f"saves {value}",
    }
    if value == "never":
        return f"never {option}s"
    return phrases.get(option, f"follows “{option} {value}”")


def bot_in_words(name: str) -> str:
    """'search bot (100 tries a move)', or 'planner that never flips'."""
    kind, *options = _BOT_OPTION.split(name)
    if search := _SEARCH.fullmatch(kind):
        kind = f"search bot ({int(search[1]):,} tries a move)"
    habits = listing(map(_option_in_words, options[::2], options[1::2]))
    return f"{kind} that {habits}" if habits else kind


def bots_in_words(names: str) -> str:
    """Of a list with commas between."""
    return ", ".join(bot_in_words(name.strip()) for name in names.split(","))
