import doctest
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import hearing_experts as benchmark
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, StanceKind
from moonhollow.talk.hearing import MAX_UNSURE, hear, listen, mentions
from moonhollow.talk.hearing.vocabulary import entries
from moonhollow.text.catalogue import Language, Words
from tests.hearing.table import BOARD, HOSTILE, NAMES, heard, sentences

OF_A_SEAT = {StanceKind.TRUST, StanceKind.SUSPECT, StanceKind.READ}
OF_A_SEAT |= {StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF}

PIECES = st.one_of(
    st.sampled_from(
        [said for name in ("day", "packmates", "plans") for said, _ in sentences(name)]
    ),
    st.sampled_from([phrase for phrase, _ in entries()]),
    st.integers(0, 13).map(str),
    st.text(max_size=4),
)
SPEECHES = st.builds(
    str.join, st.sampled_from([" ", "", ". ", "，"]), st.lists(PIECES, max_size=12)
)


@settings(max_examples=200)
@given(SPEECHES, st.sampled_from(list(BOARDS.values())), st.integers(1, 6), st.booleans())
def test_any_speech_is_heard_as_one_consistent_position(text, board, speaker, among_wolves):
    hearing = listen(text, speaker, board, NAMES, among_wolves=among_wolves)
    stances, unsure = hearing.stances, hearing.unsure
    assert stances == hear(text, speaker, board, NAMES, among_wolves=among_wolves)
    assert all(stance.fits(board) for stance in (*stances, *unsure))
    assert len(unsure) <= MAX_UNSURE
    assert not set(unsure) & set(stances)
    assert len(set(stances)) == len(stances) <= MAX_STANCES
    assert sum(stance.kind is StanceKind.CLAIM for stance in stances) <= 1
    views = Counter(stance.seat for stance in stances if stance.kind in OF_A_SEAT)
    assert set(views.values()) <= {1}
    voted = {stance.seat for stance in stances if stance.kind is StanceKind.VOTE}
    assert speaker not in voted | set(views)
    praised = (s for s in stances if s.kind in benchmark.FOR and not (s.role and s.role.is_wolf))
    assert not voted & {stance.seat for stance in praised}
    if not among_wolves:
        assert not {stance.kind for stance in stances} & {StanceKind.ATTACK, StanceKind.POSE}


@given(SPEECHES)
def test_mentions_lie_in_order_within_the_text(text):
    end = 0
    for mention in mentions(text, BOARD, NAMES):
        assert end <= mention.start < mention.end <= len(text)
        assert mention.seat in BOARD.seats
        end = mention.end


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("İ… ﬁne: BRAM's with #3", [("BRAM", 6), ("#3", 3)]),
        ("Player 12 and number two", [("Player 12", 12), ("number two", 2)]),
        ("第2天，十一號和３号投了溫妮", [("十一號", 11), ("３号", 3), ("溫妮", 8)]),
        ("狼坑357", [("3", 3), ("5", 5), ("7", 7)]),
        ("day 2: 3 wolves, 2 votes, seat 13, the brambles", []),
        ("you and he", []),
    ],
)
def test_mentions_point_into_the_text_as_typed(text, wanted):
    assert [(text[m.start : m.end], m.seat) for m in mentions(text, BOARD, NAMES)] == wanted


@pytest.mark.parametrize(
    ("names", "said", "wanted"),
    [
        ({2: "Will"}, "I will vote Will", "vote 2"),
        ({2: "Hunter"}, "I'm the hunter and Hunter is lying", "claim hunter, suspect 2"),
        ({2: "Zoë (2)"}, "vote zoë (2)", "vote 2"),
        ({2: "Ann", 3: "Ann Lee"}, "vote ann lee", "vote 3"),
        ({2: "Ann", 3: "ann"}, "vote ann", ""),
        ({2: "7", 3: ""}, "vote 7", "vote 7"),
        ({2: "You"}, "You are a wolf", ""),
        ({2: "狼王"}, "投狼王", "vote 2"),
        ({2: "Zoë"}, "vote Zoe\u0308", "vote 2"),
        ({2: "Big Dave"}, "vote dave", "vote 2"),
        ({20: "Ann"}, "vote Ann", ""),
    ],
)
def test_any_name_may_sit_at_the_table(names, said, wanted):
    assert heard(said, names=names) == wanted


