import ast
import re
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

from moonhollow.players.cast import CAST, Personality
from moonhollow.rules.asks import HAND_KINDS, OUT_OF_TURN, AskKind
from moonhollow.rules.boards import BOARDS, Role, WolvesWin
from moonhollow.rules.events import Ending, NoBadge, NoExile, Winner
from moonhollow.rules.night import waking_order
from moonhollow.rules.proofs import Exit
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import REQUESTS, Ground
from moonhollow.showing.captions import board_key
from moonhollow.talk.citations import MATTERS_OF_OPINION
from moonhollow.text.catalogue import Language
from moonhollow_desktop.context import CATALOGUES, words_in

ROOT = Path(__file__).parents[2]
SECTIONS = [
    file.name.removesuffix(".toml")
    for package in CATALOGUES
    for file in files(package).iterdir()
    if file.name.endswith(".toml")
]
ENTRIES = {k: e for name in SECTIONS for k, e in words_in(Language.EN).entries(name).items()}


def placeholders(templates):
    names = {name for text in templates for _, name, _, _ in Formatter().parse(text) if name}
    # Chinese has no articles.
    return {name.removeprefix("a_") for name in names}


def test_no_two_catalogues_share_a_section():
    assert len(SECTIONS) == len(set(SECTIONS))


def test_every_entry_exists_in_both_languages_with_the_same_placeholders():
    for key, entry in ENTRIES.items():
        assert set(entry) == set(Language), key
        english, chinese = (words_in(language).templates(key) for language in Language)
        assert english, key
        assert chinese, key
        # In a spoken line, either language may leave a player to the clause or to the context.
        spoken = {"who", "to"} if key.startswith(("speech.", "voices.")) else set()
        assert placeholders(english) - spoken == placeholders(chinese) - spoken, key


def test_every_key_written_in_the_source_exists():
    shape = re.compile(rf"({'|'.join(SECTIONS)})(\.[a-z_0-9]+)+")
    for path in [*ROOT.glob("engine/**/*.py"), *ROOT.glob("desktop/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and shape.fullmatch(key := str(node.value)):
                is_known = any(known.startswith(key) for known in ENTRIES)
                assert is_known or key.endswith((".json", ".log", ".toml")), (path, key)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("roles.{}.name", Role),
        ("roles.{}.a_name", Role),
        ("roles.{}.power", Role),
        ("roles.{}.guess", Role),
        ("game.rule.{}", Rule),
        ("reasons.fact.{}", Ground),
        ("reasons.denial.{}", set(Ground) - MATTERS_OF_OPINION),
        ("game.winner.{}", Winner),
        ("game.ending.{}", Ending),
        ("narration.no_badge.{}", NoBadge),
        ("narration.no_exile.{}", NoExile),
        ("table.exit.{}", Exit),
        ("cast.name.{}", CAST),
        ("cast.personality.{}", Personality),
        ("decisions.{}.title", set(AskKind) - HAND_KINDS),
        (
            "decisions.{}.rule",
            set(AskKind) - HAND_KINDS - {role.spec.night.ask for role in Role if role.spec.night},
        ),
        ("terminal.ask.{}", set(AskKind) - HAND_KINDS),
        ("prompt.ask.{}", set(AskKind) - HAND_KINDS),
        ("roles.{}.called", waking_order(tuple(Role))),
        ("roles.{}.spoken", Role),
        ("roles.{}.other_names", Role),
        ("roles.{}.advice", Role),
        ("mcp.cue.{}", Effect),
        ("studio.kind.{}", set(AskKind) - HAND_KINDS - {AskKind.REMARK}),
        ("saying.effect.{}", REQUESTS),
        ("composer.interrupt.{}.name", OUT_OF_TURN),
        ("replays.result.{}", Winner),
        ("new_match.balance.verdict.{}", Winner),
        ("boards.{}.about", {board_key(name) for name in BOARDS}),
        ("rules.wolves_win.{}", WolvesWin),
        ("advisor.wolves_win.{}", WolvesWin),
    ],
)
def test_every_value_has_its_words(pattern, names):
    assert {pattern.format(name) for name in names} <= ENTRIES.keys()


def test_a_count_of_one_takes_the_singular():
    say = words_in(Language.EN)
    assert [say("narration.votes", count=n) for n in (1, 1.5, 2)] == [
        "1 vote",
        "1.5 votes",
        "2 votes",
    ]
    assert say("arena_screen.in_all", games=1) == "1 match in all."
