"""Spoken lines: pronouns, capitals, and that every template can be filled in."""

import re
from random import Random

import pytest

from moonhollow.players.cast import CAST
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.talk.pronouns import pronoun_of
from moonhollow.talk.referring import Prose
from moonhollow.text.catalogue import Language, Words

NAMES = {1: "Ilse", 2: "Bram", 3: "Mei", 4: "Kasim", 5: "xX_{who}[a|b]"}


def told(*parts, language=Language.EN, to=None):
    """Ilse speaks. A part is fixed words, or a seat with the form wanted."""
    prose = Prose(Words(language), NAMES, speaker=1)
    prose.addressee = to
    for part in parts:
        prose.write(part) if isinstance(part, str) else prose.refer(*part)
    return prose.text


def test_a_player_is_named_and_then_has_a_pronoun():
    text = told(
        (2, "he"), " voted for ", (3, "him"), ". ", (2, "is"), " wrong about ", (3, "him"), "."
    )
    assert text == "Bram voted for Mei. He's wrong about her."


def test_no_pronoun_is_used_where_it_could_be_someone_else():
    assert told((2, "he"), " backed ", (4, "him"), ", so vote ", (2, "him")).endswith("vote Bram")
    assert (
        told((2, "he"), "投了", (3, "him"), "，出", (2, "him"), language=Language.ZH)
        == "2号投了3号，出2号"
    )
    assert (
        told("我出", (3, "him"), "，", (3, "he"), "划水", language=Language.ZH) == "我出3号，她划水"
    )


def test_the_speaker_is_i_and_the_listener_is_you():
    assert told((2, "has"), " ", (1, "his"), " vote. ", (1, "is"), to=2) == "You have my vote. I'm"


def test_a_strangers_name_is_kept_as_it_is_and_never_given_a_pronoun():
    assert told((5, "he"), " lied, so vote ", (5, "him")) == f"{NAMES[5]} lied, so vote {NAMES[5]}"


@pytest.mark.parametrize("language", Language)
def test_each_of_the_cast_has_the_pronoun_of_their_story_and_sayings_of_their_own(language):
    words = Words(language)
    for character in CAST:
        pronoun = pronoun_of(words(f"cast.name.{character}"))
        story = Words()(f"cast.about.{character}.story")
        assert re.search(r"\b(he|his)\b" if pronoun == "he" else r"\b(she|her)\b", story, re.I)
        assert any(key.split(".")[1] == character for key in words.entries("flourishes"))


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("section", ["speech", "pack", "reasons", "voices"])
def test_every_template_can_be_said(language, section):
    words, why = Words(language), Line("reasons.fact.silent", day=1)
    phraser = Phraser(words, DEFAULT_BOARD, NAMES, "quiet", 2, Random(0), speaker=1)
    for key in words.entries(section):
        for _ in range(20):
            text = phraser.say([Line(key, 2, 3, Role.SEER, 1, why, to=4)])
            assert not re.search(r"[][{}|]|None", text), key
