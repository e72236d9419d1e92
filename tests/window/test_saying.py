"""Saying things without typing, and reading where everyone stands."""

import re
from itertools import islice

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.speech import (
    MAX_REMARK,
    Ground,
    Stance,
    StanceKind,
    Topic,
    citation,
)
from moonhollow.showing.captions import Face
from moonhollow.showing.lines import Phrasebook
from moonhollow.showing.offers import Offers
from moonhollow.showing.shown import ShownSoFar
from moonhollow.showing.stance_choices import StanceChoices
from moonhollow.talk.addressing import Address, addressed_by
from moonhollow.text.catalogue import Language
from moonhollow_desktop.context import words_in
from moonhollow_desktop.standings.panel import Standings
from moonhollow_desktop.table.pages import speech_chips
from moonhollow_desktop.table.speech_editing import SpeechDraft
from tests.window.hands import (
    button,
    click,
    pick_from_menu,
    press,
    until,
    visible_text,
    with_open_floor,
)
from tests.window.scripted import ME, asked_for, plain_board, remark

Kind = StanceKind
BOARD = BOARDS["classic12"]
NAMES = dict(enumerate(["Jo", "Bram", "Mei", *"DEFGHIJKL"], 1))


def shown_of(*events, language="en"):
    opening = ev.MatchBegan(BOARD), ev.NightFell(1), ev.DayBroke(1)
    return ShownSoFar(BOARD, NAMES, words_in(Language(language)), ME, (*opening, *events))


def choices_in(options, widest=None):
    for option in islice(options(), widest):
        if option.more:
            yield from choices_in(option.more, widest)
        elif option.stances:
            yield option.stances


def test_every_kind_of_stance_can_be_added_by_hand():
    choices, found = StanceChoices(shown_of()), set()
    for option in (*choices.everything(), *choices.everything(among_wolves=True)):
        for inner in option.more() if option.more else [option]:
            found |= {stance for (stance,) in choices_in(lambda inner=inner: [inner], 4)}
    assert all(stance.fits(BOARD) for stance in found)
    assert {stance.kind for stance in found} == set(Kind)
    assert {stance.ground for stance in found} == {None, *Ground}
    assert {stance.topic for stance in found} == {None, *Topic}


@pytest.mark.parametrize("language", Language)
def test_all_that_is_offered_makes_a_short_whole_sentence_and_cites_only_the_truth(language):
    record = play_match(MatchPlan(board=with_open_floor(), seed=5, watch="god").header())
    board, names = record.header.setup.board, record.header.names
    last_vote = max(i for i, e in enumerate(record.events) if isinstance(e, ev.BallotCounted))
    shown = ShownSoFar(board, names, words_in(language), "public", record.events[:last_vote])
    offers, cited = Offers(shown, shown.knowledge.alive[0]), set()
    for menu in (menu for seat in board.seats for menu in offers.at_portrait(seat).values()):
        for stances in choices_in(menu, 7):
            text = offers.phrasebook.line(stances).text
            assert all(stance.fits(board) for stance in stances)
            assert len(text) <= MAX_REMARK
            assert not re.search(r"None|[{}]|  | [.,]|^[a-z]", text), text
            cited |= {stance for stance in stances if stance.ground}
    assert len(cited) > 10
    assert all(fact in shown.debate.facts_about(fact.seat) for fact in cited)


def test_every_reason_has_its_sentence():
    assert {f"lines.because.{g}" for g in Ground} <= words_in(Language.EN).entries("lines").keys()


@pytest.mark.parametrize(
    ("language", "words"), [("en", r"Mei.*\. .*\b[Ss]he\b.* me\b"), ("zh", "3号.*。.*她.*我")]
)
def test_a_line_names_a_seat_once_and_the_speaker_never(language, words):
    stances = Stance(Kind.SUSPECT, 3), citation(Ground.VOTED, 3, ME, day=1)
    assert re.search(words, Phrasebook(shown_of(language=language), ME).line(stances).text)


def test_a_line_counts_only_while_the_draft_holds_it():
    line = Phrasebook(shown_of(), ME).line([Stance(Kind.VOTE, 3)])
    draft = SpeechDraft("Vote 2.").saying(line, " ").saying(line, " ")
    assert (draft.text, draft.typed) == (f"Vote 2. {line.text}", "Vote 2.")
    heard = (Stance(Kind.VOTE, 2),)
    assert draft.corrected(heard) == line.stances
    assert SpeechDraft("Vote 2.", lines=draft.lines).corrected(heard) == heard


