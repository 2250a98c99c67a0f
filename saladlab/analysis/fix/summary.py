"""The default answer of `fix`: the first choice to read out, its price, and the next best remedies."""

from collections.abc import Sequence

from saladlab.analysis.fix.charts import brief_charts
from saladlab.analysis.fix.prices import price_sentences
from saladlab.analysis.fix.results import Menu, Offer
from saladlab.analysis.search.summary import read_out, remedy_verb
from saladlab.analysis.wording.speech import table_sizes, where
from saladlab.analysis.wording.summary import Point, Summary

MOST_OTHERS = 2


def menu_summary(menu: Menu) -> Summary:
    advice = menu.advice
    chosen = [offer for offer in menu.first_choices if offer.seems_to_work]
    step, command = advice.next_step()
    return Summary(
        points=advice.points(),
        items=advice.items(),
        background=[_other_remedy(menu, offers) for offers in other_remedies(menu)],
        background_heading="Or else",
        price=price_sentences(chosen, menu.scenario.game.standing) if chosen else "",
        certainty=advice.certainty(),
        next_step=step,
        next_command=command,
        charts=brief_charts(menu),
        bots=menu.bots,
    )


def other_remedies(menu: Menu) -> list[list[Offer]]:
    """The offers of the best few that seem to work, at the counts where they are not the first choice."""
    others = [[offer for offer in offers if offer.rank > 1 and offer.seems_to_work] for offers in menu.remedies]
    return sorted(filter(None, others), key=len, reverse=True)[:MOST_OTHERS]


def _other_remedy(menu: Menu, offers: Sequence[Offer]) -> Point:
    first = offers[0]
    alike = [offer for offer in offers if offer.words == first.words]
    does = remedy_verb(offer.grade for offer in offers)
    counts = where((offer.players for offer in alike), (present.players for present in menu.present))
    claim = f"{read_out(first.candidate)} {does} the seats{counts}"
    if others := [offer.players for offer in offers if offer not in alike]:
        claim += f", and so do other numbers with {table_sizes(others)}"
    return Point(f"{claim}.", [price_sentences(offers, menu.scenario.game.standing)])
