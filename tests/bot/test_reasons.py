"""Every fact that a bot cites is in the public log, by a second reading of that log."""

from collections import Counter

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.rules.proofs import Exit
from moonhollow.rules.speech import Ground, StanceKind
from moonhollow.talk.debate import Debate
from tests.bot.table import Table, all_speeches, board_named, sample, says
from tests.bot.test_listening import DEAL, WITCH, WOLF

AGAINST = ("suspect", "vote", "checked_wolf", "request")
FOR = ("trust", "checked_good", "read", "elect")


class Log:
    """What had happened by the end of a speech."""

    def __init__(self, play):
        self.state, self.stances, self.speeches, self.heirs, day = play.knowledge, [], [], [], 0
        self.stood = self.withdrew = ()
        for event in (*play.turn.view.events, ev.Spoke(play.seat, "speak", play.answer.move)):
            if isinstance(event, ev.NightFell):
                day = event.day
            elif isinstance(event, ev.CandidatesStood):
                self.stood = event.candidates
            elif isinstance(event, ev.CandidatesWithdrew):
                self.withdrew = event.seats
            elif isinstance(event, ev.BadgePassed):
                self.heirs.append((event.seat, event.heir))
            elif isinstance(event, ev.Spoke):
                self.speeches.append((day, event.seat, event.speech.stances))
                self.stances += [(event.seat, day, stance) for stance in event.speech.stances]

    def said(self, speaker, kinds, seat, day=None):
        return any(
            (who, stance.seat) == (speaker, seat) and stance.kind in kinds and day in (None, when)
            for who, when, stance in self.stances
        )

    def claimants(self, role):
        claims = (who for who, _, s in self.stances if (s.kind, s.role) == ("claim", role))
        return list(dict.fromkeys(claims))

    def votes(self, voter, kind=None, day=None):
        return [
            dict(ballot.votes)[voter]
            for when, ballot in self.state.ballots
            if kind in (None, ballot.kind) and day in (None, when) and voter in dict(ballot.votes)
        ]

    def checked(self, seer, seat, result):
        is_by_badge = self.said(seer, ["will_check"], seat) and seer in dict(self.heirs)
        return self.said(seer, [f"checked_{result}"], seat) or is_by_badge

    def shows(self, cited):
        who, other, day, deaths = cited.seat, cited.other, cited.day, self.state.deaths
        claimants = self.claimants(cited.role)
        died_at_night = other in deaths and deaths[other].exit is Exit.NIGHT
        both = [
            dict(b.votes) for _, b in self.state.ballots if {who, other} <= dict(b.votes).keys()
        ]
        sides = {s.seat for by, _, s in self.stances if (by, s.kind) == (who, "read")}
        readings = {
            "voted": lambda: other in self.votes(who, AskKind.VOTE, day),
            "abstained": lambda: None in self.votes(who, None, day),
            "elected": lambda: other in self.votes(who, AskKind.ELECT),
            "broke_word": lambda: (
                self.said(who, ["vote"], other, day) and self.votes(who, "vote", day)[0] != other
                if day
                else self.said(who, ["will_check"], other)
            ),
            "stayed": lambda: who in self.stood and who not in self.withdrew,
            "changed_side": lambda: len(sides) > 1,
            "unopposed": lambda: claimants[:1] == [who],
            "claimed_first": lambda: claimants.index(who) < claimants.index(other),
            "claimed_late": lambda: claimants.index(who) > claimants.index(other),
            "cleared": lambda: self.checked(other, who, "good"),
            "named_wolf": lambda: self.checked(other, who, "wolf"),
            "saved": lambda: self.said(other, ["saved"], who),
            "outlived": lambda: {who, other} <= set(claimants) and died_at_night,
            "accuser_died": lambda: self.said(other, AGAINST, who, day) and died_at_night,
            "got_badge": lambda: (other, who) in self.heirs,
            "backed": lambda: self.said(who, FOR, other, day),
            "accused": lambda: self.said(who, AGAINST, other, day),
            "allied": lambda: len(both) > 1 and all(votes[who] == votes[other] for votes in both),
            "silent": lambda: (day, who, ()) in self.speeches,
            "dodged": lambda: self.said(other, ["ask"], who, day),
        }
        return readings[cited.ground]()