def test_secondary_stances_share_one_chip_and_the_sharpest_address_counts(themed_app):
    stances = Stance(Kind.ANSWER, 3), citation(Ground.SILENT, 3), Stance(Kind.VOTE, 3)
    spoke = remark(2, "Words.", Stance(Kind.AGREE, 4), *stances)
    chips = speech_chips(spoke.speech, shown_of().narrator, 6)
    assert [chip.text() for chip in chips] == ["vote 3", "+1"]
    assert [*addressed_by(spoke).items()] == [(3, Address.ACCUSED), (4, Address.AGREED)]


def test_i_accuse_from_a_portrait_with_a_true_reason_by_keyboard_alone(run, sit):
    async def accuse():
        script = [remark(2, "Not four.", Stance(Kind.TRUST, 4))]
        window, table = await sit(script, asked_for(AskKind.REMARK))
        press(window, Qt.Key.Key_Escape)
        QTest.keyClicks(window.focusWidget(), "2")
        assert "Not four." in visible_text(table.side.standings)
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
            press(window, key)
        pick_from_menu("call the vote", table.shown.names[4])
        assert table.seat_actions.isHidden()
        press(window, Qt.Key.Key_Return)
        await until(lambda: len(table.shown.remarks) == 2)
        reason = citation(Ground.BACKED, 2, 4, day=1)
        stances = Stance(Kind.SUSPECT, 2), reason, Stance(Kind.VOTE, 2)
        assert table.shown.remarks[1].speech.stances == stances

    run(accuse())


def test_a_seer_reports_and_states_a_badge_plan_without_typing(run, sit):
    async def campaign():
        board = plain_board(sheriff=True)
        window, table = await sit([], asked_for(AskKind.SPEAK), board=board, role=Role.SEER)
        click(button(table, "Report"))
        pick_from_menu("I checked a wolf", "7")
        click(button(table, "Badge plan"))
        pick_from_menu("2", "9", "tear")
        assert [table.shown.narrator.stance(s) for s in table.composer.speech.stances] == [
            *("I am the Seer", "checked 7: wolf", "will check 2", "will check 9"),
            *("2 good: badge to 2", "2 wolf: tear badge"),
        ]
        assert table.composer.speech.text.count("Seer") == 1
        QTest.keyClick(table.composer.box, Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
        assert table.side.standings.overview.isVisible()
        assert window.focusWidget() is table.composer.box

    run(campaign())


@pytest.fixture
def standings(themed_app, qtbot):
    plan = Stance(Kind.WILL_CHECK, 5), Stance(Kind.BADGE_IF_WOLF, 5)
    votes = ((2, 6), (3, 4), (4, None))
    shown = shown_of(
        remark(2, "Seer here.", Stance(Kind.CLAIM, role=Role.SEER), *plan),
        remark(3, "Six goes.", Stance(Kind.READ, 2, Role.SEER), Stance(Kind.VOTE, 6)),
        ev.BallotCounted(AskKind.VOTE, 1, votes, ((6, 1.5), (4, 1.0))),
        ev.NightFell(2),
        ev.DayBroke(2),
        ev.Dawn((2,)),
        ev.BadgePassed(2, None),
        remark(3, "Four voted nine.", citation(Ground.VOTED, 4, 9), Stance(Kind.VOTE, 4)),
        remark(
            4, "No. And you, Jo?", Stance(Kind.DISPUTE, 3), Stance(Kind.ASK, 1, topic=Topic.ROLE)
        ),
    )
    board = Standings(shown, {seat: Face("bram", name, "") for seat, name in NAMES.items()})
    qtbot.addWidget(board)
    board.show()
    return board


def test_the_board_shows_claims_sides_calls_ballots_questions_and_what_the_badge_told(standings):
    text = visible_text(standings)
    for part in ("claims Seer", "by the badge, checked 5: wolf", "by 3", "4 D asks 1: role?"):
        assert part in text
    rows = [
        [getattr(standings.grid.item(s - 1, c), "text", str)() for c in range(4)] for s in (3, 4)
    ]
    assert rows == [["3 Mei", "2", "4", "4!"], ["4 D", "", "", "–"]]


def test_a_seats_record_marks_a_broken_promise_and_a_corrected_misquote(standings):
    standings.grid.cellClicked.emit(2, 0)
    text = visible_text(standings)
    for part in ("called for 6 F, and voted otherwise", "corrected: 4 voted 9", "Six goes."):
        assert part in text
    assert "Seer here." not in text
    click(standings.record.back)
    assert standings.overview.isVisible()
