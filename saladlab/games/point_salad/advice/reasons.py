"""What a move does, in words."""

from saladlab.bots.advice.reasons import Drawback
from saladlab.engine.position import Position
from saladlab.games.point_salad.advice.effects import Does, Effect, effects
from saladlab.words import counted, listing

PHRASES = {
    Does.SCORES: "scores {points} now",
    Does.COMPLETES_SETS: "completes {sets}",
    Does.WINS_RACE: "wins {cards}",
    Does.GETS_WILDS: "gets {wilds} to name",
    Does.CHANGES_RIVAL: "gives seat {rival} {points}{on_cards}",
    Does.KEEPS_FROM_RIVAL: "keeps {cards}{vegetables} from seat {rival}",
    Does.KEEPS_MORE_FROM_RIVAL: "leaves seat {rival} short of {vegetables}",
    Does.BUILDS: "builds towards {cards}",
    Does.GROWS: "gains from more {either}",
    Does.BUILDS_FOR_OFFER: "builds towards {cards}, which is still on offer",
    Does.PROTECTS: "protects the lead in {cards}",
    Does.STOCKS_UP: "stocks up on {vegetables} for later point cards",
    Does.WAITS: "adds no vegetable, and leaves the market as it is",
    Does.HOLDS_POINTS: "keeps every point card, worth {points} now",
    Does.HOLDS_CARDS: "keeps every point card to build on",
    Does.LAST_TURN: "uses the last turn of the round, with nothing left to build",
    Does.LEAVES_RIVAL: "leaves seat {rival} a move worth {points}",
}
FOR_A_LOSS = {
    Does.SCORES: "costs {points} now",
    Does.WINS_RACE: "gives up {cards}",
    Does.CHANGES_RIVAL: "costs seat {rival} {points}{on_cards}",
}


def reasons(position: Position, code: int) -> list[str]:
    return [Drawback(_phrase(each)) if each.is_drawback else _phrase(each) for each in effects(position, code)]


def _phrase(effect: Effect) -> str:
    cards = listing(f'"{card.label}"' for card in effect.cards) if effect.cards else ""
    phrase = (PHRASES | FOR_A_LOSS if effect.amount < 0 else PHRASES)[effect.does]
    return phrase.format(
        points=counted(abs(effect.amount), "point"),
        sets=counted(effect.amount, "set"),
        wilds=counted(effect.amount, "wild card"),
        rival=effect.rival,
        cards=cards,
        on_cards=f" on {cards}" if cards else "",
        vegetables=listing(effect.vegetables) if effect.vegetables else "",
        either=listing(effect.vegetables, "or") if effect.vegetables else "",
    )
