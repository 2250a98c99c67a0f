"""Cards that people wish for and no condition can express, and whether a rule file could do each."""

import re
from collections.abc import Sequence

from saladlab.words import plain

NOT_A_RULE_FILE = "A rule file cannot do it either"
BY_CARD_SCORES = "A rule file can do it with `player.card_scores`: see 'Cards that score other cards' in its manual."
# The first whose words a refused text has is its answer.
WISHES = {
    r"steal|swap|trade|discard|refill|draw|exchange|give away|(extra|another) turn|skip": (
        f"a card only scores; it cannot move cards or change turns. {NOT_A_RULE_FILE}: it can only forbid moves, "
        "give points and end the game."
    ),
    r"first (player|one|to)": (
        "a card scores what is held at the end, not who had it first. A rule file can do it only if being first ends "
        "the game, as in scenarios/carrot_race_rule.py: it remembers nothing."
    ),
    r"your next (vegetable|veggie|card|turn)|next (turn|time)": (
        f"a card scores what is held at the end, not the order of taking. {NOT_A_RULE_FILE}: it remembers nothing."
    ),
    r"(cop(y|ies)|doubles?|ignores?|cancels?|negates?) .*(cards?|negative|penalt\w+)": (
        f"a card cannot depend on what other cards score. {BY_CARD_SCORES}"
    ),
}
SEVERAL_VEGETABLES = (
    f"a card shows one vegetable, once. {NOT_A_RULE_FILE}, though it can give extra points. "
    "For a card that can be any vegetable, see the house rule `wild`."
)


def answer_to_wish(text: str) -> str:
    """For a text that is no condition: why no card can do it, or nothing if it is no known wish."""
    return next((answer for words, answer in WISHES.items() if re.search(rf"\b({words})\b", plain(text))), "")


def vegetables_in(name: str, kinds: Sequence[str]) -> list[str]:
    """The kinds in a name such as `2 carrot` or `cabbage+carrot`, or none if it is no such list."""
    parts = [re.sub(r"^\d+ ?x? ?| ?x ?\d+$", "", part) for part in re.split(r" ?[+&,/] ?| and | or ", name)]
    found = [kind for part in parts for kind in kinds if part in (kind, f"{kind}s", f"{kind}es")]
    return found if len(found) == len(parts) and parts != [name] else []