def citations(play):
    return [each for each in play.answer.move.stances if each.kind is StanceKind.BECAUSE]


def test_every_cited_fact_is_in_the_log():
    cited = Counter()
    for play in all_speeches():
        log = Log(play)
        for stance in citations(play):
            cited[stance.ground] += 1
            assert log.shows(stance), (stance, play.answer.move.text)
    assert len(cited) > 0.6 * len(Ground)


def test_the_record_finds_no_fault_with_a_bots_citation():
    arguments = [each for table in sample() for each in Debate(table.game.events).arguments]
    assert len(arguments) > 300
    assert all(each.fact == each.cited for each in arguments)


def test_every_reason_in_the_words_is_among_the_stances_unless_it_is_an_inference():
    for play in all_speeches():
        clauses = [clause for line in play.lines for clause in (line.why, line.also) if clause]
        grounds = [(c.key.split(".")[-1].removesuffix("_seer"), c.who, c.other) for c in clauses]
        cited = {(each.ground, each.seat, each.other) for each in citations(play)}
        assert {each for each in grounds if each[0] in list(Ground)} <= cited


def test_no_bot_argues_from_the_election_or_the_order_in_which_seers_claimed():
    for play in all_speeches():
        for stance in citations(play):
            is_of_order = stance.ground in (Ground.CLAIMED_FIRST, Ground.CLAIMED_LATE)
            assert not (is_of_order and stance.role is Role.SEER)


def lines_with(key):
    found = [(play, line) for play in all_speeches() for line in play.lines if line.key == key]
    assert found
    return found


def test_only_a_claimant_of_the_role_is_called_a_false_seer():
    for play, line in lines_with("speech.impostor"):
        assert line.who in Log(play).claimants(Role.SEER)


def test_a_seer_states_its_own_wolf_check_without_hedging():
    for play, line in lines_with("speech.my_check"):
        assert Log(play).checked(play.seat, line.who, "wolf")
    for key in ("speech.suspect", "speech.lean"):
        assert not any(Log(p).checked(p.seat, line.who, "wolf") for p, line in lines_with(key))


def test_a_candidate_who_is_stepping_aside_does_not_ask_for_the_badge():
    for play, _ in lines_with("speech.race.step_aside"):
        assert all(line.key != "speech.race.plain" for line in play.lines)


def test_a_shown_card_is_never_argued_against():
    board, cited = board_named("classic9", reveal_roles=True), set()
    for seed in range(30, 48):
        for play in Table(Setup(board, seed)).play().speeches:
            keys = {line.key for line in play.lines}
            cited |= keys | {line.why.key for line in play.lines if line.why}
            known = play.knowledge
            if play.seat in known.deaths and known.roles[play.seat] is Role.WEREWOLF:
                assert keys.isdisjoint({"speech.farewell.exiled", "speech.farewell.power"})
    assert "speech.farewell.caught" in cited


def test_a_claim_to_a_card_that_has_been_shown_is_cited():
    board = board_named("classic9", reveal_roles=True, sheriff=False)
    script = {(wolf, AskKind.ATTACK): WITCH for wolf in (1, 2, 3)} | {
        (WITCH, AskKind.POTION): None,
        (WOLF, AskKind.SPEAK): says(("claim", None, Role.WITCH)),
    }
    tables = (Table(Setup(board, seed, DEAL), script=script) for seed in range(4))
    plays = [play for table in tables for play in table.play(until=ev.BallotCounted).speeches]
    clauses = {line.why.key for play in plays for line in play.lines if line.why}
    assert "reasons.against.rival_shown" in clauses
