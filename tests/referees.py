"""Both games again in plain Python, straight from the rules, to hold the engine to account."""

from collections import Counter
from itertools import combinations

from scoring_referee import condition_score

from saladlab.games.greek_salad.io.view import hand_indices
from saladlab.games.greek_salad.setup import cards_in_play as greek_cards
from saladlab.games.point_salad.cards.in_play import cards_in_play as point_cards


class PointSaladReferee:
    """Follows a table move by move. Only the shuffle is taken from the engine."""

    def __init__(self, table):
        self.table, self.rules, self.players = table, table.match.rules, table.match.players
        self.cards = point_cards(self.rules, table.match.deck)
        self.banked = list(self.rules.seat_bonus or [0] * self.players)
        self.movers = []
        self.dealt_before = set()

    def deal(self):
        state, rules, kinds = self.table.state, self.rules, self.table.match.deck.kinds
        scarcest = min(Counter(card.vegetable for card in self.cards).values())
        keep = rules.cards_per_vegetable or min(3 * self.players, scarcest)
        stock = state.stock[: keep * len(kinds) - self.players * rules.starting_cards].tolist()
        self.hands = [state.hand[seat, : rules.starting_cards].tolist() for seat in range(self.players)]
        kept = {*stock, *sum(self.hands, [])}
        assert Counter(self.cards[card].vegetable for card in kept) == dict.fromkeys(kinds, keep)
        if len(self.dealt_before) // len(kinds) + keep > scarcest:
            self.dealt_before = set()
        assert not kept & self.dealt_before
        self.dealt_before |= kept
        self.vegetables = [dict.fromkeys(kinds, 0) for _ in range(self.players)]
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
        hand_sizes = [len(hand) for hand in self.hands]
        totals = list(self.banked)
        for seat, hand in enumerate(self.hands):
            for card in hand:
                condition = self.cards[card].condition
                totals[seat] += condition_score(condition, seat, self.vegetables, hand_sizes, self.rules)
        return totals

    def choose(self, seat, legal, key):
        assert self.table.state.seat == seat
        assert Counter(key(self.table.describe(move)) for move in self.table.legal_moves()) == Counter(legal)
        move = self.table.bot_move()
        described = self.table.describe(move)
        self.table.play(move)
        return described

    def turn(self, seat):
        view, rules = self.table.view(), self.rules
        assert view.offers == tuple(self.cards[pile[0]] if pile else None for pile in self.piles)
        assert view.pile_sizes == tuple(map(len, self.piles))
        assert [player.score for player in view.players] == self.scores()
        most = min(rules.take if self.movers else rules.first_take or rules.take, len(self.market))
        sizes = [size for size in range(1, most + 1) if size == most or rules.take_fewer]
        legal = [slots for size in sizes for slots in combinations(sorted(self.market), size)]
        legal += [number for number, pile in enumerate(self.piles, 1) if pile]
        move = self.choose(seat, legal, lambda move: move.pile or move.slots)
        hand = self.hands[seat]
        if move.pile:
            hand.append(self.piles[move.pile - 1].pop(0))
        for slot in move.slots:
            self.vegetables[seat][self.cards[self.market.pop(slot)].vegetable] += 1
        self.refill()
        if rules.flip == "once" and hand:
            flipped = self.choose(seat, [None, *(self.cards[card] for card in hand)], lambda move: move.card).card
            if flipped:
                hand.remove(next(card for card in hand if self.cards[card] == flipped))
                self.vegetables[seat][flipped.vegetable] += 1
        self.movers.append(seat)
        return self.scores()[seat]

    def cards_left(self):
        return len(self.market) + sum(map(len, self.piles))

    def follow(self):
        rules, turn_scores = self.rules, []
        for number in range(rules.rounds):
            self.deal()
            order = lap = [(number + place) % self.players for place in range(self.players)]
            while self.cards_left() >= (rules.take * self.players if rules.equal_turns else 1):
                turn_scores += [self.turn(seat) for seat in lap if self.cards_left()]
                lap = lap[::-1] if rules.turn_order == "snake" else lap
            scores = self.scores()
            self.banked = scores
        rank = {
            "last-mover": lambda seat: -self.movers[::-1].index(seat),
            "later-seat": order.index,
            "most-vegetables": lambda seat: sum(self.vegetables[seat].values()),
            "shared": lambda seat: 0,
        }[rules.tie_break]
        results = [(score, rank(seat)) for seat, score in enumerate(scores)]
        log = self.table.logged()
        assert not self.table.playing
        assert log["seats"]["score"].tolist() == scores
        assert log["seats"]["win"].tolist() == [(one == max(results)) / results.count(max(results)) for one in results]
        assert log["turns"]["score"].tolist() == turn_scores
        assert log["cards"]["points"].sum() == sum(scores) - sum(rules.seat_bonus)


