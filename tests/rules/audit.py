"""A second referee that shares no logic with the rules, only their vocabulary.

It reads a finished match from the top and works out from the deal and the answers who must be
asked what, and which events must follow for whom. Where a lot is drawn, it takes any outcome that
the rules allow. Anything else fails an assertion.
"""

from collections import Counter, deque
from contextlib import suppress

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act
from moonhollow.rules.asks import AskKind as Kind
from moonhollow.rules.boards import Role, SelfSave, WolvesWin
from moonhollow.rules.speech import Speech
from tests.rules.wild import Turn

WOLVES = ("werewolf", "wolf_king")
SHOOTERS = ("hunter", "wolf_king")
KNOWN_ROLES = {*WOLVES, "seer", "witch", "hunter", "guard", "doctor", "villager"}
DAY_SPEECHES = {Kind.CAMPAIGN, Kind.CAMPAIGN_TIE, Kind.SPEAK, Kind.DEFEND}
BREAKS = DAY_SPEECHES | {Kind.WITHDRAW, Kind.ELECT, Kind.BID, Kind.VOTE, Kind.HAND, Kind.REMARK}


class Over(Exception):
    pass


class WolfLeft(Exception):
    pass


def audit(game, turns):
    Audit(game, turns).match()
    for seat in game.setup.board.seats:
        assert list(game.view(seat).events) == _addressed_to(seat, game.events)


def _addressed_to(seat, log):
    seen = []
    for event in log:
        if seat in getattr(event, "audience", (seat,)):
            seen.append(event)
            if type(event) is ev.Departed:
                break
    return seen


def _leaders(counts):
    most = max(counts.values(), default=0)
    return [choice for choice, count in counts.items() if count == most]


