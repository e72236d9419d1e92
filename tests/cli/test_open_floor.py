"""The open floor in the terminal. The other seats are scripted, so that each case comes about."""

import io
import sys

import pytest

from moonhollow.cli import play
from moonhollow.cli.terminal import prompt
from moonhollow.cli.terminal.line_editor import LineEditor
from moonhollow.records.match_file import read_match
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import Speech
from moonhollow.talk.hearing import Hearing
from moonhollow.talk.notation import stance_code
from tests.cli.chatter import seat_as_bots, stances

TABLE = ("play", "--seed", 1, "--seat", 1, "--rule", "sheriff=false", "--no-copilot")


@pytest.fixture
def sit(moonhollow, monkeypatch, home):
    """The others make one remark each of `remarks`. Gives the output, and who made the remarks."""

    def sit(*lines, remarks=("trust 2",) * 3, role="villager", flags=()):
        seat_as_bots(monkeypatch, remarks)
        monkeypatch.setattr(play, "learn_from", lambda *_: [])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        result = moonhollow(*TABLE, "--role", role, *flags)
        assert result.status == 0
        (path,) = home.glob("matches/**/*.jsonl")
        events = read_match(path).events
        said = [e for e in events if isinstance(e, ev.Spoke) and e.kind is AskKind.REMARK]
        return result.out, said

    return sit


def order(said):
    return ["me" if remark.seat == 1 else "other" for remark in said]


@pytest.mark.parametrize("flags", [["--league-order"], ["--rule", "open_floor=false"]])
def test_league_order_has_no_floor_and_says_so(sit, flags):
    out, said = sit("hand", "", flags=flags)
    assert not said
    assert "keeps to league order" in out
    assert "Whom do you vote" in out


def test_i_get_a_last_call_and_the_end_of_the_input_saves_the_match(sit):
    out, said = sit("", "I suspect 3", "")
    assert order(said) == ["other", "other", "other", "me"]
    assert out.count("Anything to say") == 1
    assert "1 Traveller → 3 " in out
    assert "Whom do you vote" in out


def test_i_reply_first_when_asked_and_am_not_pestered_after_passing(sit):
    out, said = sit("", "", "pass", remarks=("ask 1 role", "trust 2", "trust 2", "trust 2"))
    assert "→ 1 Traveller: Remark 0." in out
    assert out.index("You were asked by") < out.index("Remark 1.")
    assert (order(said), out.count("Enter passes")) == (["other"] * 4, 2)
    assert "Whom do you vote" in out


@pytest.mark.parametrize("word", ["hand", "举手"])
def test_a_raised_hand_gets_the_floor_first(sit, word):
    _, said = sit(word, "", "I suspect 3", "")
    assert order(said) == ["me", "other", "other", "other"]


@pytest.mark.parametrize("word", ["vote", " Move on ", "投票"])
def test_moving_on_ends_the_floor(sit, word):
    out, said = sit("", word, remarks=("suspect 1", "trust 2", "trust 2"))
    assert "You were accused by" in out
    assert (len(said), "Whom do you vote" in out) == (1, True)


def test_typing_between_remarks_cuts_in(sit, monkeypatch):
    typed = iter(["", "table", "I suspect 3"])
    monkeypatch.setattr(LineEditor, "read_if_begun", lambda *_: next(typed, ""))
    out, said = sit("", "")
    assert order(said) == ["other", "me", "other", "other"]
    assert said[1].speech.text == "I suspect 3"
    assert "Where everyone stands" in out


def test_a_huge_remark_and_one_that_says_nothing_are_answered(sit):
    out, said = sit("", "word " * 20_000, "...", "")
    assert "99999 characters, and a remark may run to 400" in out
    assert "no question, claim or opinion" in out
    assert said[-1].speech == Speech("...")


def test_an_unsure_reading_is_offered_and_only_counts_if_taken(sit, monkeypatch):
    hearing = Hearing(stances("trust 2"), stances("suspect 3", "vote 3"))
    monkeypatch.setattr(prompt, "listen", lambda *_, **__: hearing)
    out, said = sit("", "Hm, 3.", "＋B", "")
    assert "+a [suspect 3]  +b [vote 3]" in out
    assert list(map(stance_code, said[-1].speech.stances)) == ["trust 2", "vote 3"]


def test_a_voices_model_may_listen_too(moonhollow, monkeypatch):
    monkeypatch.setattr(prompt, "listen", lambda *_, **__: Hearing(()))
    monkeypatch.setattr(sys, "stdin", io.StringIO("I suspect 3.\n+model\n"))
    out = moonhollow(
        *TABLE, "--role", "villager", "--village", "voice@mock", "--wolves", "random"
    ).out
    assert "+a [suspect 3]" in out


def test_the_table_command_shows_claims_calls_and_ballots(sit):
    out, _ = sit("", "", "3", "局势", remarks=("claim seer", "vote 4"))
    shown = out[out.index("Where everyone stands") :]
    assert "[I am the Seer]" in shown
    assert "day 1 → 3" in shown
    assert "(out)" in shown


def test_the_pack_hears_me_again_until_i_am_done(sit):
    out, _ = sit("", "done", role="werewolf")
    assert out.count("Anything more for your pack?") == 1
    assert "Whom should the pack attack?" in out