class GreekSaladReferee:
    """Follows a table move by move. Only the results of shuffles are taken from the engine."""

    def __init__(self, table):
        self.table, self.rules, self.players = table, table.match.rules, table.match.players
        self.cards = greek_cards(self.rules, table.match.deck)
        self.hands = [self.engine_hand(seat) for seat in range(self.players)]
        self.salad, self.specials = [self.cards[table.state.top]], []
        self.draw_pile = list(self.cards)
        for card in [*self.salad, *sum(self.hands, [])]:
            self.draw_pile.remove(card)
        self.fewer = self.salted = False
        self.order, self.ordered_on = None, 0

    def engine_hand(self, seat):
        return [self.cards[card] for card in hand_indices(self.table.state, seat)]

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
        return [*vegetables, *(kinds & {"salt", "bowl"}), *orders * ("chef" in kinds)]

    def reshuffled(self):
        return {"both": [self.salad, self.specials], "vegetables": [self.salad], "none": []}[self.rules.reshuffle]

    def draw(self, hand, count):
        state = self.table.state
        drawn = [self.cards[card] for card in state.just_drawn[: state.drawn]]
        available = len(self.draw_pile) + sum(len(pile[:-1]) for pile in self.reshuffled())
        assert len(drawn) == min(count, available)
        for card in drawn:
            for pile in [] if self.draw_pile else self.reshuffled():
                self.draw_pile += pile[:-1]
                del pile[:-1]
            self.draw_pile.remove(card)
            hand.append(card)
        return drawn

    def choose(self, legal):
        def key(code):
            move = self.table.describe(code)
            return move.card or move.order or move.action

        assert Counter(map(key, self.table.legal_moves())) == Counter(legal)
        code = self.table.bot_move()
        self.table.play(code)
        return self.table.describe(code)

    def play_card(self, hand, move, turn):
        if move.card:
            hand.remove(move.card)
            self.salad.append(move.card)
            self.order = None if self.rules.chef_lasts == "one-card" else self.order
        elif move.action in ("salt", "bowl", "chef"):
            self.specials.append(self.cards[self.table.state.played])
            assert self.specials[-1].kind == move.action
            hand.remove(self.specials[-1])
            self.salted, self.order, self.ordered_on = move.action == "salt", move.order, turn
            self.fewer ^= move.action == "bowl"

    def turn(self, turn, hand):
        rules, legal = self.rules, self.plays(hand, hand)
        can_draw = self.draw_pile or any(len(pile) > 1 for pile in self.reshuffled())
        if self.salted:
            legal.append("mix")
        elif can_draw and (not legal or rules.draw == "free"):
            legal.append("draw")
        move = self.choose(legal or ["pass"])
        if move.action == "mix":
            self.salad.append(self.salad.pop(self.salad.index(self.cards[self.table.state.top])))
            self.salted = False
            self.draw(hand, rules.salt_penalty)
        elif move.action == "draw":
            drawn = self.draw(hand, rules.draw_count)
            if rules.play_after_draw and (follow_ups := self.plays(hand, drawn)):
                move = self.choose([*follow_ups, "keep"])
        self.play_card(hand, move, turn)
        if rules.chef_lasts == "one-round" and turn >= self.ordered_on + self.players:
            self.order = None
        return move.action

    def follow(self):
        assert tuple(map(len, self.hands)) == self.rules.seat_values("hand_size", self.players)
        assert self.salad[0].kind == "vegetable"
        actions, outcome = [], "capped"
        for turn in range(self.rules.max_turns):
            seat, state = turn % self.players, self.table.state
            assert state.seat == seat
            actions.append(self.turn(turn, self.hands[seat]))
            assert Counter(self.engine_hand(seat)) == Counter(self.hands[seat])
            assert Counter(self.cards[card] for card in state.draw_pile[: state.draw_size]) == Counter(self.draw_pile)
            if not self.hands[seat] or actions[-self.players :] == ["pass"] * self.players:
                outcome = "stalemate" if self.hands[seat] else "won"
                break
        log = self.table.logged()
        assert not self.table.playing
        assert self.table.match.labels["outcome"][log["games"]["outcome"][0]] == outcome
        assert log["seats"]["win"].tolist() == [not hand for hand in self.hands]
        assert log["seats"]["cards_left"].tolist() == list(map(len, self.hands))


def referee(table):
    """Play a dealt table to its end, checking every legal move, card and score."""
    referees = {"point-salad": PointSaladReferee, "greek-salad": GreekSaladReferee}
    referees[table.match.game.name](table).follow()
