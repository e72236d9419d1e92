"""Bots on the open floor, with a guest whose remarks are scripted."""

from dataclasses import replace
from random import Random

import pytest

from moonhollow.match.seating import turn_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.voting import worth_suspecting
from moonhollow.players.player import Turn
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import HAND_KINDS, Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.rules.speech import Speech, Stance, StanceKind, Topic
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.debate import Debate
from moonhollow.talk.roles import report_of
from moonhollow.text.catalogue import Language
from tests.belief.tables import babble
from tests.bot.table import Table, board_named, playing, sample, stating
from tests.bot.test_listening import DEAL, NO_FALSE_SEER, QUIET_NIGHT

WOLF, SEER, WITCH, GUEST, TARGET = 1, 4, 5, 7, 8
OPEN = board_named("classic9", sheriff=False, open_floor=True)
SEEDS = range(12)
ANSWER = Stance(StanceKind.ANSWER, GUEST)


def everyone(kind):
    return {(seat, kind): None for seat in OPEN.seats}


def table_with(script, seed):
    return Table(
        Setup(OPEN, seed, DEAL), script=QUIET_NIGHT | script, skills=NO_FALSE_SEER, guests=[GUEST]
    )


def floors(*remarks, script=None, seeds=SEEDS):
    """First days with no death, on which the guest cuts in with these."""
    for seed in seeds:
        moves = {(GUEST, AskKind.REMARK): list(remarks)} | (script or {})
        yield table_with(moves, seed).play(until=ev.BallotCounted)


def replies(table):
    """The remarks after the guest's first."""
    remarks = [spoke for spoke in table.all(ev.Spoke) if spoke.kind is AskKind.REMARK]
    return remarks[[spoke.seat for spoke in remarks].index(GUEST) + 1 :]


@pytest.mark.parametrize("topic", Topic)
@pytest.mark.parametrize("seat", [WOLF, SEER, WITCH, TARGET])
def test_a_question_is_answered_at_once(topic, seat):
    for table in floors(stating(f"ask {seat} {topic}"), seeds=range(3)):
        reply = replies(table)[0]
        assert reply.seat == seat
        assert ANSWER in reply.speech.stances


def test_the_seer_answers_with_its_checks_and_a_wolf_with_its_cover():
    for table in floors(
        stating(f"ask {SEER} role", f"ask {SEER} night"), stating(f"ask {WOLF} role")
    ):
        answers = {s.seat: s.speech.stances for s in replies(table) if ANSWER in s.speech.stances}
        assert report_of(table.all(ev.Checked)[0]) in answers[SEER]
        assert Stance(StanceKind.CLAIM, role=Role.WEREWOLF) not in answers[WOLF]


def test_in_league_order_a_question_is_answered_on_the_next_turn():
    setup = Setup(board_named("classic9", sheriff=False), 0, DEAL, ((GUEST, TARGET),))
    script = QUIET_NIGHT | {(GUEST, AskKind.SPEAK): stating(f"ask {TARGET} suspects")}
    table = Table(setup, script=script).play(until=ev.BallotCounted)
    assert ANSWER in table.speeches[0].answer.move.stances


def second_days(*remarks, seeds=SEEDS):
    """To the ballot. The day before, only the seer and the target voted, each for the other."""
    for seed in seeds:
        script = everyone(AskKind.VOTE) | everyone(AskKind.HAND) | everyone(AskKind.DEFEND)
        script |= {(TARGET, AskKind.VOTE): SEER, (SEER, AskKind.VOTE): TARGET}
        table = table_with(script | {(SEER, AskKind.CHECK): 9}, seed).play(until=ev.NobodyExiled)
        table.script = QUIET_NIGHT | {(WITCH, AskKind.POTION): None, (SEER, AskKind.CHECK): 6}
        table.script[GUEST, AskKind.REMARK] = list(remarks)
        while table.game.pending[0].kind is not AskKind.VOTE:
            table.step()
        yield table


