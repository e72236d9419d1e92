import pytest

from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.speech import Speech
from moonhollow.talk.doubts import doubts
from moonhollow.talk.hearing import hear
from moonhollow.text.catalogue import Language, Words
from tests.belief.tables import dawn, exile, night, position, reveal, says

WOLF = {"role": "werewolf", "pack": [1, 2, 3]}
SEER = {"role": "seer"}
CHECKED_9 = night(check=9, is_wolf=False), dawn()
DAY_TWO = dawn(), says(1, "seer", ("checked_good", 5)), exile(4), dawn(day=2)


def asked(move, kind, events, fields, language=Language.EN):
    if type(move) is str:
        among_wolves = kind is AskKind.WOLF_TALK
        move = Speech(move, hear(move, 1, BOARDS["classic9"], among_wolves=among_wolves))
    view = position(*events, **fields).view()
    return doubts(move, Ask(1, 0, kind, (None,)), view, Words(language))


@pytest.mark.parametrize(
    ("move", "kind", "events", "fields", "wanted"),
    [
        ("kill 2", AskKind.WOLF_TALK, [], WOLF, "attacks seat 2, who is in your own pack"),
        ("我自刀", AskKind.WOLF_TALK, [], WOLF, "attack you"),
        ("kill 4", AskKind.WOLF_TALK, DAY_TWO, WOLF, "seat 4, who is already out"),
        (2, AskKind.ATTACK, [], WOLF, "in your own pack"),
        (2, AskKind.SHOOT, [], WOLF, "shoots seat 2, who is in your own pack"),
        (1, AskKind.ATTACK, [], WOLF, "attack you"),
        (1, AskKind.VOTE, [dawn()], {}, "your own exile"),
        ("vote 1", AskKind.SPEAK, [dawn()], {}, "your own exile"),
        ("今天出1号", AskKind.SPEAK, [dawn()], {}, "your own exile"),
        ("vote 4", AskKind.SPEAK, [dawn(4)], {}, "seat 4, who is already out"),
        (
            "我是预言家，5号金水，6号查杀",
            AskKind.SPEAK,
            [dawn()],
            WOLF,
            "checking seat 5 and seat 6",
        ),
        ("我是预言家，6号金水，7号查杀", AskKind.SPEAK, DAY_TWO, WOLF, "last night was night 2"),
        ("I checked 5, a wolf", AskKind.SPEAK, DAY_TWO, WOLF, "both as good and as a wolf"),
        ("I checked 4, a wolf", AskKind.SPEAK, [dawn(4), reveal(4, "witch")], WOLF, "the Witch"),
        ("昨晚验的8号，金水", AskKind.SPEAK, CHECKED_9, SEER, "What really happened"),
        ("I checked 9, a wolf", AskKind.SPEAK, CHECKED_9, SEER, "What really happened"),
        ("I saved 5", AskKind.SPEAK, [dawn()], {"role": "witch"}, "not used your power"),
        ("I saved 5 and 6", AskKind.SPEAK, [dawn()], WOLF, "used only once"),
        ("I poisoned 5", AskKind.SPEAK, [dawn()], WOLF, "who is alive"),
        ("4, who do you suspect?", AskKind.REMARK, [dawn(4)], {}, "seat 4 is already out"),
        ("守卫今晚守4号", AskKind.REMARK, [dawn(4)], {}, "seat 4 is already out"),
        ("Fine, I'm a wolf", AskKind.REMARK, [dawn()], WOLF, "a confession"),
    ],
)
def test_a_likely_slip_is_queried_once_in_either_language(move, kind, events, fields, wanted):
    (english,) = asked(move, kind, events, fields)
    (chinese,) = asked(move, kind, events, fields, Language.ZH)
    assert wanted in english
    assert not chinese.isascii()


@pytest.mark.parametrize(
    ("move", "kind", "events", "fields"),
    [
        ("kill 5", AskKind.WOLF_TALK, [], WOLF),
        (5, AskKind.ATTACK, [], WOLF),
        (None, AskKind.ATTACK, [], WOLF),
        (2, AskKind.VOTE, [dawn()], WOLF),
        (1, AskKind.BID, [dawn()], {}),
        (Act.SELF_DESTRUCT, AskKind.SPEAK, [dawn()], WOLF),
        ("I'm the seer, I checked 2, good. Vote 5", AskKind.SPEAK, [dawn()], WOLF),
        ("我是预言家，5号金水，6号查杀", AskKind.SPEAK, DAY_TWO, WOLF),
        ("昨晚验的9号，金水。3号金水警徽给3，3号查杀我就撕警徽", AskKind.SPEAK, CHECKED_9, SEER),
        ("5 voted for 4 yesterday", AskKind.REMARK, DAY_TWO, {}),
        ("I take back my seer claim. I'm the witch, I saved 6", AskKind.SPEAK, DAY_TWO, WOLF),
        ("请大家投1号", AskKind.CAMPAIGN, [], {}),
        ("don't vote 1, vote me tomorrow if I'm wrong", AskKind.SPEAK, [dawn()], {}),
    ],
)
def test_ordinary_play_and_a_lie_that_holds_together_are_not(move, kind, events, fields):
    assert asked(move, kind, events, fields) == []
