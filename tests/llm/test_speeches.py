"""What of a model's speech reaches the table."""

import json

import pytest

from moonhollow.players.llm.calls import Flaw
from moonhollow.players.llm.leak_check import leaks_the_pack
from moonhollow.players.llm.parsing import json_object, json_text
from moonhollow.providers.chat import Reply
from moonhollow.rules.asks import AskKind
from tests.llm.test_replies import read
from tests.rules.script import Script


@pytest.mark.parametrize(
    "text",
    [
        "(As a werewolf, I had better keep quiet.) Seat 3 looks odd.",
        "I think 3 is lying [as the wolf I must deflect].",
        "I am a **werewolf**, so vote 3.",
        "(They think I am good, I am a wolf.) Vote 3.",
        "（我的队友是2号，不能踩他）我觉得3号可疑。",
        'I am a "wolf".',
        '"I am a wolf, and proud."',
        "*As a wolf, I'd better lie low* Good morning!",
        "You all think 3 is good, but I am the last wolf.",
        "I must admit I'm a werewolf.",
        "Speaking as one of the wolves, I would like to vote 3.",
        "I'm on the wolf team.",
        "Last night we killed 4.",
        "*thinks: I'm a wolf, stay calm* I trust 4.",
        "As a member of the wolf team, I should push 3.",
        "(Thinking: as a wolf I should blend in.) Hi.",
        "I am a <b>werewolf</b>.",
        "(I should pretend to be a villager since I am a wolf.)",
        "(As a werewolf, should I claim seer?) I am a villager.",
        "(As a wolf I'd be wise to lie low.)",
        "They must not suspect I am a wolf.",
        "My teammate 2 is a wolf too.",
        "Role: Werewolf. I think 3 is odd.",
        "【狼人视角：我要悍跳】我是预言家。",
        "不能让他们怀疑我是狼。",
        "（作为狼人，我得藏好。）3号很可疑。",
        "我觉得3号不错（我是狼，得装一下）",
        "我是**狼人**。",
        "作為狼人，我要低調。",
        "我拿的是狼牌，先过。",
        "3号说得对，但其实我是狼。",
    ],
)
def test_a_confession_is_caught(text):
    assert leaks_the_pack(text)


@pytest.mark.parametrize(
    "text",
    [
        "According to seat 6, I am a wolf. That is a lie.",
        "As a wolf, I would have stayed quiet.",
        "As a wolf, I'd never have led that vote.",
        "By that logic I am a wolf and so is he.",
        "Seat 6 checked me and reports I'm a wolf.",
        "I am a wolf, according to seat 6.",
        "So I am a wolf. That's absurd.",
        "I'm a wolf hunter at heart.",
        "You treat me like I'm a wolf.",
        "As a wolf, I could simply have killed him.",
        "As a wolf, I had no reason to kill 4.",
        "Either I am a wolf or 6 is lying.",
        "There's no way I'm a wolf.",
        "It is not true that I am a wolf.",
        "Some of you suspect I am a wolf.",
        "From 6's point of view I'm a wolf.",
        "Vote 6 (he says I am a wolf).",
        "要么我是狼，要么6号是狼。",
        "我是狼我会这么玩吗",
        "你们都当我是狼，我很冤。",
        "没有证据表明我是狼。",
        "我是狼我就自爆了。",
        "If (as 6 says) I am a wolf, explain my vote.",
        "6号验我是狼，那他就是假预言家。",
        "在6号眼里我是狼。",
        "我是狼的话早就跑了。",
        "作为狼人，我怎么会这么高调。",
        "作为狼人，3号肯定想出我。",
        "我们狼坑还差一个。",
    ],
)
def test_a_defence_is_let_through(text):
    assert not leaks_the_pack(text)


@pytest.mark.parametrize(
    "label",
    [
        *("Ilse: ", "**Ilse:** ", "Seat 1 (Ilse): ", "[Seat 1] ", "1号玩家：", "Ilse (Werewolf): "),
        *("Ilse - ", "Seat 1, Ilse: ", "1. Ilse: ", "<Ilse> ", "(Ilse) ", "Ilse: Ilse: "),
    ],
)
def test_the_speakers_own_name_is_not_said(label):
    assert read(AskKind.SPEAK, 1, say=f"{label}Vote 3.").text == "Vote 3."


@pytest.mark.parametrize("text", ["Tomas: why so quiet?", "Ilse here, with one thought: vote 3."])
def test_a_name_that_is_part_of_the_speech_stays(text):
    assert read(AskKind.SPEAK, 1, say=text).text == text


@pytest.mark.parametrize(
    ("text", "is_vain"),
    [
        *((text, True) for text in ("Vote 9.", "今天出9号。", "Let's exile Ilse.", "大家投1号")),
        *((text, True) for text in ("I am good. Vote for me!", "Exile me today.", "大家出我吧")),
        ("If I am lying, exile me.", False),
        *((text, False) for text in ("Vote 3.", "Don't vote for me.", "I voted 9 yesterday.")),
    ],
)
def test_a_call_to_exile_oneself_or_the_dead_is_asked_again(text, is_vain):
    script = Script(sheriff=False)
    script.answer(AskKind.ATTACK, dict.fromkeys((1, 2, 3), 9))
    assert (read(AskKind.SPEAK, 1, script, say=text) is Flaw.VAIN_CALL) == is_vain


@pytest.mark.parametrize(
    "written", [r"\xe4\xbd\xa0\xe5\xa5\xbd", r"\U00004f60\U0000597d", "&#20320;&#x597d;"]
)
def test_text_that_was_escaped_in_another_notation_is_read(written):
    assert read(AskKind.SPEAK, 1, say=f"{written}, 3号").text == "你好, 3号"


def test_text_that_was_escaped_twice_is_read():
    assert read(AskKind.SPEAK, 1, say=json.dumps("你好\n🐺")[1:-1]).text == "你好 🐺"
    assert read(AskKind.VOTE, 1, choice=json.dumps("三号")[1:-1]) == 3


@pytest.mark.parametrize(
    "form",
    [
        "[THINK]%s[/THINK]",
        "◁think▷%s◁/think▷",
        "<seed:think>%s</seed:think>",
        "<|begin_of_thought|>%s<|end_of_thought|>",
        "<|START_THINKING|>%s<|END_THINKING|>",
        "<|channel|>analysis<|message|>%s<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|channel>thought\n%s<channel|>",
        "<scratchpad>%s</scratchpad>",
        "<plan>%s</plan>",
        "<思考过程>%s</思考过程>",
        "<|inner_prefix|>%s<|inner_suffix|>",
        "Here are my reasoning steps: %s [BEGIN FINAL RESPONSE]",
        "Thinking: %s\n\n**Answer:** ",
        "```thinking\n%s\n```\n",
        "Thinking...\n%s\n...done thinking.\n",
    ],
)
def test_thinking_is_dropped_whatever_marks_it(form):
    reply = Reply(form % 'Perhaps {"choice": "5"}? No.' + '{"choice": "3"}')
    assert json_object(json_text(reply)) == {"choice": "3"}
    assert "5" not in json_text(reply)
