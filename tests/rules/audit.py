"""A second referee that shares no logic with the rules, only their vocabulary.

It reads a finished match from the top and works out from the deal and the answers who must be
asked what, and which events must follow for whom. Where a lot is drawn, it takes any outcome that
the rules allow. Anything else fails an assertion.
"""

from collections import Counter, deque
from contextlib import suppress
from itertools import combinations

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act
from moonhollow.rules.asks import AskKind as Kind
from moonhollow.rules.boards import Role, SelfSave, WolvesWin
from moonhollow.rules.speech import Speech
from tests.rules.wild import Turn

BLASTERS = ("werewolf", "wolf_king", "white_wolf_king")
PACK = (*BLASTERS, "wolf_beauty")
WOLVES = (*PACK, "gargoyle")
SHOOTERS = ("hunter", "wolf_king")
POWERS = ("seer", "witch", "hunter", "guard", "doctor")
POWERS += ("idiot", "knight", "gravekeeper", "dreamweaver", "cupid")
KNOWN_ROLES = {*WOLVES, *POWERS, "villager", "minion", "jester"}
DAY_SPEECHES = {Kind.CAMPAIGN, Kind.CAMPAIGN_TIE, Kind.SPEAK, Kind.DEFEND}
BREAKS = DAY_SPEECHES | {Kind.WITHDRAW, Kind.ELECT, Kind.BID, Kind.VOTE, Kind.HAND, Kind.REMARK}


class Over(Exception):
    pass


class WolfLeft(Exception):
    pass


class WolfSlain(Exception):
    pass


