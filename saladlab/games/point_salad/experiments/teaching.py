"""What Point Salad's costly habits teach, and its example positions in words."""

from collections import Counter
from collections.abc import Collection

from saladlab.bots.experiments.experimenter import Example, Lesson
from saladlab.bots.experiments.records import PHASE_STEPS
from saladlab.engine.jit import unpacked
from saladlab.engine.position import Position
from saladlab.games.point_salad.advice.preview import Preview
from saladlab.games.point_salad.bots.planner import next_rival
from saladlab.games.point_salad.experiments.gifts import cards_gone
from saladlab.games.point_salad.io.view import Move
from saladlab.games.point_salad.rules.state import VEGETABLES
from saladlab.words import counted, listing

MOST_LISTED = 2  # point cards of a hand
AMOUNTS = {1: "one", 2: "two", 3: "three"}
TIMES = ("early in the game", "in mid-game", "late in the game")
DENY, LEAVE, GRAB, NO_LATE_CARDS = "take=best-for-next", "take=unwanted", "take=best-now", "take=no-late-cards"
FLIP = "Flip a point card when its vegetable is worth more to you"
LESSONS = {
    NO_LATE_CARDS: Lesson("Keep looking at point cards to the very end", "taking none in the last third"),
    GRAB: Lesson("Look past what scores at once", "always taking the vegetables that score most now"),
    DENY: Lesson("Pick vegetables for your own cards first", "always taking those that the next player wants most"),
    LEAVE: Lesson("Take what the next player needs when it costs you little", "always leaving it for them"),
    "flip=never": Lesson(FLIP, "never flipping"),
    "flip=late": Lesson(FLIP, "flipping only in the last third"),
    "flip=losers": Lesson("Give a losing card time to come good", "flipping each as soon as it scores below zero"),
}
OPENING_ADVICE = {"point-cards": "Mix some vegetables into your opening", "vegetables": "Get a point card early"}


def _numbered(steps: Collection[str], option: str) -> dict[str, tuple[int, str]]:
    """(3, 'point-cards') for limit=3-point-cards."""
    values = {step: step.partition("=")[2].partition("-") for step in steps if step.startswith(f"{option}=")}
    return {step: (int(number), what) for step, (number, _, what) in values.items()}


def _how_many(limits: list[int], quotas: list[int]) -> str:
    """From the limits and the quotas that are costly."""
    if not quotas:
        return f"Be ready to take more than {counted(max(limits, default=0), 'point card')}"
    if not limits:
        return f"Don't force yourself to take {counted(min(quotas), 'point card')}"
    if higher := [quota for quota in quotas if quota > max(limits)]:
        return f"Take {max(limits)} to {min(higher)} point cards, as good ones turn up"
    return "Let the cards on offer decide how many point cards you take"


def lessons(costly: Collection[str]) -> dict[str, Lesson]:
    found = {step: LESSONS[step] for step in costly if step in LESSONS}
    limits, quotas = _numbered(costly, "limit"), _numbered(costly, "spread")
    how_many = _how_many([cards for cards, _ in limits.values()], [cards for cards, _ in quotas.values()])
    found |= {step: Lesson(how_many, f"stopping at {cards}") for step, (cards, _) in limits.items()}
    found |= {step: Lesson(how_many, f"insisting on {cards}") for step, (cards, _) in quotas.items()}
    for step, (turns, what) in _numbered(costly, "open").items():
        found[step] = Lesson(OPENING_ADVICE[what], f"taking only {what.replace('-', ' ')} for {counted(turns, 'turn')}")
    return found


def _gain(position: Position, code: int) -> int:
    """What a move adds to the mover's score at once."""
    return int(position.after(code).view().players[position.seat - 1].score - position.view().me.score)


def _denial(position: Position, code: int) -> int:
    """The points that a move keeps from the next player's best take, allowing for what stays and the known refill."""
    preview = Preview(position)
    return preview.kept_from(int(next_rival(unpacked(position.state), preview.setup)), preview.on_show_after(code))


def is_easy_to_follow(example: Example) -> bool:
    position, better, worse = example.position, example.better, example.worse
    is_about_number = example.step.startswith(("limit", "spread", NO_LATE_CARDS))
    if len(position.view().me.cards) > MOST_LISTED and not is_about_number:
        return False
    if example.step.endswith("-vegetables") and position.view().me.cards:
        return False
    if example.step in (DENY, LEAVE, GRAB) and min(better, worse) < VEGETABLES:
        return False
    if example.step == LEAVE:
        return _denial(position, better) > _denial(position, worse)
    return example.step == GRAB or _gain(position, better) > _gain(position, worse)


def _move_words(move: Move) -> str:
    if move.card:
        return f"{'take' if move.action == 'point' else 'flip'} “{move.card.label}”"
    if move.action != "vegetables":
        return str(move)
    amounts = Counter(move.vegetables)
    return "take " + listing(f"{AMOUNTS.get(count, count)} {name}" for name, count in amounts.items())


def _scene(position: Position) -> str:
    cards = position.view().me.cards
    held = listing(f"“{card.label}”" for card in cards) if cards else "no point card"
    if len(cards) > MOST_LISTED:
        held = counted(len(cards), "point card")
    third = cards_gone(unpacked(position.state), unpacked(position.config.setup[0])) // PHASE_STEPS
    return f"{TIMES[min(third, len(TIMES) - 1)]} you hold {held}"


def example_words(example: Example) -> str:
    position, codes = example.position, (example.better, example.worse)
    better, worse = (_move_words(position.describe(code)) for code in codes)
    if better.startswith("take "):
        worse = worse.removeprefix("take ")
    gains = [f"{counted(_gain(position, example.better), 'point')} now", str(_gain(position, example.worse))]
    denials = [_denial(position, code) for code in codes]
    if example.step in (DENY, LEAVE) and max(denials) > max(min(denials), 0):
        gains[denials.index(max(denials))] += f", and {max(denials)} kept from the next player"
    return f"{_scene(position)}. {better[0].upper()}{better[1:]} ({gains[0]}) rather than {worse} ({gains[1]})."
