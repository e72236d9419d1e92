import random
from pathlib import Path

import pytest

from benchmarks import hearing as benchmark
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.hearing import hear
from moonhollow.talk.hearing.labels import LABELS
from moonhollow.talk.hearing.network import network
from tests.hearing.table import BOARD, NAMES, SPEAKER, heard, sentences
from training.hearing.lines import read_corpus

DAY = sentences("day")


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


def of_kinds(kinds, said, **options):
    stances = hear(said, SPEAKER, BOARD, NAMES, **options)
    return {f"{each.kind} {each.seat}" for each in stances if each.kind in kinds}


@pytest.mark.parametrize(("said", "wanted"), DAY)
def test_table_talk(said, wanted):
    assert heard(said) == wanted


@pytest.mark.parametrize(("said", "wanted"), sentences("roles"))
def test_the_rarer_roles(said, wanted):
    board = Board.of([role for role in Role if role not in (Role.GUARD, Role.DOCTOR)])
    assert heard(said, board) == wanted


@pytest.mark.parametrize("said", ["5 is an idiot", "5 is a clown", "5号是白痴", "I'm no knight"])
def test_an_insult_clears_nobody_where_there_is_no_such_card(said):
    assert "trust" not in heard(said)


@pytest.mark.parametrize(("said", "wanted"), sentences("plans"))
def test_a_result_that_is_only_foreseen_is_no_check(said, wanted):
    checks = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
    assert of_kinds(checks, said) == {act for act in wanted.split(", ") if "checked" in act}


@pytest.mark.parametrize(("said", "wanted"), sentences("packmates"))
def test_only_plain_words_attack_a_packmate(said, wanted):
    attacks = of_kinds([StanceKind.ATTACK], said, among_wolves=True, pack=(1, 4, 6, 8))
    assert attacks == {act for act in wanted.split(", ") if "attack" in act}


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        full_width,
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" ", "\u00a0 "),
        lambda text: f"\ufeff{text}\r\n\r\n",
    ],
    ids=["upper", "lower", "full width", "curly", "spaces", "saved on Windows"],
)
def test_how_a_sentence_is_typed_changes_nothing(retype):
    assert [(said, heard(retype(said))) for said, _ in DAY] == DAY


@pytest.mark.parametrize("language", ["en", "zh"])
def test_most_speeches_that_it_never_learned_from_are_heard_exactly(language):
    path = Path(__file__).parent / "speeches" / f"{language}.jsonl"
    scores = benchmark.scores(list(benchmark.readings(path)))
    assert scores["exact"] >= 0.8
    assert scores["precision"] >= 0.9


def test_the_network_has_learned_every_label_that_the_corpus_teaches():
    lines, rng = read_corpus(), random.Random(0)
    taught = {act.label for line in lines for act in line.acts}
    assert taught <= {label.name for label in network().labels.values()}
    assert taught >= {label.name for label in LABELS if not label.card}
    assert [line.text for line in lines if set(line.worded(rng)) & set("{|}$")] == []
