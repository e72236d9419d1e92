import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from moonhollow.cli.terminal.choices import read_choice
from moonhollow.cli.terminal.prompt import Prompt
from moonhollow.match.seating import turn_for
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.game import Game, Setup
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import ToldError

NAMES = {3: "Tomas", 9: "小梅"}
AGAIN = "asked again"


def turn_at(kind, day=1):
    """Seats 1 to 3 are the wolves. They attack 9 and then 8, and the witch saves 9."""
    game = Game(Setup(deal=DEFAULT_BOARD.roles))
    while True:
        ask = game.pending[0]
        today = sum(type(event).__name__ == "NightFell" for event in game.events)
        if (ask.kind, today) == (kind, day):
            return turn_for(game, ask)
        moves = {AskKind.ATTACK: 10 - today, AskKind.POTION: Act.HEAL}
        game.submit(ask, Answer(moves.get(ask.kind)))


def each(kind, meant, *typed):
    return [(kind, text, meant) for text in typed]


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        *each(
            "potion", Act.HEAL, "save 9", "救9号", "Heal seat 9.", "救小梅", "用解药救９号", "save"
        ),
        *each("potion", 9, "poison 9", "毒9号"),
        *each("potion", 3, "3", "poison Tomas", "毒掉三号"),
        *each("potion", None, "不救", "pass", ""),
        *each(
            "potion", AGAIN, "9", "save 3", "don't save 9", "不救9号", "别毒3", "save 9 poison 3"
        ),
        *each("vote", 3, "3", "I vote for 3", "投3号", "Tomas!", "出3号吧", "vote out seat 3"),
        *each("vote", None, "pass", "Abstain", "弃票", "nobody"),
        *each("vote", AGAIN, "anyone but 3", "not 3", "不投3", "除了3号", "trust 3", "3?", "保3号"),
        *each("vote", AGAIN, "3 is good", "save 3", "3 or 4", "no 3", "!3", "-3"),
        *each("vote", 3, "No. 3", "#3"),
        *each("vote", None, "I'll pass", "no vote", "压手"),
        *each("potion", Act.HEAL, "救一下9号"),
        *each("attack", AGAIN, "spare 9", "别刀9"),
        *each("run", Act.RUN, "yes", "上警"),
        *each("run", None, "no", "不上警"),
    ],
)
def test_a_typed_choice_is_what_was_meant_or_is_asked_again(kind, typed, meant):
    try:
        choice = read_choice(typed, turn_at(AskKind(kind)), NAMES)
    except ToldError:
        choice = AGAIN
    assert choice == meant


@pytest.fixture
def at_terminal(monkeypatch, capsys):
    def ask(turn, keys):
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
            keyboard.send_text(keys)
            keyboard.close()
            return Prompt(DEFAULT_BOARD, Narrator(Words(), NAMES), copilot=False).ask(turn)

    return ask


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("Vote 5\x1b[Dfor \r\r", "Vote for 5"),
        ("\x1b[200~I trust 4.\r\nVote 5.\x1b[201~\r\r", "I trust 4.\nVote 5."),
        ("I trust 4.\rVote 5.\r\r", "I trust 4. Vote 5."),
    ],
    ids=["arrow key", "paste", "paste that the terminal does not mark"],
)
def test_a_speech_is_typed_in_a_line_editor(keys, said, at_terminal):
    assert at_terminal(turn_at(AskKind.SPEAK), keys).text == said


def test_an_attack_on_a_packmate_needs_a_yes(at_terminal):
    assert at_terminal(turn_at(AskKind.ATTACK), "2\r\r7\r") == 7
    assert at_terminal(turn_at(AskKind.ATTACK), "2\ryes\r") == 2


def test_the_witch_is_not_offered_a_spent_antidote(at_terminal, capsys):
    assert at_terminal(turn_at(AskKind.POTION, day=2), "save 8\r\r") is None
    asked, refused = capsys.readouterr().out.strip().splitlines()
    assert "save" not in asked.lower()
    assert "antidote has been used" in refused