@pytest.mark.parametrize(
    ("board", "said", "wanted"),
    [
        ("village9", "I saved 3", "claim doctor, protected 3"),
        ("village9", "I'm the witch, I poisoned 3", ""),
        ("classic9", "I protected 3", ""),
        ("classic9", "vote 12", ""),
    ],
)
def test_only_what_is_on_the_board_is_heard(board, said, wanted):
    assert heard(said, BOARDS[board]) == wanted


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("I am the wolf king", "claim wolf_king"),
        ("我是狼王", "claim wolf_king"),
        ("3 is the Wolf King, vote 3", "read 3 wolf_king, vote 3"),
        ("3号是狼王，5号是狼", "read 3 wolf_king, suspect 5"),
        ("3號是狼槍", "read 3 wolf_king"),
        ("3 is not the wolf king", ""),
        ("3号不是狼王", ""),
        ("I'm a wolf", "claim werewolf"),
    ],
)
def test_the_wolf_king_is_no_plain_wolf(said, wanted):
    assert heard(said, BOARDS["wolfking12"]) == wanted


def test_a_kind_of_wolf_that_is_not_in_play_is_just_a_wolf():
    assert heard("3 is the wolf king") == "suspect 3"


@pytest.mark.parametrize("role", Role)
def test_every_role_is_heard_by_its_names(role):
    board = Board.of([role, Role.WEREWOLF, *[Role.VILLAGER] * 4])
    for words, claim in zip(map(Words, Language), ("I am the {}", "我是{}"), strict=True):
        for name in (words(f"roles.{role}.name"), words(f"roles.{role}.spoken")):
            assert heard(claim.format(name), board) == f"claim {role}"


@pytest.mark.parametrize(
    ("seat", "english", "chinese"),
    [
        (13, "thirteen", "十三"),
        (14, "fourteen", "十四"),
        (15, "fifteen", "十五"),
        (16, "sixteen", "十六"),
    ],
)
def test_the_seats_of_the_largest_table_are_heard(seat, english, chinese):
    board = Board.of({"werewolf": 5, "seer": 1, "villager": 10})
    for said in (
        f"vote {seat}",
        f"vote {english}",
        f"投{seat}号",
        f"投{chinese}号",
        f"出{chinese}",
    ):
        assert heard(said, board) == f"vote {seat}"
        assert heard(said) == ""


@pytest.mark.parametrize("said", ["", " \n", "🐺🐺", "qwrt zxcv", "Дапе Замеса", "奸棵肥辞", "?!"])
def test_nonsense_is_heard_as_nothing(said):
    assert listen(said, 1, BOARD).stances == ()


def test_naming_oneself_among_the_wolves_is_no_confession():
    assert heard("1 and 3 are wolves") == "suspect 3"


@pytest.mark.parametrize("piece", HOSTILE)
def test_the_end_of_the_longest_speech_is_heard(piece):
    ending = ".\nI am the hunter."
    text = (piece * MAX_TEXT)[: MAX_TEXT - len(ending)] + ending
    assert "claim hunter" in heard(text)


def test_text_past_the_limit_is_not_heard():
    assert heard("vote 3" + " " * MAX_TEXT + "vote 5" * 10**6) == "vote 3"


def test_a_phrase_has_one_meaning():
    uses = Counter(phrase for phrase, _ in entries())
    assert [phrase for phrase, count in uses.items() if count > 1] == []


@pytest.mark.parametrize("language", benchmark.LANGUAGES)
def test_the_experts_claims_are_heard(human_games, language):
    records = benchmark.read_records(sorted(human_games.glob("makto-*.jsonl")), "development")
    rows = benchmark.tallies(records[::4], language)["power-role claims"]
    assert benchmark.f1(rows.sum(axis=0)) >= 0.92


def test_the_manuals_example_runs():
    manual = Path(__file__).parents[2] / "docs" / "hearing.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_a_count_after_the_word_for_player_is_no_seat():
    assert [m.seat for m in mentions("听老玩家一句，玩家三是狼", BOARDS["classic9"])] == [3]
