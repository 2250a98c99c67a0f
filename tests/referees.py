"""Both games again in plain Python, straight from the rules, to hold the engine to account."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
from scoring_referee import condition_score

from saladlab.engine.contract import make_move
from saladlab.games.greek_salad.io.view import hand_indices
from saladlab.games.greek_salad.setup import cards_in_play as greek_cards
from saladlab.games.point_salad.cards.in_play import cards_in_play as point_cards


def shares(ranks):
    """The highest share the win."""
    return [Fraction(rank == max(ranks), ranks.count(max(ranks))) for rank in ranks]


def check_rounds(log, column, results, wins):
    for number, (result, win) in enumerate(zip(results, wins, strict=True), 1):
        assert log["seats"][f"round_{column}_{number}"].tolist() == result
        assert log["seats"][f"round_win_{number}"].tolist() == list(map(float, win))


class PointSaladReferee:
    """Follows a table move by move. Only the shuffle is taken from the engine."""

    def __init__(self, table):
        self.table, self.rules, self.players = table, table.match.rules, table.match.players
        self.cards = point_cards(self.rules, table.match.deck)
        self.banked = list(self.rules.seat_bonus or [0] * self.players)
        self.kinds = [kind for kind in table.match.deck.kinds if kind != self.rules.wild]
        self.movers = []
        self.dealt_before = set()

    def cards_to_keep(self):
        counts = Counter(card.vegetable for card in self.cards)
        others = [counts[kind] for kind in self.kinds]
        keep = self.rules.cards_per_vegetable or min(3 * self.players, *others)
        share = Fraction(keep * len(others), sum(others))
        wilds = int(counts[self.rules.wild] * share + Fraction(1, 2))
        return +Counter(dict.fromkeys(self.kinds, keep) | {self.rules.wild: wilds})

    def deal(self):
        state, rules, keep = self.table.state, self.rules, self.cards_to_keep()
        stock = state.stock[: keep.total()].tolist()
        assert Counter(self.cards[card].vegetable for card in stock) == keep
        if keep - Counter(card.vegetable for index, card in enumerate(self.cards) if index not in self.dealt_before):
            self.dealt_before = set()
        assert not set(stock) & self.dealt_before
        self.dealt_before |= set(stock)
        self.hands = [[stock.pop() for _ in range(size)] for size in rules.seat_values("starting_cards", self.players)]
        self.vegetables = [Counter(dict.fromkeys(self.kinds, 0)) for _ in range(self.players)]
        self.unnamed = [0] * self.players
        for seat, size in enumerate(rules.seat_values("starting_vegetables", self.players)):
            for _ in range(size):
                self.gain(seat, stock.pop())
        sizes = [len(stock[pile :: rules.piles]) for pile in range(rules.piles)]
        self.piles = [[stock.pop(0) for _ in range(size)] for size in sizes]
        self.market = {}
        self.refill()

    def split_into(self, pile):
        largest = max(self.piles, key=len)
        if not pile and self.rules.empty_pile == "split" and len(largest) >= 2:
            half = len(largest) // 2
            pile[:], largest[:] = largest[half:], largest[:half]

    def refill(self):
        for column, pile in enumerate(self.piles, 1):
            for row in range(1, self.rules.market_rows + 1):
                if (column, row) not in self.market:
                    self.split_into(pile)
                    if pile:
                        self.market[column, row] = pile.pop(0)
                    elif self.rules.empty_pile == "bottom" and any(self.piles):
                        self.market[column, row] = max(self.piles, key=len).pop()
        for pile in self.piles:
            self.split_into(pile)

    def scores(self):
        families = [[self.cards[card].family for card in hand] for hand in self.hands]
        totals = list(self.banked)
        for seat, hand in enumerate(self.hands):
            for card in hand:
                condition = self.cards[card].condition
                totals[seat] += condition_score(condition, seat, self.vegetables, families, self.rules)
        return totals

    def choose(self, seat, legal, key):
        assert self.table.state.seat == seat
        assert Counter(key(self.table.describe(move)) for move in self.table.legal_moves()) == Counter(legal)
        move = self.table.bot_move()
        described = self.table.describe(move)
        self.table.play(move)
        return described

    def gain(self, seat, card):
        if self.cards[card].vegetable == self.rules.wild:
            self.unnamed[seat] += 1
        else:
            self.vegetables[seat][self.cards[card].vegetable] += 1

    def name_wilds(self, seat):
        while self.unnamed[seat]:
            assert [player.unnamed for player in self.table.view().players] == self.unnamed
            self.vegetables[seat].update(self.choose(seat, self.kinds, lambda move: move.vegetables[0]).vegetables)
            self.unnamed[seat] -= 1

    def flip(self, seat):
        hand = self.hands[seat]
        for _ in range(min(len(hand), {"off": 0, "once": 1, "any": len(hand)}[self.rules.flip])):
            flipped = self.choose(seat, [None, *(self.cards[card] for card in hand)], lambda move: move.card).card
            if not flipped:
                return
            card = next(card for card in hand if self.cards[card] == flipped)
            hand.remove(card)
            self.gain(seat, card)
            self.name_wilds(seat)

    def turn(self, seat):
        view, rules = self.table.view(), self.rules
        assert view.offers == tuple(self.cards[pile[0]] if pile else None for pile in self.piles)
        assert view.pile_sizes == tuple(map(len, self.piles))
        assert [player.score for player in view.players] == self.scores()
        assert [player.vegetables for player in view.players] == list(map(dict, self.vegetables))
        most = min(rules.take if self.movers else rules.first_take or rules.take, len(self.market))
        sizes = [size for size in range(1, most + 1) if size == most or rules.take_fewer]
        legal = [slots for size in sizes for slots in combinations(sorted(self.market), size)]
        hand = self.hands[seat]
        if not legal or rules.hand_limit is None or len(hand) < rules.hand_limit:
            legal += [number for number, pile in enumerate(self.piles, 1) if pile]
        move = self.choose(seat, legal, lambda move: move.pile or move.slots)
        if move.pile:
            hand.append(self.piles[move.pile - 1].pop(0))
        for slot in move.slots:
            self.gain(seat, self.market.pop(slot))
        self.refill()
        self.name_wilds(seat)
        self.flip(seat)
        self.movers.append(seat)
        return self.scores()[seat]

    def cards_left(self):
        return len(self.market) + sum(map(len, self.piles))

    def tie_ranks(self, order):
        rank = {
            "last-mover": lambda seat: -self.movers[::-1].index(seat),
            "later-seat": order.index,
            "most-vegetables": lambda seat: sum(self.vegetables[seat].values()),
            "shared": lambda seat: 0,
        }[self.rules.tie_break]
        return [rank(seat) for seat in range(self.players)]

    def follow(self):
        rules, turn_scores, points, wins = self.rules, [], [], []
        scores = [0] * self.players
        for number in range(rules.rounds):
            self.deal()
            order = lap = [(number + place) % self.players for place in range(self.players)]
            while self.cards_left() >= (rules.take * self.players if rules.equal_turns else 1):
                turn_scores += [self.turn(seat) for seat in lap if self.cards_left()]
                lap = {"clockwise": lap, "snake": lap[::-1], "rotating": [*lap[1:], lap[0]]}[rules.turn_order]
            points.append([now - before for now, before in zip(self.scores(), scores, strict=True)])
            wins.append(shares(list(zip(points[-1], self.tie_ranks(order), strict=True))))
            self.banked = scores = self.scores()
        won = [sum(each) if rules.rounds_won_by == "most-wins" else 0 for each in zip(*wins, strict=True)]
        results = list(zip(won, scores, self.tie_ranks(order), strict=True))
        log = self.table.logged()
        assert not self.table.playing
        assert log["seats"]["score"].tolist() == scores
        assert log["seats"]["win"].tolist() == list(map(float, shares(results)))
        check_rounds(log, "score", points, wins)
        assert log["turns"]["score"].tolist() == turn_scores
        assert log["cards"]["points"].sum() == sum(scores) - sum(rules.seat_bonus)


class GreekSaladReferee:
    """Follows a table move by move. Only the results of shuffles are taken from the engine."""

    def __init__(self, table):
        self.table, self.rules, self.players = table, table.match.rules, table.match.players
        self.cards = greek_cards(self.rules, table.match.deck)

    def deal(self):
        self.hands = [self.engine_hand(self.table.state, seat) for seat in range(self.players)]
        self.salad, self.specials = [self.cards[self.table.state.top]], []
        self.draw_pile = list(self.cards)
        for card in [*self.salad, *sum(self.hands, [])]:
            self.draw_pile.remove(card)
        self.fewer = self.salted = False
        self.order, self.ordered_on, self.salts = None, 0, 0
        self.way, self.skipped, self.again, self.last_cards = 1, set(), False, {}
        assert tuple(map(len, self.hands)) == self.rules.seat_values("hand_size", self.players)
        assert self.salad[0].kind == "vegetable"

    def engine_hand(self, state, seat):
        return [self.cards[card] for card in hand_indices(state, seat)]

    def fits(self, card):
        top, rules = self.salad[-1], self.rules
        names = [name for name, _ in card.amounts if top.amount(name) or rules.new_ingredients]
        if self.order:
            verb, name = self.order.split(" ", 1)
            if bool(card.amount(name)) != (verb == "demand"):
                return False
            if verb == "demand" and rules.chef_strict and top.amount(name):
                names = [name]
        return any((card.amount(name) - top.amount(name)) * (-1 if self.fewer else 1) >= rules.step for name in names)

    def plays(self, hand, cards):
        kinds = {card.kind for card in cards if len(hand) > 1 or self.rules.special_finish}
        if self.salted:
            return ["salt"] * ("salt" in kinds and self.rules.salt_chain)
        orders = [f"{verb} {name}" for name in self.table.match.deck.kinds for verb in ("demand", "ban")]
        vegetables = [card for card in cards if card.kind == "vegetable" and self.fits(card)]
        rivals = [seat + 1 for seat in range(self.players) if seat != self.seat]
        own = {
            (card, rival)
            for card in cards
            if card.kind == "special" and "special" in kinds
            for rival in (rivals if "swap hands" in dict(card.effects) else [None])
        }
        return [*vegetables, *(kinds & {"salt", "bowl"}), *orders * ("chef" in kinds), *own]

    def reshuffled(self):
        return {"both": [self.salad, self.specials], "vegetables": [self.salad], "none": []}[self.rules.reshuffle]

    def can_draw(self):
        return bool(self.draw_pile) or any(len(pile) > 1 for pile in self.reshuffled())

    def draw(self, hand, count, until_playable=False):
        engine_cards = [self.cards[card] for card in self.moved.just_drawn[: self.moved.drawn]]
        drawn = self.take(engine_cards, hand, count, until_playable)
        assert drawn == engine_cards
        return drawn

    def take(self, engine_cards, hand, count, until_playable=False):
        drawn = []
        while self.can_draw() and (
            len(drawn) < count or (until_playable and (len(drawn) % count or not self.plays(hand, hand)))
        ):
            for pile in [] if self.draw_pile else self.reshuffled():
                self.draw_pile += pile[:-1]
                del pile[:-1]
            drawn.append(engine_cards[len(drawn)])
            self.draw_pile.remove(drawn[-1])
            hand.append(drawn[-1])
        return drawn

    def choose(self, legal):
        """Also keeps the engine's state just after the move, since the next deal may follow at once."""

        def key(code):
            move = self.table.describe(code)
            return (move.card, move.rival) if move.action == "special" else move.card or move.order or move.action

        assert Counter(map(key, self.table.legal_moves())) == Counter(legal)
        code = self.table.bot_move()
        self.moved = self.table.states.copy()[0]
        with np.errstate(over="ignore"):
            make_move(self.moved, self.table.match.setup[0], code)
        move = self.table.describe(code)
        self.table.play(code)
        return move

    def after(self, places=1):
        return (self.seat + places * self.way) % self.players

    def carry_out(self, move):
        handed = [self.cards[card] for card in self.moved.just_drawn[self.moved.drawn :][: self.moved.handed]]
        for name, amount in move.card.effects:
            if name == "skip":
                self.skipped.add(self.after())
            elif name == "reverse":
                self.way *= 1 if self.last_cards else -1
            elif name == "play again":
                self.again = bool(self.hands[self.seat]) and not self.last_cards
            elif name == "swap hands":
                mine, theirs = self.hands[self.seat], self.hands[move.rival - 1]
                if mine and theirs:
                    self.hands[self.seat], self.hands[move.rival - 1] = theirs, mine
            else:
                for places in {"next draws": [1], "others draw": range(1, self.players)}[name]:
                    if hand := self.hands[self.after(places)]:
                        del handed[: len(self.take(handed, hand, amount))]
        assert not handed

    def play_card(self, hand, move, turn):
        if move.action == "special":
            hand.remove(move.card)
            self.specials.append(move.card)
            self.order = None
            self.carry_out(move)
        elif move.card:
            hand.remove(move.card)
            self.salad.append(move.card)
            self.order = None if self.rules.chef_lasts == "one-card" else self.order
        elif move.action in ("salt", "bowl", "chef"):
            self.specials.append(self.cards[self.moved.played])
            assert self.specials[-1].kind == move.action
            hand.remove(self.specials[-1])
            self.salts = self.salts + 1 if self.salted else 1
            self.salted, self.order, self.ordered_on = move.action == "salt", move.order, turn
            self.fewer ^= move.action == "bowl"

    def turn(self, turn, hand):
        rules, legal = self.rules, self.plays(hand, hand)
        if self.seat in self.skipped:
            self.skipped.remove(self.seat)
            legal, self.salted = ["skipped"], False
        elif self.salted:
            legal.append("mix")
        elif self.can_draw() and (not legal or rules.draw == "free"):
            legal.append("draw")
        move = self.choose(legal or ["pass"])
        if move.action == "mix":
            self.salad.append(self.salad.pop(self.salad.index(self.cards[self.moved.top])))
            self.salted = False
            self.draw(hand, rules.salt_penalty * (self.salts if rules.salt_stacks else 1))
        elif move.action == "draw":
            drawn = self.draw(hand, rules.draw_count, rules.draw == "until-playable")
            if rules.play_after_draw and (follow_ups := self.plays(hand, drawn)):
                move = self.choose([*follow_ups, "keep"])
        self.play_card(hand, move, turn)
        if rules.chef_lasts == "one-round" and turn >= self.ordered_on + self.players:
            self.order = None
        return move.action

    def play_round(self, first_seat):
        """Its outcome, and each seat's share of the win."""
        self.deal()
        rules, actions, last_cards, self.seat = self.rules, [], self.last_cards, first_seat
        while self.seat != first_seat if last_cards else len(actions) < rules.max_turns:
            seat = self.seat
            assert self.table.state.seat == seat
            actions.append(self.turn(len(actions), self.hands[seat]))
            state = self.moved
            for each, hand in enumerate(self.hands):
                assert Counter(self.engine_hand(state, each)) == Counter(hand)
            assert Counter(self.cards[card] for card in state.draw_pile[: state.draw_size]) == Counter(self.draw_pile)
            if actions[-self.players :] == ["pass"] * self.players:
                return "stalemate", [0] * self.players
            if not self.hands[seat]:
                counts = actions[-1] == "vegetable" and rules.tie_break == "biggest-card"
                last_cards[seat] = sum(dict(self.salad[-1].amounts).values()) if counts else 0
                if not rules.equal_turns:
                    break
            self.seat, self.again = seat if self.again else self.after(), False
        if not last_cards:
            return "capped", [0] * self.players
        return "won", shares([last_cards.get(seat, -1) for seat in range(self.players)])

    def follow(self):
        cards, wins = [], []
        for number in range(self.rules.rounds):
            outcome, win = self.play_round(number % self.players)
            wins.append(win)
            cards.append(list(map(len, self.hands)))
        left, won = ([sum(each) for each in zip(*rounds, strict=True)] for rounds in (cards, wins))
        if self.rules.rounds > 1:
            ranks = [(rounds, -count) for rounds, count in zip(won, left, strict=True)]
            outcome = "won"
            win = shares(ranks if self.rules.rounds_won_by == "most-wins" else [rank[::-1] for rank in ranks])
        log = self.table.logged()
        assert not self.table.playing
        assert self.table.match.labels["outcome"][log["games"]["outcome"][0]] == (
            "shared" if 0 < max(win) < 1 else outcome
        )
        assert log["games"]["unfinished_rounds"][0] == sum(not any(each) for each in wins)
        assert log["seats"]["win"].tolist() == list(map(float, win))
        assert log["seats"]["cards_left"].tolist() == left
        check_rounds(log, "cards_left", cards, wins)


def referee(table):
    """Play a dealt table to its end, checking every legal move, card and score."""
    referees = {"point-salad": PointSaladReferee, "greek-salad": GreekSaladReferee}
    referees[table.match.game.name](table).follow()
