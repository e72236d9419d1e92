"""Sentences that must not be misread."""

import re

import pytest

from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import BallotCounted
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words

HE = re.compile("(?<!其)他(?!们)")


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["3 Jo gets 1.5 votes, from 1 Al", "1 Al gets 1 vote, from 3 Jo"]),
        ("zh", ["3号Jo得 1.5 票，来自1号Al", "1号Al得 1 票，来自3号Jo"]),
    ],
)
def test_a_count_of_votes_cannot_be_taken_for_a_seat(language, lines):
    ballot = BallotCounted(AskKind.VOTE, 1, ((1, 3), (3, 1)), ((3, 1.5), (1, 1.0)))
    assert Narrator(Words(Language(language)), {1: "Al", 3: "Jo"}).ballot_lines(ballot) == lines


@pytest.mark.parametrize(
    "section",
    [
        "speech",
        "voices",
        "pack",
        "reasons",
        "motives",
        "flourishes",
        "copilot",
        "review",
        "tactics",
    ],
)
def test_no_template_guesses_that_a_player_is_a_man(section):
    words = Words(Language.ZH)
    assert [key for key in words.entries(section) if HE.search(str(words.templates(key)))] == []
