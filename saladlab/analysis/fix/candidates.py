"""The candidates of `fix` and their race: every rule alone, then at finer settings, then together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.objective import CheapestRemedy, RankKey, kind_of, kinds_in_turn, menu_slot
from saladlab.analysis.search.racing import race, sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, spread

FINALISTS = 6
LIKELY_MIXES = 40  # of each size
EXTENDED_PAIRS = 15  # that are tried with a third change
REFINEMENTS = 2  # of a rule's setting, each from all the games before it
SEARCH_STEPS = 9  # about as many as take their whole time


@dataclass(frozen=True)
class RemedySearch:
    """The search for remedies at one player count."""

    objective: CheapestRemedy
    rules: Sequence[AdjustableRule]
    final_games: int

    def shortlists(self) -> Iterator[list[Candidate]]:
        """Each race's finalists that may be on target, in turn. Failing any, the nearest if it surely helps.

        Bots that do not race may fail them all, so each further list is from a race among the kinds that have yet to
        reach a final.
        """
        objective, entrants = self.objective, self._entrants()
        finalists: list[Candidate] = []
        found_near = False
        while entrants:
            final = race(objective, entrants, FINALISTS, self.final_games, self._newcomers)
            needed = list(filter(self._needs_each_change, final))
            finalists += needed
            if near := self._near(needed):
                found_near = True
                yield self._cheapest_first(near)
            rest = [each for each in entrants if each not in final and kind_of(each) not in map(kind_of, needed)]
            entrants = self._near(rest) if objective.needs_every_line_up and rest != entrants else []
        if not found_near:
            yield objective.nearest(finalists)

    def refined(self, finalist: Candidate) -> list[Candidate]:
        """The finalist, after any other numbers by seat that should suit all the line-ups better."""
        objective, rule = self.objective, self._rule_to_fit(finalist)
        if not rule:
            return [finalist]
        fitted: list[Candidate] = []
        followed: list[Candidate] = []
        for _ in range(REFINEMENTS):
            leader = [each for each in (*fitted, finalist) if each not in followed][:1]
            followed += leader
            objective.play_within(objective.step_seconds, objective.board.line_ups, leader, self.final_games)
            fitted = self._finer(rule)
        fitted = objective.play(fitted, sample_sizes(self.final_games)[-2])
        return objective.board.distinct([*fitted[:1], *self._near(fitted), finalist], objective.players)

    def _rule_to_fit(self, candidate: Candidate) -> AdjustableRule | None:
        """Its only rule, if that has numbers by seat which must suit every line-up."""
        fittable = self.rules if self.objective.needs_every_line_up and len(candidate) == 1 else ()
        return next((rule for rule in fittable if rule.is_by_seat and rule.rule.name == candidate[0].rule), None)

    def _cheapest_first(self, finalists: Sequence[Candidate]) -> list[Candidate]:
        """Price orders the slots, since only fresh games can tell what works. Within a slot, misses count too."""
        by_penalty = sorted(finalists, key=lambda each: self.objective.rank_key(each).penalty)
        slots = sorted(grouped(by_penalty, menu_slot).values(), key=lambda alike: self.objective.price(alike[0]))
        return [each for alike in slots for each in alike]

    def _near(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        playable = filter(self.objective.is_playable, candidates)
        return [each for each in playable if not self.objective.rank_key(each).is_far]

    def _entrants(self) -> list[Candidate]:
        objective = self.objective
        few, some, many, _ = sample_sizes(self.final_games)
        objective.play_present(self.final_games)
        first = [(change,) for rule in self.rules for change in rule.first_changes(objective.players)]
        singles = self._screen(first, many)
        for _ in range(REFINEMENTS):
            finer = self._screen([single for rule in self.rules for single in self._finer(rule)], some)
            singles = objective.board.distinct([*singles, *finer], objective.players)
        mixes = self._screen(self._likely_pairs(singles, few), few)
        if objective.most_changes > 2:
            forecasts = objective.forecasts(objective.ranked(mixes)[:EXTENDED_PAIRS], singles)
            mixes += self._screen(self._likeliest(dict(forecasts), singles), few)
        return [*singles, *mixes]

    def _screen(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        """Play the candidates with the scenario's line-up alone, and return those that can be played."""
        board = self.objective.board
        distinct = board.distinct(candidates, self.objective.players)
        return self.objective.play_within(self.objective.step_seconds, board.line_ups[:1], distinct, games)

    def _finer(self, rule: AdjustableRule) -> list[Candidate]:
        """More settings of a rule that has too many to try them all: fitted by seat, or around the best so far."""
        objective, players = self.objective, self.objective.players
        alone = [each for each in objective.board.candidates(players) if len(each) == 1]
        tried = [each for each in alone if each[0].rule == rule.rule.name and objective.is_playable(each)]
        values: Sequence[object] = []
        if rule.is_by_seat:
            fitted = objective.fit_by_seat(rule, tried, rule.rule.search, rule.level(PRESENT_RULES, players))
            values = [numbers for numbers in fitted if len(set(numbers)) > 1]
        elif tried and rule.is_wide:
            best = rule.value(objective.best_setting(tried), players)
            numbers = [rule.value(single, players) for single in tried]
            below = max((number for number in numbers if number < best), default=best)
            above = min((number for number in numbers if number > best), default=best)
            values = spread(below, above)
        return [candidate for value in values if (candidate := rule.set_to(value, players))]

    def _likely_pairs(self, singles: Sequence[Candidate], games: int) -> list[Candidate]:
        """The pairs with the best forecasts. Effects may not add up, so each two rules' best pair is also played."""
        keys = dict(self.objective.forecasts(singles, singles))
        by_rules = grouped(keys, lambda pair: frozenset(change.rule for change in pair))
        for pair in self._screen([min(pairs, key=keys.__getitem__) for pairs in by_rules.values()], games):
            keys[pair] = RankKey._make(map(min, keys[pair], self.objective.rank_key(pair)))  # the better of each
        return self._likeliest(keys, singles)

    def _likeliest(self, keys: Mapping[Candidate, RankKey], singles: Sequence[Candidate]) -> list[Candidate]:
        """The best of these mixes, without those that a single change would beat."""
        keys = {**keys, **{single: self.objective.rank_key(single) for single in singles}}
        return [candidate for candidate in kinds_in_turn(keys) if len(candidate) > 1][:LIKELY_MIXES]

    def _newcomers(self, survivors: Sequence[Candidate]) -> list[Candidate]:
        """The survivors' parts that may work by themselves, and their numbers by seat fitted to the games so far."""
        parts = [part for each in survivors for part in _parts(each) if self.objective.may_suffice(each, part)]
        fittable = list(map(self._rule_to_fit, survivors))
        return parts + [fitted for rule in self.rules if rule in fittable for fitted in self._finer(rule)[:1]]

    def _needs_each_change(self, candidate: Candidate) -> bool:
        """Whether it is clearly nearer the target, or cheaper, than it would be without any one of its changes."""
        objective = self.objective
        parts = filter(objective.is_playable, _parts(candidate))
        price = objective.price(candidate)
        return all(objective.is_nearer(candidate, part) or objective.price(part) > price for part in parts)


def _parts(candidate: Candidate) -> list[Candidate]:
    """What is left without each change in turn. A single change has no parts."""
    return list(filter(None, combinations(candidate, len(candidate) - 1)))
