"""The plans with which a search for exploits starts: a broad grid, and whatever the user's rules and cards point to."""

from collections.abc import Iterator

from saladlab.bots.plans.candidates import own_cards
from saladlab.bots.plans.planbook import EXTRA_POINTS, spell_names
from saladlab.engine.game import Config
from saladlab.games.greek_salad.cards.deck import SPECIALS
from saladlab.games.greek_salad.setup import cards_in_play
from saladlab.rule_files.file import EXTRA_POINTS as EXTRA_POINTS_FUNCTION
from saladlab.rule_files.file import GAME_OVER
from saladlab.rule_files.mentions import defines, thresholds, words_mentioned
from saladlab.words import fold

MOST_OWN_CARDS = 24
HIGHEST_TARGET = 40


def special_families(config: Config) -> dict[str, str]:
    """Each family of special in play, and how a step names it: a printed one by its kind, and others by their ids."""
    present = {card.kind for card in cards_in_play(config.rules, config.deck)}
    own = config.deck.own_specials
    by_ids = {card.family: spell_names(twin.id for twin in own if twin.family == card.family) for card in own}
    return {name: name for name in SPECIALS if name in present} | by_ids


def specials_in_play(config: Config) -> list[str]:
    return list(special_families(config).values())


def _timings(name: str) -> list[str]:
    return [f"{option}={name}" for option in ("dump", "hold", "hoard")]


def _from_rule_files(config: Config) -> Iterator[str]:
    words = words_mentioned(config)
    named = [spell_names([name]) for name in (*config.deck.kinds, *config.deck.ids) if fold(name) in words]
    groups = [*named, "cards", *(["specials", "vegetables"] if "kind" in words else [])]
    steps = []
    for threshold in thresholds(config):
        if 0 < threshold.at_least <= HIGHEST_TARGET:
            steps += [f"reach={threshold.at_least}-{name}" for name in groups]
    steps += [f"{option}={name}" for name in named for option in ("dump", "hoard")]
    if defines(config, EXTRA_POINTS_FUNCTION):
        steps.append(f"chase={EXTRA_POINTS}")
    yield from steps
    if defines(config, GAME_OVER) or defines(config, EXTRA_POINTS_FUNCTION):
        yield "hurry=end"
        yield from (f"{step}:hurry=end" for step in steps)


def first_plans(config: Config, is_quick: bool) -> Iterator[str]:
    yield from _from_rule_files(config)
    specials = specials_in_play(config)
    for name in ("specials", *specials) if specials else ():
        yield from (*_timings(name), f"reach=1-{name}", f"reach=2-{name}")
    for name in (spell_names([kind]) for kind in config.deck.kinds):
        yield from _timings(name)
        if "chef" in specials:
            yield from (f"order=demand-{name}", f"order=ban-{name}")
    hand = int(config.setup[0].largest_hand)
    yield from (f"reach={cards}-cards" for cards in (2, hand, hand + 3, hand + 6, hand + 12))
    for steps in config.game.experimenter.steps_by_topic(config).values():
        yield from steps
    for card in own_cards(config.game, config.deck)[: MOST_OWN_CARDS // 3 if is_quick else MOST_OWN_CARDS]:
        yield from (f"{option}={spell_names([card.id])}" for option in ("dump", "hold"))
