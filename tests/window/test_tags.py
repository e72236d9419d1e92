import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.showing.seat_look import seat_look_for
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Language
from moonhollow_desktop import theme
from moonhollow_desktop.context import words_in
from moonhollow_desktop.table.tags import fit_tags
from tests.bot.table import says

SEER = ("claim", None, Role.SEER)


def spoke(seat, *stances):
    return ev.Spoke(seat, AskKind.SPEAK, says(*stances))


DISPUTED = (
    spoke(5, SEER, ("checked_good", 3)),
    spoke(7, SEER, ("checked_wolf", 3)),
    spoke(3, ("claim", None, Role.HUNTER)),
)


def tags_of_3(*events, language=Language.EN):
    log = ev.MatchBegan(DEFAULT_BOARD), ev.NightFell(1), *DISPUTED, *events
    names = dict.fromkeys(DEFAULT_BOARD.seats, "")
    shown = ShownSoFar(DEFAULT_BOARD, names, words_in(language), "public", log)
    blanks = {"mark": None, "ballot": None, "wolf_chance": None}
    return seat_look_for(
        3, shown, is_me=False, hide_secrets=False, is_tables_view=False, **blanks
    ).tags


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("rows", [1, 2])
@pytest.mark.parametrize("later", [(), (ev.Exiled(3),)], ids=["alive", "dead"])
def test_a_claim_and_both_seers_reports_are_all_drawn(themed_app, language, rows, later):
    lines = fit_tags(tags_of_3(*later, language=language), theme.body_font(11.5), 112, rows)
    drawn = [(pill.colour, pill.form.text) for line in lines for pill in line]
    assert len(lines) <= rows
    assert [colour for colour, _ in drawn[-3:]] == [theme.BLUE, theme.GREEN, theme.RED]
    assert ("5" in drawn[-2][1], "7" in drawn[-1][1]) == (True, True)


@pytest.mark.parametrize(
    ("event", "reports"),
    [
        (ev.Exiled(5), ["cleared by 5", "wolf, says 7"]),
        (ev.SelfDestructed(5), ["wolf, says 7"]),
        (ev.RoleShown(5, Role.WEREWOLF), ["wolf, says 7"]),
        (ev.RoleShown(7, Role.SEER), ["wolf, says 7"]),
        (ev.Shot(5, 1), ["wolf, says 7"]),
        (spoke(5, ("claim", None, Role.VILLAGER)), ["wolf, says 7"]),
        (spoke(5, ("checked_wolf", 3)), ["wolf, says 5", "wolf, says 7"]),
    ],
)
def test_a_report_goes_once_its_speaker_is_shown_false_or_takes_it_back(event, reports):
    assert [tag.text for tag in tags_of_3(event)] == ["claims Hunter", *reports]
