"""What only the table can tell: who "he", "you" and "our seer" are, and what is being answered."""

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.hearing import hear, listen
from moonhollow.talk.notation import stance_code

BOARD = BOARDS["classic9"]
NAMES = dict(enumerate(["You", "Kasim", "Ilse", "Goran", "Pell", "Mei", "Bram", "Odo", "Suki"], 1))
MORNING = (ev.MatchBegan(BOARD), ev.NightFell(1), ev.DayBroke(1))


def talk(*speeches, events=MORNING, names=NAMES):
    """What is heard in each speech in turn. Anything else is an event between them."""
    events, heard = list(events), []
    for speech in speeches:
        if isinstance(speech, tuple):
            seat, text = speech
            stances = hear(text, seat, BOARD, names, view=View(seat, tuple(events)))
            heard.append(set(map(stance_code, stances)))
            speech = ev.Spoke(seat, AskKind.REMARK, Speech(text, stances))
        events.append(speech)
    return heard


def test_an_argument_in_english():
    assert talk(
        (1, "Bram, you said you'd vote Suki and then voted Mei. Why?"),
        (7, "Because Mei claimed witch after I spoke, and I didn't buy it."),
        (3, "Nobody has countered her, though. That was a bad vote."),
        (
            1,
            "And he backed Kasim for the badge. If Kasim's the fake, "
            "it's Kasim, Bram and one of Goran or Suki.",
        ),
        (4, "Bram voted for Pell in the election, not Kasim. Get your facts straight."),
        (
            3,
            "Goran's right about that. Still, I'm moving my vote to Bram. "
            "Mei, if he's good, hold your poison tonight.",
        ),
    ) == [
        {"because broke_word 7 9", "because voted 7 6", "ask 7 why"},
        {"because claimed 6 witch", "suspect 6", "because answer 1"},
        {"because unopposed 6"},
        {"because elected 7 2"},
        {"because elected 7 5", "because dispute 1"},
        {"because agree 4", "vote 7"},
    ]


def test_an_argument_in_chinese():
    assert talk(
        (4, "4号预言家，昨晚验的7号，查杀。警徽流先2后9：2是金水，警徽给2；2是狼，我撕警徽。"),
        (3, "7号，你站哪边？狼坑报一下。"),
        (7, "他查杀我，我还能站他？我站1号。狼坑4、5、8，5号警上一句没聊就跟了4号。"),
        names={},
    ) == [
        {"claim seer", "checked_wolf 7", "will_check 2", "will_check 9"}
        | {"because badge_if_good 2 2", "because badge_if_wolf 2 none"},
        {"ask 7 side", "ask 7 suspects"},
        {"because named_wolf 7 4", "read 1 seer", "suspect 4", "suspect 5", "suspect 8"}
        | {"because silent 5", "because backed 5 4", "because answer 3"},
    ]


SEER = (4, "I'm the seer, Suki is good.")
RIVAL = (5, "I'm the seer, Odo is good.")


@pytest.mark.parametrize(
    ("before", "said", "wanted"),
    [
        ([SEER], "He's lying.", {"suspect 4"}),
        ([SEER], "I don't trust her.", {"suspect 9"}),
        ([SEER], "I trust our seer.", {"trust 4"}),
        ([SEER, RIVAL], "I trust our seer.", set()),
        ([SEER, RIVAL], "I believe Pell.", {"read 5 seer"}),
        ([SEER, RIVAL, (1, "I side with Goran.")], "Vote the fake seer.", {"vote 5"}),
        ([(4, "I'm the seer, Bram is a wolf.")], "Then let's vote him.", {"vote 7"}),
        ([(4, "Bram is suspicious.")], "Agreed, he's a wolf.", {"because agree 4", "suspect 7"}),
        ([(4, "Vote Bram.")], "Seconded.", {"because agree 4", "vote 7"}),
        ([(4, "Vote Bram.")], "Why?", {"ask 4 why"}),
        ([(4, "Vote Bram.")], "What's your role?", {"ask 4 role"}),
        ([], "Why?", set()),
        ([(4, "Bram voted for Mei.")], "That's not true.", {"because dispute 4"}),
        ([(4, "3号昨天投了5号")], "你记错了", {"because dispute 4"}),
        ([(4, "我是好人")], "上一位是狼", {"suspect 4"}),
        ([(4, "1, who do you suspect?")], "I suspect Odo.", {"suspect 8", "because answer 4"}),
        ([ev.SheriffElected(6)], "The sheriff is lying.", {"suspect 6"}),
        ([], "The sheriff is lying.", set()),
        ([ev.ElectionOpened(), ev.CandidatesStood((3, 4))], "Vote for Ilse.", {"elect 3"}),
        (
            [ev.NightFell(2), ev.DayBroke(2)],
            "Bram voted for Mei yesterday.",
            {"because voted 7 6 day 1"},
        ),
    ],
)
def test_the_table_fills_in_what_is_left_unsaid(before, said, wanted):
    assert talk(*before, (1, said))[-1] == wanted


def test_a_known_seer_reports_one_check_a_night_without_the_word():
    claim, said = (1, "I'm the seer, Suki is good."), (1, "Bram is a wolf.")
    assert talk(claim, said)[-1] == {"suspect 7"}
    assert "checked_wolf 7" in talk(claim, ev.NightFell(2), ev.DayBroke(2), said)[-1]


@pytest.mark.parametrize(
    ("said", "about"), [("what do you make of Suki?", 9), ("why did you check 5?", 5)]
)
def test_a_question_keeps_whom_it_is_about(said, about):
    (question,) = hear(f"Bram, {said}", 1, BOARD, NAMES)
    assert (question.kind, question.seat, question.other) == (StanceKind.ASK, 7, about)


@pytest.mark.parametrize(
    "said", ["Bram is a wolf.", "I trust the seer.", "Agreed, vote him.", "Why?"]
)
def test_the_speakers_secrets_change_nothing(said):
    secrets = [
        (ev.RoleDealt((1,), 1, Role.VILLAGER),),
        (ev.RoleDealt((1,), 1, Role.SEER), ev.Checked((1,), 1, 7, True)),
        (ev.PackMet((1, 2), (1, 2)), ev.WolfSpoke((1, 2), 2, 1, Speech("Kill Odo"))),
    ]
    views = [View(1, (*MORNING[:2], *each)) for each in secrets]
    assert len({listen(said, 1, BOARD, NAMES, view=view) for view in views}) == 1


def test_to_read_out_a_dead_seers_badge_is_no_claim_to_be_the_seer():
    said = (1, "警徽流先5后7"), (1, "我的警徽流先5后7")
    assert talk((1, "我是平民"), said[0], names={})[-1] == set()
    assert "claim seer" in talk((1, "我是平民"), said[1], names={})[-1]


@pytest.mark.parametrize("said", ["banana rocket glug glug asdf", "Odo, what is your role?"])
def test_nonsense_or_a_word_to_someone_else_is_no_answer(said):
    assert "because answer 4" not in talk((4, "1, who do you suspect?"), (1, said))[-1]


def test_a_question_is_not_about_whom_the_next_one_names():
    heard = talk((1, "Mei, why did you say that? Pell, what do you make of Odo?"))[-1]
    assert heard == {"ask 6 why", "ask 5 suspects 8"}


@pytest.mark.parametrize(
    ("said", "ground"),
    [("Mei, why did you run for sheriff?", "ran"), ("6号，你不是预言家为什么不退水？", "stayed")],
)
def test_a_candidate_can_be_asked_about_the_race(said, ground):
    assert talk((1, said))[-1] == {"ask 6 why", f"because {ground} 6"}