def test_a_true_reason_moves_votes_and_a_false_one_turns_them_on_the_speaker():
    def votes(*codes):
        cast = [
            table.bots[ask.seat].decide(turn_for(table.game, ask)).move
            for table in second_days(stating(*codes, f"vote {TARGET}"), seeds=range(24))
            for ask in table.game.pending
            if ask.seat != GUEST
        ]
        return cast.count(TARGET), cast.count(GUEST)

    true, spared = votes(f"because voted {TARGET} {SEER}")
    false, blamed = votes(f"because voted {TARGET} {WITCH}")
    assert true > false
    assert blamed > spared


def test_a_misquote_is_corrected_with_what_really_happened():
    truth = stating(f"dispute {GUEST}", f"because voted {TARGET} {SEER} day 1").stances
    for table in second_days(stating(f"because voted {TARGET} {WITCH} day 1", f"vote {TARGET}")):
        assert list(Debate(table.game.events).corrected) == [GUEST]
        assert set(truth) <= set(replies(table)[0].speech.stances)


def test_a_persons_true_reason_puts_a_bystander_on_the_table_during_a_duel():
    script = QUIET_NIGHT | everyone(AskKind.VOTE) | everyone(AskKind.HAND)
    script |= {(WITCH, AskKind.POTION): None, (SEER, AskKind.CHECK): 9}
    tables = [Table(Setup(OPEN, seed, DEAL), script=script, guests=[GUEST]) for seed in SEEDS]
    for table in tables:
        table.play(until=ev.NobodyExiled)
        while table.game.pending[0].kind is not AskKind.VOTE:
            table.step()
    duels = [table for table in tables if len(Debate(table.game.events).seers) == 2]

    def heeders(*codes):
        remark, found = ev.Spoke(GUEST, AskKind.REMARK, stating(*codes, f"vote {TARGET}")), 0
        for table in duels:
            for ask in table.game.pending:
                if ask.seat not in (GUEST, TARGET):
                    view = View(ask.seat, (*table.game.view(ask.seat).events, remark))
                    mind = Bot(table.seatings[ask.seat]).mind_at(Turn(ask, view))
                    found += TARGET in worth_suspecting(mind, mind.others)
        return found

    false = heeders(f"because voted {TARGET} {WITCH}")
    assert heeders(f"because abstained {TARGET}") > 2 * max(heeders(), false)


def test_a_reason_counts_once_however_often_it_is_given():
    def is_uncited(table):
        return all(each.cited.seat != WOLF for each in Debate(table.game.events).arguments)

    table = next(filter(is_uncited, second_days()))
    ask, seating = table.game.pending[-1], table.seatings[9]

    def suspicion(*codes, times=1):
        remark = ev.Spoke(GUEST, AskKind.REMARK, stating(*codes, f"suspect {WOLF}"))
        view = View(9, (*table.game.view(9).events, *[remark] * times))
        return Mind(Turn(ask, view), seating, Bot(seating)._recall(view)).belief.wolf[WOLF]

    reason = f"because abstained {WOLF}"
    assert suspicion() < suspicion(reason) == suspicion(reason, times=3)


def test_a_confession_is_taken_at_its_word():
    tables = floors(stating("claim werewolf"), script={(SEER, AskKind.CHECK): 9})
    votes = [target for table in tables for _, target in table.all(ev.BallotCounted)[0].votes]
    assert votes.count(GUEST) > 0.7 * len(votes)


def test_a_remark_that_says_nothing_is_met_with_a_question():
    plays = [play for table in floors(Speech("Green ideas sleep.")) for play in table.speeches]
    assert sum(line.key == "speech.puzzled" for play in plays for line in play.lines) == len(SEEDS)


def test_the_seer_heeds_a_request_for_a_check():
    def checks(*remarks):
        tables = list(floors(*remarks, script=everyone(AskKind.VOTE)))
        for table in tables:
            while len(table.all(ev.Checked)) < 2:
                table.step()
        return sum(table.all(ev.Checked)[1].target == TARGET for table in tables)

    assert checks(stating(f"request check {TARGET}")) > checks() + 2


