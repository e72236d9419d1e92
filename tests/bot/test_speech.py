"""Nothing that a bot says is silly, and its words agree with its stances and its vote."""

import re
from collections import Counter

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.hearing import hear
from moonhollow.talk.phrasing import sentences
from moonhollow.text.catalogue import Language
from tests.bot.table import all_speeches, sample

AGAINST = {StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.CHECKED_WOLF}
FOR = {StanceKind.TRUST, StanceKind.CHECKED_GOOD}
MALFORMED = (
    r"[][{}|]|None|  | [,.]|(^|[.!?] )[a-z]|[，。][，。]|\b(you|I) (has|is|looks)\b|\bi\b"
    r"|\b(he|she) (have|are|were)\b|\b(for|on|to|with) (he|she|I)\b(?! think)"
)
CHECKS = {StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF}


def named(stances, kinds):
    return {stance.seat for stance in stances if stance.kind in kinds}


def backed(stances):
    reads = {s.seat for s in stances if s.kind is StanceKind.READ and s.role is not Role.WEREWOLF}
    return named(stances, FOR) | reads


@pytest.mark.parametrize("language", Language)
def test_a_sentence_is_hardly_ever_said_twice_in_a_match_and_seldom_in_ten(language):
    def repeats(tables, mask):
        talk = [(table, spoke) for table in tables for spoke in table.all(ev.Spoke)]
        said = Counter(
            mask(table, s) for table, spoke in talk for s in sentences(spoke.speech.text)
        )
        return 1 - len(said) / said.total()

    def without_names(table, sentence):
        return re.sub("|".join([r"\d+号", *table.header.names.values()]), "X", sentence)

    tables = sample(language)
    assert repeats(tables, lambda table, sentence: (table, sentence)) < 0.002
    assert repeats(tables[:10], without_names) < 0.15


@pytest.mark.parametrize("language", Language)
def test_words_are_well_formed(language):
    for table in sample(language):
        for spoke in table.all(ev.Spoke | ev.WolfSpoke):
            assert not re.search(MALFORMED, text := spoke.speech.text), text
            assert text[-1] in ".!?。！？"


def test_nobody_accuses_themselves_or_the_dead():
    for play in all_speeches():
        accused = named(play.answer.move.stances, {StanceKind.SUSPECT, StanceKind.VOTE})
        assert accused.isdisjoint({play.seat, *play.knowledge.deaths})


def test_no_speech_is_both_for_and_against_a_seat():
    for play in all_speeches():
        stances = play.answer.move.stances
        assert backed(stances).isdisjoint(named(stances, AGAINST))


def test_a_seer_true_or_false_keeps_one_story():
    for table in sample():
        claims, checks = {}, {}
        for play in table.speeches:
            for stance in play.answer.move.stances:
                if stance.kind is StanceKind.CLAIM and stance.role is not Role.VILLAGER:
                    assert claims.setdefault(play.seat, stance.role) is stance.role
                elif stance.kind in CHECKS:
                    assert claims[play.seat] is Role.SEER
                    assert checks.setdefault((play.seat, stance.seat), stance.kind) is stance.kind
                    assert sum(seer == play.seat for seer, _ in checks) <= play.knowledge.day
                elif stance.kind in AGAINST:
                    assert checks.get((play.seat, stance.seat)) is not StanceKind.CHECKED_GOOD


def test_a_wolf_claims_to_be_the_seer_in_most_matches():
    claim = Stance(StanceKind.CLAIM, role=Role.SEER)
    league = [table for table in sample() if table.setup.board.name == "classic9"]
    posed = [
        any(
            claim in play.answer.move.stances and table.setup.roles[play.seat - 1] is Role.WEREWOLF
            for play in table.speeches
        )
        for table in league
    ]
    assert sum(posed) > 0.7 * len(league)


def test_an_uncontested_seer_is_not_exiled():
    claim, uncontested = Stance(StanceKind.CLAIM, role=Role.SEER), 0
    for table in sample() + sample(Language.ZH):
        seers = set()
        for event in table.game.events:
            if isinstance(event, ev.Spoke) and claim in event.speech.stances:
                seers.add(event.seat)
            elif isinstance(event, ev.Exiled) and len(seers) == 1:
                uncontested += 1
                assert event.seat not in seers or table.setup.roles[event.seat - 1] is Role.WEREWOLF
    assert uncontested > 10


def test_a_ballot_follows_the_speech_or_its_motive_says_what_changed():
    kept = changed = 0
    for table in sample():
        calls = {}
        for play in table.plays:
            day = play.knowledge.day, play.seat
            if play.is_day_speech:
                kinds = {stance.kind for stance in play.answer.move.stances}
                if kinds & {StanceKind.VOTE, StanceKind.RETRACT_VOTE}:
                    calls[day] = play.answer.move.stances
            elif play.turn.ask.kind is AskKind.VOTE:
                for called in named(calls.get(day, ()), {StanceKind.VOTE}):
                    kept += called == play.answer.move
                    if called != play.answer.move:
                        changed += 1
                        assert table.header.names[called] in play.answer.motive
    assert 0 < changed < 0.15 * kept


@pytest.mark.parametrize("language", Language)
def test_what_is_heard_in_the_words_hardly_ever_contradicts_the_stances(language):
    wrong = []
    for table in sample(language):
        for play in table.speeches:
            text, meant = play.answer.move.text, play.answer.move.stances
            heard = hear(
                text, play.seat, table.setup.board, table.header.names, view=play.turn.view
            )
            if backed(heard) & named(meant, AGAINST) or named(heard, AGAINST) & backed(meant):
                wrong.append(text)
    assert len(wrong) < 0.01 * sum(len(table.speeches) for table in sample(language)), wrong
