"""What Greek Salad's costly habits teach, and its example positions in words."""

from collections.abc import Collection

from saladlab.bots.experiments.experimenter import Example, Lesson
from saladlab.games.greek_salad.cards.deck import SPECIALS, SaladCard
from saladlab.games.greek_salad.io.view import Move, hand_indices
from saladlab.games.greek_salad.rules.codes import order_given, plays_vegetable
from saladlab.games.greek_salad.rules.state import NO_ORDER
from saladlab.words import counted, listing

MOST_LISTED = 3  # cards of a hand
LESSONS = {
    "never=answer": Lesson("Answer salt with salt", "never answering"),
    "never=draw": Lesson("Be ready to draw even when you could play", "never drawing by choice"),
    "play=easiest": Lesson("Get rid of awkward vegetables while you can", "always playing your easiest one"),
    "play=hardest": Lesson("Think of the hand that you will have left", "always playing your most awkward vegetable"),
    "play=blocking": Lesson(
        "Choose a vegetable for your own hand's sake", "always playing the one that is hardest to follow"
    ),
    "pick-order=blocking": Lesson(
        "Choose the chef's order to suit your own hand", "choosing it only to block the next player"
    ),
    "pick-order=own": Lesson("Use the chef's order to block the next player", "choosing it only to suit your own hand"),
}
TIMING_LESSONS = {  # with a place for the name of a special
    "dump": Lesson("Save your specials for when no vegetable fits", "playing {} as soon as you can"),
    "hold": Lesson("Be ready to play a special while a vegetable still fits", "always holding {} back"),
    "ambush": Lesson("Don't spend a special just because the next player is nearly out", "saving {} for that moment"),
}


def lessons(costly: Collection[str]) -> dict[str, Lesson]:
    found = {step: LESSONS[step] for step in costly if step in LESSONS}
    for step in costly:
        option, _, name = step.partition("=")
        if lesson := TIMING_LESSONS.get(option):
            cards = f"the {name}" if name in SPECIALS else "them"
            found[step] = Lesson(lesson.advice, lesson.mistake.format(cards))
    return found


def is_easy_to_follow(example: Example) -> bool:
    view = example.position.view()
    if example.step.startswith(("ambush", "dump")) and not plays_vegetable(example.better):
        return False
    return len(view.hand) <= MOST_LISTED and not view.order and view.direction == "more"


def _card_words(card: SaladCard) -> str:
    return f"a {card.kind}" if card.kind in SPECIALS and not card.name else f"“{card.label}”"


def _move_words(move: Move) -> str:
    if move.card:
        on_rival = f" on seat {move.rival}" if move.rival else ""
        return f"play {_card_words(move.card)}{on_rival}"
    if move.order:
        return f"have the chef {move.order}"
    return f"play the {move.action}" if move.action in SPECIALS else str(move)


def _plays_chef(move: int) -> bool:
    return order_given(move) != NO_ORDER


def _reason(example: Example) -> str:
    """A clause to end on, where the cards alone do not show the point."""
    position, better, worse = example.position, example.better, example.worse
    state, setup = position.state, position.config.setup[0]
    vegetables = [card for card in hand_indices(state, position.seat - 1) if card < setup.vegetables]

    def obeying(move: int) -> int:
        return sum(bool(setup.obeys[order_given(move), setup.word[card]] & setup.bit[card]) for card in vegetables)

    if _plays_chef(better) and _plays_chef(worse) and obeying(better) > obeying(worse):
        return ", which would shut out your own card"
    if plays_vegetable(worse) and not plays_vegetable(better) and len(vegetables) == 1 and not setup.special_finish:
        return ", which you need to go out on"
    ease = setup.ease[state.fewer]
    if plays_vegetable(better) and plays_vegetable(worse) and ease[worse] > ease[better]:
        return ", which will be easier to play later"
    return ""


def example_words(example: Example) -> str:
    position, view = example.position, example.position.view()
    hand = listing(map(_card_words, view.hand)) if len(view.hand) <= MOST_LISTED else counted(len(view.hand), "card")
    facts = [f"you hold {hand}", f"the salad shows {_card_words(view.top)}"]
    if view.direction != "more":
        facts.append(f"play is for {view.direction}")
    if view.order:
        facts.append(f"the order is to {view.order}")
    if view.salted:
        facts.append("you are salted")
    if any(card.effect("swap hands") for card in view.hand):
        facts += [f"seat {seat} holds {size}" for seat, size in enumerate(view.hand_sizes, 1) if seat != view.seat]
    elif example.step.startswith("ambush") or any(card.effects for card in view.hand):
        facts.append(f"the next player has {counted(view.hand_sizes[view.next_seat - 1], 'card')}")
    better, worse = (_move_words(position.describe(code)) for code in (example.better, example.worse))
    if _plays_chef(example.worse) and not _plays_chef(example.better):
        worse = "play the chef"
    if _plays_chef(example.better) and not _plays_chef(example.worse):
        better = "play the chef"
    for opening in ("play ", "have the chef "):
        if better.startswith(opening):
            worse = worse.removeprefix(opening)
    choice = f"{better[0].upper()}{better[1:]} rather than {worse}{_reason(example)}"
    return f"{', '.join(facts[:-1])}, and {facts[-1]}. {choice}."