def test_a_seer_true_or_false_keeps_its_promise_and_its_badge_plan():
    told = 0
    for table in sample() + sample(Language.ZH):
        claims = Claims(table.game.events)
        assert not claims.broken_plans
        for seer, report in claims.told_by_badge.items():
            told += 1
            if table.setup.roles[seer - 1] is Role.SEER:
                is_wolf = table.setup.roles[report.seat - 1].is_wolf
                assert is_wolf == (report.kind is StanceKind.CHECKED_WOLF)
    assert told > 5


def test_a_wolf_who_insists_has_their_way_and_the_pack_does_not_split():
    script = {
        (WOLF, AskKind.WOLF_TALK): stating(f"attack {TARGET}"),
        (WOLF, AskKind.ATTACK): TARGET,
    }
    script[WOLF, AskKind.PACK_HAND] = Act.RAISE_HAND
    for seed in SEEDS:
        table = Table(Setup(OPEN, seed, DEAL), script=script, guests=[WOLF]).play(
            until=ev.PackVoted
        )
        assert {target for _, target in table.all(ev.PackVoted)[0].votes} == {TARGET}


def test_whether_a_bot_wants_the_floor_follows_from_the_public_log_and_not_from_its_role():
    """Each hand is asked again of a twin that was dealt another role, and has other tactics."""
    hands = [p for table in sample()[:12] for p in table.plays if p.turn.ask.kind is AskKind.HAND]
    for place, play in enumerate(hands[::3]):
        began, *public = (event for event in play.turn.view.events if isinstance(event, ev.Public))
        role = began.board.roles[place % len(began.board.roles)]
        view = View(play.seat, (began, ev.RoleDealt((play.seat,), play.seat, role), *public))
        twin = Bot(replace(play.seating, skills=playing(calls_vote=place % 2)))
        assert twin.decide(Turn(play.turn.ask, view, luck=place)).move == play.answer.move
    assert {play.answer.move for play in hands} == {None, Act.RAISE_HAND}


@pytest.mark.parametrize("seed", range(24))
def test_a_bot_that_gets_the_floor_always_uses_it_whatever_nonsense_is_said(seed):
    rng, board = (
        Random(seed),
        board_named(("classic9", "guard9", "party7")[seed % 3], open_floor=True),
    )
    table = Table(Setup(board, seed), list(Language)[seed % 2], guests=[1, 2, 3])
    while asks := table.game.pending:
        for ask in asks:
            if ask.seat <= 3 and ask.takes_speech:
                answer = Answer(babble(rng, board))
            elif ask.seat <= 3 and ask.kind in HAND_KINDS:
                answer = Answer(rng.choice(ask.options))
            else:
                answer = table.bots[ask.seat].decide(turn_for(table.game, ask))
                check_answer(ask, answer, board)
                assert ask.kind is not AskKind.REMARK or answer.move.text
            table.game.submit(ask, answer)


def test_a_confession_is_answered_with_a_call_to_exile():
    for table in floors(stating("claim werewolf"), seeds=range(6)):
        assert any(Stance(StanceKind.VOTE, GUEST) in s.speech.stances for s in replies(table)[:2])


def test_a_request_is_acknowledged_by_whoever_claims_the_power():
    for table in floors(stating(f"request check {GUEST}"), seeds=range(6)):
        if SEER in Debate(table.game.events).seers:
            assert any(s.seat == SEER and ANSWER in s.speech.stances for s in replies(table))


def test_no_speech_says_the_same_thing_twice():
    for table in sample():
        for play in table.speeches:
            said = [line._replace(link=None) for line in play.lines]
            assert len(set(said)) == len(said)


def test_a_vote_that_nearly_everyone_cast_is_not_held_against_one_of_them():
    for table in sample():
        debate = Debate(table.game.events)
        for fact in (each.cited for each in debate.arguments if each.cited.ground == "elected"):
            cast = [to for _, to in debate.ballots[0][1].votes]
            assert cast.count(fact.other) < len(cast)