class AskAgain(Exception):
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
        self.knights = set(self.all(Role.KNIGHT))
        self.wards, self.sleepers, self.charms = {}, {}, {}
        self.seen = {seat: [] for seat in self.alive}
        self.lovers, self.shown_idiots, self.exiled = (), [], None
        self.runners, self.field, self.quitters, self.campaigned = [], [], [], []
        self.is_electing = self.is_talking = self.was_put_off = False
        self.said = []
        """Since the last sunrise or nightfall, as speakers with their speeches."""

    def all(self, *roles):
        return tuple(seat for seat in self.alive if self.role[seat] in roles)

    def anyone(self, but=None, nor=()):
        return [None, *(seat for seat in self.alive if seat != but and seat not in nor)]

    @property
    def voters(self):
        return [seat for seat in self.alive if seat not in self.shown_idiots]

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
        if turn.interrupt:
            seat, act = turn.interrupt
            assert kind in BREAKS
            assert act in self.acts_of(seat)
            self.expect(ev.Decided((seat,), seat, Kind.SPEAK, act, ""))
            self.act(seat, act)
        for seat, answer in sorted(turn.answers.items()):
            choice = None if isinstance(answer.move, Speech) else answer.move
            self.expect(ev.Decided((seat,), seat, kind, choice, answer.motive))
            if choice and kind in (*DAY_SPEECHES, Kind.REMARK):
                self.act(seat, choice)
        return {seat: turn.answers[seat].move for seat in sorted(options)}

    def keep_asking(self, kind, options_now):
        while True:
            with suppress(AskAgain):
                return self.ask(kind, options_now())

    def acts_of(self, seat):
        may = {
            Act.SELF_DESTRUCT: self.rules.self_destruct and seat in self.all(*BLASTERS),
            Act.DUEL: self.is_talking and seat in self.knights and seat in self.alive,
            Act.WITHDRAW: self.is_electing and self.rules.withdraw_any_time and seat in self.field,
        }
        return [act for act, is_open in may.items() if is_open]

    def act(self, seat, act):
        if act is Act.SELF_DESTRUCT:
            raise WolfLeft(seat)
        if act is Act.WITHDRAW:
            self.field.remove(seat)
            self.quitters.append(seat)
            self.expect(ev.SteppedDown(seat))
            raise AskAgain
        self.knights.remove(seat)
        self.expect(ev.Challenged(seat, Role.KNIGHT))
        if foe := self.ask(Kind.DUEL, {seat: self.anyone(but=seat)})[seat]:
            self.expect(ev.Duelled(seat, foe, self.role[foe] in WOLVES))
            if self.role[foe] in WOLVES:
                self.charms.pop(foe, None)
                self.deaths([foe])
                raise WolfSlain
            self.deaths([seat])
        raise AskAgain

    def match(self):
        assert Counter(self.role.values()) == Counter(self.board.roles)
        self.expect(ev.MatchBegan(self.board))
        for seat, role in self.role.items():
            self.expect(ev.RoleDealt((seat,), seat, role))
        if pack := self.all(*PACK):
            self.expect(ev.PackMet(pack, pack, tuple(self.role[wolf] for wolf in pack)))
        with suppress(Over):
            while True:
                self.daytime(*self.night())
        assert not self.tape

    @property
    def third_side(self):
        is_mixed = len({self.role[seat] in WOLVES for seat in self.lovers}) == 2
        cupids = [seat for seat, role in self.role.items() if role == "cupid"]
        return {*self.lovers, *cupids} if is_mixed else set()

    def verdict(self, living, after_last_shot=False):
        def count(seats, *roles):
            return sum(self.role[seat] in roles for seat in seats)

        wolves = count(living, *WOLVES)
        others = len(living) - wolves
        counted = [
            s for s in living if not (s in self.shown_idiots and self.rules.idiot_counts_as_out)
        ]
        if self.exiled and self.role[self.exiled] == "jester":
            return ev.Winner.JESTER, ev.Ending.JESTER_EXILED
        if living and set(living) <= self.third_side:
            return ev.Winner.LOVERS, ev.Ending.LOVERS_LEFT
        if self.third_side and set(self.lovers) <= set(living):
            return None
        if after_last_shot and not wolves:
            return ev.Winner.VILLAGE, ev.Ending.WOLVES_OUT
        if self.rules.wolves_win == WolvesWin.SLAUGHTER:
            if count(self.role, "villager", "minion") and not count(living, "villager", "minion"):
                return ev.Winner.WOLVES, ev.Ending.VILLAGERS_OUT
            if count(self.role, *POWERS) and not count(counted, *POWERS):
                return ev.Winner.WOLVES, ev.Ending.POWERS_OUT
        if self.rules.wolves_win == WolvesWin.MASSACRE and not others:
            return ev.Winner.WOLVES, ev.Ending.ALL_OUT
        is_level_enough = self.rules.wolves_win == WolvesWin.PARITY and wolves >= others
        if (
            is_level_enough
            or not others
            or (self.rules.wolves_win_by_outnumbering and wolves > others)
        ):
            return ev.Winner.WOLVES, ev.Ending.OUTNUMBERED
        return None if wolves else (ev.Winner.VILLAGE, ev.Ending.WOLVES_OUT)

    def end(self, winner, ending):
        def has_won(seat, role):
            if winner == "jester":
                return seat == self.exiled
            if seat in self.third_side:
                return winner == "lovers"
            return role != "jester" and winner == (
                "wolves" if role in (*WOLVES, "minion") else "village"
            )

        winners = tuple(seat for seat, role in self.role.items() if has_won(seat, role))
        roles = tuple(self.role.values())
        self.expect(ev.MatchEnded(winner, ending, self.day, roles, winners, self.lovers))
        raise Over

    def call(self, role):
        if role in self.board.roles:
            self.expect(ev.RoleCalled(role))
        return self.all(role)

    def night(self):
        """Return who dies, and which of them counts as attacked."""
        self.day += 1
        self.expect(ev.NightFell(self.day))
        if self.day == 1:
            self.cupid()
        self.wards = self.protect(Role.GUARD, Kind.GUARD, self.wards)
        dreamed = self.dreamweavers()
        treated = self.protect(Role.DOCTOR, Kind.TREAT, {}).values()
        self.gargoyles()
        victim = self.wolves()
        self.beauties()
        healed, poisoned = self.witches(victim)
        checks = self.ask(Kind.CHECK, {s: self.anyone(but=s) for s in self.call(Role.SEER)})
        for seer, seat in checks.items():
            if seat:
                self.expect(ev.Checked((seer,), seer, seat, self.role[seat] in WOLVES))
        for seat in self.call(Role.GRAVEKEEPER):
            if self.exiled:
                self.expect(
                    ev.Examined((seat,), seat, self.exiled, self.role[self.exiled] in WOLVES)
                )
        asleep = set(self.sleepers.values())
        shields = healed + (victim in self.wards.values())
        falls = shields == 2 or (shields == 0 and victim not in treated)
        attacked = {victim} - poisoned - asleep if victim and falls else set()
        dead = attacked | (poisoned - asleep) | dreamed
        for _ in self.role:
            dead |= {bonds.get(seat) for seat in dead for bonds in (self.sleepers, self.charms)} - {
                None
            }
            dead |= set(self.lovers) if dead & set(self.lovers) else set()
        return sorted(dead), attacked

    def cupid(self):
        couples = [None, *combinations(self.alive, 2)]
        for seat, lovers in self.ask(
            Kind.BIND, dict.fromkeys(self.call(Role.CUPID), couples)
        ).items():
            if lovers:
                self.lovers = lovers
                self.expect(ev.Bound((seat,), seat, lovers))
                self.expect(ev.LoversMet(lovers, lovers))

    def dreamweavers(self):
        """Return whom a second night's sleep kills."""
        options = {seat: self.anyone(but=seat)[1:] for seat in self.call(Role.DREAMWEAVER)}
        for seat, seats in options.items():
            if seats[0] == self.sleepers.get(seat):
                seats[:2] = seats[1::-1]
        before, self.sleepers = self.sleepers, self.ask(Kind.SLEEP, options)
        for seat, sleeper in self.sleepers.items():
            self.expect(ev.Lulled((seat,), seat, sleeper))
        return {sleeper for seat, sleeper in self.sleepers.items() if before.get(seat) == sleeper}

    def gargoyles(self):
        options = {s: self.anyone(but=s, nor=self.seen[s]) for s in self.call(Role.GARGOYLE)}
        for seat, target in self.ask(Kind.INSPECT, options).items():
            if target:
                self.seen[seat].append(target)
                self.expect(ev.Inspected((seat,), seat, target, self.role[target]))

    def beauties(self):
        options = {s: self.anyone(s, [self.charms.get(s)]) for s in self.call(Role.WOLF_BEAUTY)}
        self.charms = self.ask(Kind.CHARM, options)
        for seat, target in self.charms.items():
            if target:
                self.expect(ev.Charmed((seat,), seat, target))

    def protect(self, role, kind, barred):
        wards = self.ask(kind, {s: self.anyone(but=barred.get(s)) for s in self.call(role)})
        for seat, ward in wards.items():
            if ward:
                self.expect(ev.Protected((seat,), seat, ward))
        return wards

    def wolves(self):
        self.expect(ev.RoleCalled(Role.WEREWOLF))
        pack = self.all(*PACK)
        if len(pack) > 1 and self.rules.open_floor:
            start = pack.index(self.tape[0].asks[0].seat)
            for wolf in pack[start:] + pack[:start]:
                said = self.ask(Kind.WOLF_TALK, {wolf: [None]})[wolf]
                self.expect(ev.WolfSpoke(pack, wolf, 1, said or Speech()))
            self.remarks(pack, Kind.PACK_HAND, Kind.WOLF_TALK, each=2, usual=4, most=4)
        for talk in (1, 2) if len(pack) > 1 and not self.rules.open_floor else ():
            for wolf, said in self.ask(Kind.WOLF_TALK, {w: [None] for w in pack}).items():
                self.expect(ev.WolfSpoke(pack, wolf, talk, said or Speech()))
        if self.day == 1 and self.rules.peaceful_first_night:
            return None
        prey = self.anyone(nor=self.all(Role.WOLF_BEAUTY))
        votes = self.ask(Kind.ATTACK, dict.fromkeys(pack or self.all(Role.GARGOYLE), prey))
        victim = self.tape[0].target
        assert victim in _leaders(Counter(votes.values()))
        if pack:
            self.expect(ev.PackVoted(pack, tuple(votes.items()), victim))
        for gargoyle, vote in () if pack else votes.items():
            self.expect(ev.PackVoted((gargoyle,), ((gargoyle, vote),), victim))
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
        self.exiled, self.is_talking, leavers = None, False, []
        if self.elections_left and not self.verdict([s for s in self.alive if s not in dead]):
            leavers = self.election()
        self.expect(ev.Dawn(tuple(dead)))
        taken = [seat for wolf in leavers for seat in self.take(wolf, dead)]
        gone = dead + [wolf for wolf in leavers if wolf not in dead] + taken
        speakers = dead if self.day == 1 and self.rules.last_words else []
        self.deaths(gone, speakers, armed=[*attacked - set(leavers), *taken])
        if not leavers:
            try:
                self.is_talking = True
                self.talk(dead)
                self.exile()
            except WolfLeft as left:
                self.expect(ev.SelfDestructed(*left.args))
                taken = self.take(*left.args, [])
                self.deaths([*left.args, *taken], armed=taken)
            except WolfSlain:
                pass

    def take(self, wolf, dead):
        if self.role[wolf] != "white_wolf_king":
            return []
        if target := self.ask(Kind.TAKE, {wolf: self.anyone(wolf, dead)})[wolf]:
            self.expect(ev.Taken(wolf, target, self.role[wolf]))
        return [target] if target else []

    def followers(self, seats):
        gone = list(seats)
        for leader in gone:
            for seat in [*(self.lovers if leader in self.lovers else ()), self.charms.get(leader)]:
                if seat in self.alive and seat not in gone:
                    self.expect(ev.Followed(seat, leader))
                    gone.append(seat)
        return gone

    def deaths(self, seats, speakers=(), armed=(), after_last_shot=False):
        self.quiet = 0 if seats else self.quiet + 1
        if self.quiet == 6:
            self.end(ev.Winner.DRAW, ev.Ending.STALEMATE)
        seats = self.followers(seats)
        assert len(set(seats)) == len(seats), "somebody dies twice"
        assert set(seats) <= set(self.alive), "somebody dies again"
        self.alive = [seat for seat in self.alive if seat not in seats]
        for seat in seats if self.rules.reveal_roles else ():
            self.expect(ev.RoleShown(seat, self.role[seat]))
        armed = [seat for seat in seats if seat in armed and self.role[seat] in SHOOTERS]
        for seat in [
            s for s in armed if self.role[s] == "hunter" and self.rules.hunter_shoots_first
        ]:
            if (self.verdict(self.alive, after_last_shot) or [None])[0] in ("wolves", "lovers"):
                armed.remove(seat)
                self.shot(seat, is_last=True)
        if verdict := self.verdict(self.alive, after_last_shot):
            self.end(*verdict)
        acts = [(self.last_words, seat) for seat in speakers] + [(self.shot, s) for s in armed]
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
        said = self.ask(Kind.LAST_WORDS, {seat: [None]})[seat]
        self.expect(ev.Spoke(seat, Kind.LAST_WORDS, said or Speech()))

    def shot(self, seat, is_last=False):
        if target := self.ask(Kind.SHOOT, {seat: self.anyone()})[seat]:
            could_be_either = set(SHOOTERS) <= set(self.board.roles)
            self.expect(ev.Shot(seat, target, None if could_be_either else self.role[seat]))
            are_hunters = self.role[seat] == self.role[target] == Role.HUNTER
            speakers = [target] * self.rules.last_words_when_shot
            self.deaths([target], speakers, [] if are_hunters else [target], is_last)

    def badge(self, seat):
        self.sheriff = self.ask(Kind.BADGE, {seat: [None, *self.voters]})[seat]
        self.expect(ev.BadgePassed(seat, self.sheriff))

    def speech(self, kind, seat):
        """Return what is said, as a list of one, unless the seat has lost its turn."""

        def options():
            is_running = len(self.field) > 1 and seat in self.field
            is_due = seat in self.alive and (is_running or not self.is_electing)
            acts = [] if kind is Kind.WOLF_TALK else self.acts_of(seat)
            return {seat: [None, *acts]} if is_due else {}

        return list(self.keep_asking(kind, options).values())

    def floor(self, kind, order):
        self.expect(ev.FloorOpened(kind, tuple(order)))
        for seat in order:
            for said in self.speech(kind, seat):
                self.expect(ev.Spoke(seat, kind, said or Speech()))
                self.campaigned += [seat] * (kind is Kind.CAMPAIGN)

    def drawn_order(self, speakers):
        order = list(self.tape[0].order)
        start = speakers.index(order[0])
        clockwise = speakers[start:] + speakers[:start]
        assert order in (clockwise, clockwise[:1] + clockwise[:0:-1])
        return order

    def ballot(self, kind, number, papers):
        """`papers` gives the voters and the candidates, as they now stand."""

        def options():
            voters, candidates = papers()
            is_due = kind is Kind.VOTE or len(candidates) > 1
            return {
                voter: [None, *(s for s in candidates if s != voter or self.rules.self_vote)]
                for voter in voters
                if is_due
            }

        votes = self.keep_asking(kind, options)
        if kind is Kind.ELECT and len(self.field) == 1:
            return self.field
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
        self.is_electing = True
        try:
            outcome = self.race()
        except WolfLeft as left:
            self.expect(ev.SelfDestructed(*left.args))
            if self.was_put_off or self.rules.self_destruct_loses_badge:
                self.elections_left = 0
                why = ev.NoBadge.SELF_DESTRUCTS if self.was_put_off else ev.NoBadge.SELF_DESTRUCT
                self.expect(ev.BadgeLost(why))
            else:
                self.was_put_off = True
                self.expect(ev.ElectionPutOff())
            return left.args
        finally:
            self.is_electing = False
        self.elections_left = 0
        self.sheriff = outcome if outcome in self.alive else None
        self.expect(ev.SheriffElected(outcome) if self.sheriff else ev.BadgeLost(outcome))
        return []

    def declare(self):
        if self.was_put_off and self.rules.election_resumes:
            self.field = [seat for seat in self.field if seat in self.alive]
            self.expect(ev.ElectionResumed(tuple(self.field)))
            return
        declared = self.ask(Kind.RUN, {seat: [None, Act.RUN] for seat in self.voters})
        self.runners = [seat for seat in self.voters if declared[seat]]
        self.field, self.quitters, self.campaigned = list(self.runners), [], []
        self.expect(ev.CandidatesStood(tuple(self.field)))

    def campaign(self):
        if unheard := [seat for seat in self.field if seat not in self.campaigned]:
            self.floor(Kind.CAMPAIGN, self.drawn_order(unheard))
        quits = self.keep_asking(
            Kind.WITHDRAW, lambda: {s: [None, Act.WITHDRAW] for s in self.field if self.field[1:]}
        )
        if quits:
            self.expect(ev.CandidatesWithdrew(tuple(seat for seat in self.field if quits[seat])))
            self.quitters += [seat for seat in self.field if quits[seat]]
            self.field = [seat for seat in self.field if not quits[seat]]

    def race(self):
        self.declare()
        voters = [seat for seat in self.voters if seat not in self.runners]
        if not (self.runners and voters):
            return ev.NoBadge.ALL_RAN if self.runners else ev.NoBadge.NOBODY_RAN
        if len(self.field) > 1:
            self.campaign()
        if not self.field:
            return ev.NoBadge.ALL_WITHDREW
        top = self.ballot(Kind.ELECT, 1, lambda: (voters, self.field))
        if len(top) > 1:
            self.field = list(top)
            barred = top + self.quitters * self.rules.withdrawn_never_vote
            voters = [seat for seat in self.voters if seat not in barred]
            self.floor(Kind.CAMPAIGN_TIE, top)
            top = self.ballot(Kind.ELECT, 2, lambda: (voters, self.field))
        if len(top) == 1:
            return top[0]
        return ev.NoBadge.TIED_TWICE if top else ev.NoBadge.ALL_ABSTAINED

    def talk(self, dead):
        order = None
        for _ in range(self.rules.talk_rounds):
            if self.rules.bidding:
                bids = self.keep_asking(Kind.BID, lambda: {s: [0, 1, 2, 3, 4] for s in self.alive})
                self.expect(ev.BidsShown(tuple(bids.items())))
                order = self.tape[0].order
                assert sorted(order) == self.alive
                assert [bids[seat] for seat in order] == sorted(bids.values(), reverse=True)
            elif not order:
                order = self.sheriffs_order(dead) if self.sheriff else self.drawn_order(self.alive)
            self.floor(Kind.SPEAK, [seat for seat in order if seat in self.alive])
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

        def options():
            able = [s for s in seats if s in self.alive and s not in resting and may_speak(s)]
            return {seat: [None, Act.RAISE_HAND, Act.CUT_IN] for seat in able}

        while hands := self.keep_asking(hand, options):
            if not (raised := [seat for seat in hands if hands[seat]]):
                return
            addressed = [
                s for s in raised if self.is_addressed(s, ["ask", "suspect"], self.said[-1:])
            ]
            seat = self.tape[0].asks[0].seat
            assert seat in (addressed or [s for s in raised if hands[s] is Act.CUT_IN] or raised)
            for said in filter(None, self.speech(remark, seat)):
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
        top = self.ballot(Kind.VOTE, 1, lambda: (self.voters, self.voters))
        self.is_talking, why_not = False, ev.NoExile.NO_BALLOTS
        if len(tied := top) > 1:
            self.floor(Kind.DEFEND, tied)
            voters = [s for s in self.voters if s not in tied or self.rules.tied_players_vote]
            if voters:
                top = self.ballot(Kind.VOTE, 2, lambda: (voters, tied))
            if top:
                why_not = ev.NoExile.TIED_TWICE if voters else ev.NoExile.NO_VOTERS
        if len(top) != 1:
            self.expect(ev.NobodyExiled(why_not))
            self.deaths([])
        elif self.role[top[0]] == "idiot":
            self.shown_idiots += top
            self.expect(ev.Pardoned(top[0], Role.IDIOT))
            if verdict := self.verdict(self.alive):
                self.end(*verdict)
            self.deaths([])
            if self.sheriff == top[0]:
                self.badge(top[0])
        else:
            self.exiled = top[0]
            self.expect(ev.Exiled(top[0]))
            self.deaths(top, speakers=top * self.rules.last_words, armed=top)