class Audit:
    def __init__(self, game, turns):
        tape = list(game.events)
        for turn in reversed(turns):
            tape.insert(turn.logged, turn)
        self.tape = deque(tape)
        self.board, self.rules = game.setup.board, game.setup.board.rules
        self.role = dict(enumerate(game.setup.roles, 1))
        self.alive = list(self.role)
        self.times_asked = Counter()
        self.day = self.quiet = 0
        self.sheriff = None
        self.elections_left = 2 if self.rules.sheriff else 0
        self.antidotes, self.poisons = set(self.all(Role.WITCH)), set(self.all(Role.WITCH))
        self.wards = {}
        self.said = []
        """Since the last sunrise or nightfall, as speakers with their speeches."""

    def all(self, *roles):
        return tuple(seat for seat in self.alive if self.role[seat] in roles)

    def anyone(self, but=None):
        return [None, *(seat for seat in self.alive if seat != but)]

    def expect(self, event):
        found = self.tape.popleft()
        assert found == event, f"day {self.day}: expected {event}, found {found}"
        if isinstance(event, ev.Spoke | ev.WolfSpoke):
            self.said.append((event.seat, event.speech))
        elif isinstance(event, ev.NightFell | ev.DayBroke):
            self.said = []

    def ask(self, kind, options):
        """Expect these seats to be offered these options, and return their moves."""
        if not options:
            return {}
        turn = self.tape.popleft()
        assert isinstance(turn, Turn), f"day {self.day}: expected {kind}, found {turn}"
        assert [(ask.seat, ask.kind) for ask in turn.asks] == [(s, kind) for s in sorted(options)]
        for ask in turn.asks:
            self.times_asked[ask.seat] += 1
            assert ask.number == self.times_asked[ask.seat]
            assert list(ask.options) == options[ask.seat], ask
        if wolf := turn.interrupter:
            assert kind in BREAKS
            assert self.may_leave(wolf)
            self.expect(ev.Decided((wolf,), wolf, Kind.SPEAK, Act.SELF_DESTRUCT, ""))
            raise WolfLeft(wolf)
        for seat, answer in sorted(turn.answers.items()):
            choice = None if isinstance(answer.move, Speech) else answer.move
            self.expect(ev.Decided((seat,), seat, kind, choice, answer.motive))
        return {seat: turn.answers[seat].move for seat in sorted(options)}

    def may_leave(self, seat):
        return self.rules.self_destruct and seat in self.all(*WOLVES)

    def match(self):
        assert Counter(self.role.values()) == Counter(self.board.roles)
        self.expect(ev.MatchBegan(self.board))
        for seat, role in self.role.items():
            self.expect(ev.RoleDealt((seat,), seat, role))
        pack = self.all(*WOLVES)
        self.expect(ev.PackMet(pack, pack, tuple(self.role[wolf] for wolf in pack)))
        with suppress(Over):
            while True:
                self.daytime(*self.night())
        assert not self.tape

    def verdict(self, living):
        def kinds(seats):
            roles = Counter(self.role[seat] for seat in seats)
            wolves, villagers = sum(roles[wolf] for wolf in WOLVES), roles[Role.VILLAGER]
            return wolves, villagers, len(seats) - wolves - villagers

        _, villagers_dealt, powers_dealt = kinds(self.role)
        wolves, villagers, powers = kinds(living)
        if self.rules.wolves_win == WolvesWin.PARITY:
            if wolves >= villagers + powers:
                return ev.Winner.WOLVES, ev.Ending.OUTNUMBERED
        elif villagers_dealt and not villagers:
            return ev.Winner.WOLVES, ev.Ending.VILLAGERS_OUT
        elif powers_dealt and not powers:
            return ev.Winner.WOLVES, ev.Ending.POWERS_OUT
        elif self.rules.wolves_win_by_outnumbering and wolves > villagers + powers:
            return ev.Winner.WOLVES, ev.Ending.OUTNUMBERED
        return None if wolves else (ev.Winner.VILLAGE, ev.Ending.WOLVES_OUT)

    def end(self, winner, ending):
        sides = {s: "wolves" if role in WOLVES else "village" for s, role in self.role.items()}
        winners = tuple(seat for seat, side in sides.items() if side == winner)
        self.expect(ev.MatchEnded(winner, ending, self.day, tuple(self.role.values()), winners))
        raise Over

    def call(self, role):
        if role in self.board.roles:
            self.expect(ev.RoleCalled(role))
        return self.all(role)

    def night(self):
        """Return who dies, and which of them counts as attacked."""
        self.day += 1
        self.expect(ev.NightFell(self.day))
        self.wards = self.protect(Role.GUARD, Kind.GUARD, self.wards)
        treated = self.protect(Role.DOCTOR, Kind.TREAT, {}).values()
        victim = self.wolves()
        healed, poisoned = self.witches(victim)
        checks = self.ask(Kind.CHECK, {s: self.anyone(but=s) for s in self.call(Role.SEER)})
        for seer, seat in checks.items():
            if seat:
                self.expect(ev.Checked((seer,), seer, seat, self.role[seat] in WOLVES))
        shields = healed + (victim in self.wards.values())
        falls = shields == 2 or (shields == 0 and victim not in treated)
        attacked = {victim} - poisoned if victim and falls else set()
        return sorted(attacked | poisoned), attacked

    def protect(self, role, kind, barred):
        wards = self.ask(kind, {s: self.anyone(but=barred.get(s)) for s in self.call(role)})
        for seat, ward in wards.items():
            if ward:
                self.expect(ev.Protected((seat,), seat, ward))
        return wards

    def wolves(self):
        self.expect(ev.RoleCalled(Role.WEREWOLF))
        pack = self.all(*WOLVES)
        if len(pack) > 1 and self.rules.open_floor:
            start = pack.index(self.tape[0].asks[0].seat)
            for wolf in pack[start:] + pack[:start]:
                said = self.ask(Kind.WOLF_TALK, {wolf: [None]})[wolf]
                self.expect(ev.WolfSpoke(pack, wolf, 1, said or Speech()))
            self.remarks(pack, Kind.PACK_HAND, Kind.WOLF_TALK, each=2, usual=4, most=4)
        for talk in (1, 2) if len(pack) > 1 and not self.rules.open_floor else ():
            for wolf, said in self.ask(Kind.WOLF_TALK, {w: [None] for w in pack}).items():
                self.expect(ev.WolfSpoke(pack, wolf, talk, said or Speech()))
        votes = self.ask(Kind.ATTACK, {wolf: self.anyone() for wolf in pack})
        victim = self.tape[0].target
        assert victim in _leaders(Counter(votes.values()))
        self.expect(ev.PackVoted(pack, tuple(votes.items()), victim))
        return victim

    def witches(self, victim):
        self_save = {SelfSave.ALWAYS: True, SelfSave.FIRST_NIGHT: self.day == 1}
        options = {}
        for witch in self.call(Role.WITCH):
            if witch in self.antidotes:
                self.expect(ev.VictimShown((witch,), victim))
                saves = victim and (victim != witch or self_save.get(self.rules.witch_self_save))
                options[witch] = [None, Act.HEAL] if saves else [None]
            if witch in self.poisons:
                options[witch] = options.get(witch, [None]) + self.anyone(but=witch)[1:]
        healed, poisoned = False, set()
        for witch, move in self.ask(Kind.POTION, options).items():
            if move == Act.HEAL:
                healed = True
                self.antidotes.remove(witch)
                self.expect(ev.Healed((witch,), witch, victim))
            elif move:
                poisoned.add(move)
                self.poisons.remove(witch)
                self.expect(ev.Poisoned((witch,), witch, move))
        return healed, poisoned

    def daytime(self, dead, attacked):
        self.expect(ev.DayBroke(self.day))
        leavers = []
        if self.elections_left and not self.verdict([s for s in self.alive if s not in dead]):
            leavers = self.election()
        self.expect(ev.Dawn(tuple(dead)))
        gone = dead + [wolf for wolf in leavers if wolf not in dead]
        self.deaths(gone, speakers=dead if self.day == 1 else [], armed=attacked - set(leavers))
        if not leavers:
            try:
                self.talk(dead)
                self.exile()
            except WolfLeft as left:
                self.expect(ev.SelfDestructed(*left.args))
                self.deaths(left.args)

    def deaths(self, seats, speakers=(), armed=()):
        self.quiet = 0 if seats else self.quiet + 1
        if self.quiet == 6:
            self.end(ev.Winner.DRAW, ev.Ending.STALEMATE)
        self.alive = [seat for seat in self.alive if seat not in seats]
        for seat in seats if self.rules.reveal_roles else ():
            self.expect(ev.RoleShown(seat, self.role[seat]))
        if verdict := self.verdict(self.alive):
            self.end(*verdict)
        acts = [(self.last_words, seat) for seat in speakers if self.rules.last_words]
        acts += [(self.shot, seat) for seat in armed if self.role[seat] in SHOOTERS]
        acts += [(self.badge, seat) for seat in seats if seat == self.sheriff]
        lingering = list(seats)
        while lingering:
            for seat in [s for s in lingering if all(actor != s for _, actor in acts)]:
                self.expect(ev.Departed((seat,), seat))
                lingering.remove(seat)
            if acts:
                act, seat = acts.pop(0)
                act(seat)

    def last_words(self, seat):
        self.speech(Kind.LAST_WORDS, seat)

    def shot(self, seat):
        if target := self.ask(Kind.SHOOT, {seat: self.anyone()})[seat]:
            could_be_either = set(SHOOTERS) <= set(self.board.roles)
            self.expect(ev.Shot(seat, target, None if could_be_either else self.role[seat]))
            are_hunters = self.role[seat] == self.role[target] == Role.HUNTER
            self.deaths([target], armed=[] if are_hunters else [target])

    def badge(self, seat):
        self.sheriff = self.ask(Kind.BADGE, {seat: self.anyone()})[seat]
        self.expect(ev.BadgePassed(seat, self.sheriff))

    def speech(self, kind, seat):
        options = [None, Act.SELF_DESTRUCT] if self.may_leave(seat) else [None]
        said = self.ask(kind, {seat: options})[seat]
        if said is Act.SELF_DESTRUCT:
            raise WolfLeft(seat)
        self.expect(ev.Spoke(seat, kind, said or Speech()))

    def floor(self, kind, order):
        self.expect(ev.FloorOpened(kind, tuple(order)))
        for seat in order:
            self.speech(kind, seat)

    def drawn_order(self, speakers):
        order = list(self.tape[0].order)
        start = speakers.index(order[0])
        clockwise = speakers[start:] + speakers[:start]
        assert order in (clockwise, clockwise[:1] + clockwise[:0:-1])
        return order

    def ballot(self, kind, number, voters, candidates):
        def choices(voter):
            return [None, *(seat for seat in candidates if seat != voter or self.rules.self_vote)]

        votes = self.ask(kind, {voter: choices(voter) for voter in voters})
        halves = Counter()
        for voter, seat in votes.items():
            if seat:
                halves[seat] += 3 if voter == self.sheriff else 2
        tally = [
            (seat, halves[seat] / 2) for seat in sorted(sorted(halves), key=lambda s: -halves[s])
        ]
        self.expect(ev.BallotCounted(kind, number, tuple(votes.items()), tuple(tally)))
        return sorted(_leaders(halves))

    def election(self):
        """Return the wolf who broke it off, if one did."""
        self.expect(ev.ElectionOpened())
        try:
            outcome = self.race()
        except WolfLeft as left:
            self.elections_left -= 1
            self.expect(ev.SelfDestructed(*left.args))
            lost = ev.BadgeLost(ev.NoBadge.SELF_DESTRUCTS)
            self.expect(ev.ElectionPutOff() if self.elections_left else lost)
            return left.args
        self.elections_left = 0
        self.sheriff = outcome if outcome in self.alive else None
        self.expect(ev.SheriffElected(outcome) if self.sheriff else ev.BadgeLost(outcome))
        return []

    def race(self):
        declared = self.ask(Kind.RUN, {seat: [None, Act.RUN] for seat in self.alive})
        field = [seat for seat in self.alive if declared[seat]]
        self.expect(ev.CandidatesStood(tuple(field)))
        if field in ([], self.alive):
            return ev.NoBadge.ALL_RAN if field else ev.NoBadge.NOBODY_RAN
        if len(field) > 1:
            self.floor(Kind.CAMPAIGN, self.drawn_order(field))
            quits = self.ask(Kind.WITHDRAW, {seat: [None, Act.WITHDRAW] for seat in field})
            self.expect(ev.CandidatesWithdrew(tuple(seat for seat in field if quits[seat])))
            field = [seat for seat in field if not quits[seat]]
            if not field:
                return ev.NoBadge.ALL_WITHDREW
        if len(field) > 1:
            field = self.ballot(Kind.ELECT, 1, [s for s in self.alive if not declared[s]], field)
        if len(field) > 1:
            self.floor(Kind.CAMPAIGN_TIE, field)
            field = self.ballot(Kind.ELECT, 2, [s for s in self.alive if s not in field], field)
        if len(field) == 1:
            return field[0]
        return ev.NoBadge.TIED_TWICE if field else ev.NoBadge.ALL_ABSTAINED

    def talk(self, dead):
        order = None
        for _ in range(self.rules.talk_rounds):
            if self.rules.bidding:
                bids = self.ask(Kind.BID, {seat: [0, 1, 2, 3, 4] for seat in self.alive})
                self.expect(ev.BidsShown(tuple(bids.items())))
                order = self.tape[0].order
                assert sorted(order) == self.alive
                assert [bids[seat] for seat in order] == sorted(bids.values(), reverse=True)
            elif not order:
                order = self.sheriffs_order(dead) if self.sheriff else self.drawn_order(self.alive)
            self.floor(Kind.SPEAK, order)
        if self.rules.open_floor:
            self.expect(ev.FloorOpened(Kind.REMARK, ()))
            self.remarks(self.alive, Kind.HAND, Kind.REMARK, each=4, usual=12, most=16)

    def is_addressed(self, seat, kinds, speeches):
        """By one of these speeches, since the seat's own last."""
        for speaker, speech in reversed(speeches):
            if speaker == seat:
                return False
            if any(stance.seat == seat and stance.kind in kinds for stance in speech.stances):
                return True
        return False

    def remarks(self, seats, hand, remark, *, each, usual, most):
        made, resting = [], []

        def may_speak(seat):
            if self.is_addressed(seat, ["ask"], self.said):
                return len(made) < most
            just_accused = self.is_addressed(seat, ["suspect"], self.said[-1:])
            return len(made) < (most if just_accused else usual) and made.count(seat) < each

        while able := [seat for seat in seats if seat not in resting and may_speak(seat)]:
            hands = self.ask(hand, {seat: [None, Act.RAISE_HAND, Act.CUT_IN] for seat in able})
            if not (raised := [seat for seat in able if hands[seat]]):
                return
            addressed = [
                s for s in raised if self.is_addressed(s, ["ask", "suspect"], self.said[-1:])
            ]
            seat = self.tape[0].asks[0].seat
            assert seat in (addressed or [s for s in raised if hands[s] is Act.CUT_IN] or raised)
            leaves = [Act.SELF_DESTRUCT] if remark is Kind.REMARK and self.may_leave(seat) else []
            said = self.ask(remark, {seat: [None, *leaves]})[seat]
            if said is Act.SELF_DESTRUCT:
                raise WolfLeft(seat)
            if said:
                by_day = ev.Spoke(seat, remark, said)
                self.expect(by_day if remark is Kind.REMARK else ev.WolfSpoke(seats, seat, 2, said))
                made, resting = [*made, seat], []
            resting.append(seat)

    def sheriffs_order(self, dead):
        way = self.ask(Kind.DIRECTION, {self.sheriff: [Act.LEFT, Act.RIGHT]})[self.sheriff]
        ring = sorted(self.role, reverse=way == Act.RIGHT)
        start = ring.index(dead[0] if len(dead) == 1 else self.sheriff) + 1
        others = [s for s in ring[start:] + ring[:start] if s in self.alive and s != self.sheriff]
        return [*others, self.sheriff]

    def exile(self):
        top = self.ballot(Kind.VOTE, 1, self.alive, self.alive)
        why_not = ev.NoExile.NO_BALLOTS
        if len(top) > 1:
            self.floor(Kind.DEFEND, top)
            voters = [s for s in self.alive if s not in top or self.rules.tied_players_vote]
            if voters:
                top = self.ballot(Kind.VOTE, 2, voters, top)
            if top:
                why_not = ev.NoExile.TIED_TWICE if voters else ev.NoExile.NO_VOTERS
        if len(top) == 1:
            self.expect(ev.Exiled(top[0]))
            self.deaths(top, speakers=top, armed=top)
        else:
            self.expect(ev.NobodyExiled(why_not))
            self.deaths([])
