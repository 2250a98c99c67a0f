"""The plans with which a search for exploits starts: a broad grid, and whatever the user's rules and cards point to."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from saladlab.bots.plans.candidates import own_cards
from saladlab.bots.plans.planbook import EXTRA_POINTS, spell_names
from saladlab.engine.game import Config
from saladlab.games.point_salad.cards.encoding import size_of_points
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds
from saladlab.games.point_salad.plans.quantities import EACH_KIND, ONE_KIND, TARGET_OF_FORM, countable_name
from saladlab.rule_files.file import EXTRA_POINTS as EXTRA_POINTS_FUNCTION
from saladlab.rule_files.file import GAME_OVER
from saladlab.rule_files.mentions import Threshold, defines, thresholds, words_mentioned
from saladlab.words import fold

MOST_CARD_GROUPS = 24
MOST_JOINED = 40  # plans that follow several of the rules' thresholds at once
HIGHEST_TARGET = 60
SPREADS = ("types", ONE_KIND, EACH_KIND)  # counts that look across the kinds


def own_card_groups(config: Config) -> list[str]:
    """As steps name them: the user's cards of each pattern, those with the largest numbers first."""
    in_play = {card.id for card in cards_in_play(config.rules, config.deck)}
    groups: dict[str, list[str]] = {}
    for card in sorted(own_cards(config.game, config.deck), key=lambda card: -size_of_points(card.condition)):
        if card.id in in_play:
            groups.setdefault(card.pattern, []).append(card.id)
    return [spell_names(names) for names in groups.values()][:MOST_CARD_GROUPS]


def _kinds(config: Config) -> list[str]:
    return list(real_kinds(config.rules, config.deck))


def _families(config: Config) -> list[str]:
    return list(dict.fromkeys(card.family for card in config.deck.cards))


def _named_things(config: Config, words: frozenset[str] | set[str]) -> list[str]:
    """What can be counted, of the kinds and families among these words."""
    kinds = [spell_names([kind]) for kind in _kinds(config) if fold(kind) in words]
    backs = [f"{kind}-backs" for kind in kinds if "vegetable" in words]
    families = [f"{family}-cards" for family in _families(config) if family in words]
    return [*([] if backs and "vegetables" not in words else kinds), *backs, *families]


def _things_compared(config: Config, threshold: Threshold) -> list[str]:
    words = threshold.words
    if named := _named_things(config, words):
        return [*named, "+".join(named)] if len(named) > 1 and "cards" not in words else named
    for word, things in (("cards", ["point-cards"]), ("vegetable_count", ["vegetables"]), ("score", ["points"])):
        if word in words:
            return things
    if words and "vegetables" not in words:  # about the table, such as the lap
        return []
    return [*_named_things(config, words_mentioned(config)), *SPREADS, "point-cards", "vegetables"]


def _sides(threshold: Threshold, thing: str) -> list[str]:
    """The steps that would land on either side of it."""
    low, high = threshold.at_most, threshold.at_least
    steps = [f"reach={high}-{thing}"] if 0 < high <= HIGHEST_TARGET else []
    if low == high and steps:
        return [f"exactly={high}-{thing}"]
    return [*steps, f"limit={low}-{thing}"] if 0 <= low <= HIGHEST_TARGET else steps


def _from_rule_files(config: Config) -> Iterator[str]:
    by_thing: dict[str, list[str]] = {}
    for threshold in thresholds(config):
        for thing in _things_compared(config, threshold):
            by_thing.setdefault(thing, []).extend(_sides(threshold, thing))
    for thing in _named_things(config, words_mentioned(config)):
        by_thing.setdefault(thing, [f"chase={thing}", f"limit=0-{thing}"])
        yield from _grid_for(thing)
    singles = [step for steps in by_thing.values() for step in steps]
    yield from singles
    groups = [group for size in (2, 3) for group in combinations(by_thing.values(), size)]
    yield from [":".join(steps) for group in groups[:MOST_JOINED] for steps in product(*group)][:MOST_JOINED]
    if defines(config, EXTRA_POINTS_FUNCTION):
        yield f"chase={EXTRA_POINTS}"
    if defines(config, GAME_OVER):
        rushes = [step.replace("reach=", "rush=") for step in singles if step.startswith("reach=")]
        yield from rushes
        yield from (f"{step}:hurry=end" for step in (*rushes, "chase=points"))


def _from_own_cards(config: Config) -> Iterator[str]:
    """Playing for each, and going for its number before it is even seen."""
    yield from (f"play-for={group}" for group in own_card_groups(config))
    for card in own_cards(config.game, config.deck):
        for clause in card.condition.with_guards:
            if name := countable_name(clause):
                yield f"{TARGET_OF_FORM[clause.form]}={clause.amount}-{name}"
            yield from (f"chase={count.family}-cards" for count in clause.counts if count.family and not count.seat)


def _targets(option: str, numbers: Sequence[int], thing: str) -> list[str]:
    return [f"{option}={number}-{thing}" for number in numbers]


def _grid_for(thing: str) -> list[str]:
    return [f"chase={thing}", f"shun={thing}", f"limit=0-{thing}", *_targets("reach", (2, 4, 6), thing)]


def _general_grid(config: Config) -> Iterator[str]:
    setup = config.setup[0]
    turns = round(config.game.typical_turns(config) / config.players / int(setup.rounds))
    vegetables = turns * int(setup.take_size)
    kinds = int(setup.kinds)
    yield from _targets("reach", range(turns // 2, turns + 2, max(turns // 6, 1)), "point-cards")
    yield from _targets("limit", range(4), "point-cards")
    yield from _targets("reach", [round(share * vegetables) for share in (0.7, 0.8, 0.9)], "vegetables")
    yield from _targets("limit", [round(share * vegetables) for share in (0.15, 0.3, 0.45)], "vegetables")
    yield from _targets("limit", range(1, kinds), "types")
    yield f"reach={kinds}-types"
    yield from _targets("reach", range(4, min(int(setup.keep), turns) + 1, 2), ONE_KIND)
    yield from _targets("limit", (2, 3), ONE_KIND)
    yield from _targets("reach", (2, 3), EACH_KIND)
    yield from (f"{option}={thing}" for option in ("chase", "shun") for thing in ("point-cards", "points"))
    yield from (f"chase={ONE_KIND}", "limit=0-points", "hurry=end")


def first_plans(config: Config, is_quick: bool) -> Iterator[str]:
    yield from _from_rule_files(config)
    yield from _from_own_cards(config)
    yield from _general_grid(config)
    if is_quick:
        return
    yield from _targets("exactly", range(2, 8), "point-cards")
    for kind in _kinds(config):
        yield from _grid_for(spell_names([kind]))
    for family in _families(config):
        yield from (f"chase={family}-cards", f"shun={family}-cards")
    for steps in config.game.experimenter.steps_by_topic(config).values():
        yield from steps
