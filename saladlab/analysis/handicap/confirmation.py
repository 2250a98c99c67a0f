"""One table from start to end: judge it without a handicap, race each kind, and confirm the winners on fresh deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.handicap.kinds import handicap_kinds
from saladlab.analysis.handicap.measure import Balance, RotatingScoreboard
from saladlab.analysis.handicap.players import Company
from saladlab.analysis.handicap.results import DOWN, NO_HANDICAP, UP, Handicap, TableHandicaps
from saladlab.analysis.handicap.search import EvenGame
from saladlab.analysis.measures.rotations import FEWEST_DEALS
from saladlab.analysis.search.confirmation import confirm
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, in_words
from saladlab.errors import InputError
from saladlab.runs.jobs import Job
from saladlab.stats.fairness import EVEN

FIRST_STAGE_GAMES = 8000  # with two players
CONFIRMING_SECONDS = 12  # nominal, for one handicap


@dataclass(frozen=True)
class FreshDeals:
    board: RotatingScoreboard
    claims: int  # how many handicaps the whole answer may report

    def balance(self, candidate: Candidate, in_stages: bool = True) -> Balance | None:
        """None if it cannot be played."""
        board = self.board
        deals = max(math.ceil(FIRST_STAGE_GAMES * (board.players - 1) / len(board.seatings)), FEWEST_DEALS)

        def unsettled(result: CandidateResult) -> list[Job]:
            return [job for job in result.jobs if in_stages and not Balance.of(job, self.claims).is_settled]

        confirm(board, candidate, board.players, unsettled, CONFIRMING_SECONDS, first_stage=deals)
        is_played = board.has_played(candidate, board.players)
        return Balance.of(board.job_of(candidate), self.claims) if is_played else None


def find_handicaps(search: RotatingScoreboard, fresh: FreshDeals, rules: Sequence[AdjustableRule]) -> TableHandicaps:
    before = fresh.balance(PRESENT_RULES)
    if not before or math.isnan(before.gap):
        raise InputError(f"no game with {search.players} players was finished, so nobody wins. Try `saladlab length`.")
    # Among equals, the last listed counts as the weakest.
    names = dict.fromkeys(bot.name for bot in reversed(search.line_ups[0]))
    company = Company(search.line_ups[0], tuple(sorted(names, key=lambda name: before.shares[name].value)))

    def row(candidate: Candidate, typed: str, balance: Balance, step: str | None = None) -> Handicap:
        return Handicap(
            players=company.players,
            step=step,
            words=in_words(candidate) if candidate else NO_HANDICAP,
            rules=typed,
            bots=",".join(bot.name for bot in company.bots),
            win_share=balance.shares[company.levels[0]],
            before=before.shares[company.levels[0]].value,
            gap=balance.gap,
            grade=balance.grade,
            games=balance.games,
            balance=balance,
        )

    without = row(PRESENT_RULES, "", before)
    if before.grade == EVEN or not before.least_gap:
        return TableHandicaps(company, without, [without])
    found = []
    for objective in (EvenGame(search, kind) for kind in handicap_kinds(rules, company)):
        if (best := objective.best()) and (balance := fresh.balance(best)):
            found.append((row(best, objective.kind.as_typed(best), balance), objective, best))
    found.sort(key=lambda each: each[0].gap)
    offers = [offer for offer, _, _ in found]
    if not offers or offers[0].gap >= without.gap:
        return TableHandicaps(company, without, [without, *offers], is_needed=True)
    _, objective, best = found[0]
    steps = [
        row(candidate, objective.kind.as_typed(candidate), balance, step)
        for step, candidate in zip((DOWN, UP), objective.steps(best), strict=True)
        if candidate != best and (balance := fresh.balance(candidate, in_stages=False))
    ]
    return TableHandicaps(company, without, [each for each in offers if each.gap < without.gap], steps, is_needed=True)
