from dataclasses import replace
from functools import cache

import pytest

from moonhollow.records.recorder import Recorder
from moonhollow.rules.asks import HAND_KINDS, Act, AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.events import SteppedDown
from moonhollow.text.catalogue import Language
from moonhollow_desktop.studio.screen import StudioScreen
from tests.window.hands import (
    answer,
    button,
    click,
    kinds_asked,
    only_match,
    play_in_sight,
    play_until,
    played_offline,
    random_table,
    until,
    whim,
    with_open_floor,
)
from tests.window.scripted import asked_for

CLASSIC = BOARDS["classic9"]
BIDDING = CLASSIC.with_rules(replace(CLASSIC.rules, bidding=True))
OPEN, OPEN_KING = with_open_floor(CLASSIC), with_open_floor(BOARDS["wolfking12"])

QUESTS = {
    "werewolf": (CLASSIC, Role.WEREWOLF, {AskKind.WOLF_TALK, AskKind.ATTACK, AskKind.DEFEND}),
    "wolf_king": (OPEN_KING, Role.WOLF_KING, {AskKind.ATTACK, AskKind.SHOOT, AskKind.REMARK}),
    "seer": (CLASSIC, Role.SEER, {AskKind.CHECK, AskKind.CAMPAIGN_TIE, AskKind.WITHDRAW}),
    "witch": (CLASSIC, Role.WITCH, {AskKind.POTION, AskKind.RUN, AskKind.ELECT}),
    "hunter": (OPEN, Role.HUNTER, {AskKind.SHOOT, AskKind.LAST_WORDS, AskKind.REMARK}),
    "guard": (BOARDS["classic12"], Role.GUARD, {AskKind.GUARD, AskKind.CAMPAIGN}),
    "doctor": (BOARDS["party6"], Role.DOCTOR, {AskKind.TREAT, AskKind.SPEAK, AskKind.VOTE}),
    "villager": (CLASSIC, Role.VILLAGER, {AskKind.DIRECTION, AskKind.BADGE}),
    "idiot": (BOARDS["standard12"], Role.IDIOT, {AskKind.DEFEND}),
    "white_wolf_king": (BOARDS["whitewolf12"], Role.WHITE_WOLF_KING, {AskKind.TAKE}),
    "knight": (BOARDS["grand16"], Role.KNIGHT, {AskKind.DUEL}),
    "wolf_beauty": (BOARDS["beauty12"], Role.WOLF_BEAUTY, {AskKind.CHARM}),
    "gargoyle": (BOARDS["gargoyle12"], Role.GARGOYLE, {AskKind.INSPECT, AskKind.ATTACK}),
    "gravekeeper": (BOARDS["gargoyle12"], Role.GRAVEKEEPER, {AskKind.VOTE}),
    "dreamweaver": (BOARDS["dream12"], Role.DREAMWEAVER, {AskKind.SLEEP}),
    "cupid": (BOARDS["lovers10"], Role.CUPID, {AskKind.BIND}),
    "jester": (BOARDS["jester8"], Role.JESTER, {AskKind.VOTE}),
    "minion": (BOARDS["aiwolf5"], Role.MINION, {AskKind.VOTE}),
    "bidder": (BIDDING, Role.VILLAGER, {AskKind.BID}),
}


def rashly(ask):
    return ask.options[-1] if ask.kind is AskKind.SPEAK else whim(ask)


def chooser_for(quest):
    return rashly if QUESTS[quest][1].spec.day else whim


@cache
def plan_for(quest):
    board, role, kinds = QUESTS[quest]
    language = list(Language)[list(QUESTS).index(quest) % 2]
    plans = (random_table(board, seed=seed, role=role, language=language) for seed in range(5000))
    return next(
        plan for plan in plans if kinds <= kinds_asked(played_offline(plan, chooser_for(quest)))
    )


def test_the_quests_cover_every_role_and_every_kind_of_ask():
    assert {role for _, role, _ in QUESTS.values()} == set(Role), "add the new role to QUESTS"
    assert set().union(*(kinds for _, _, kinds in QUESTS.values())) == set(AskKind) - HAND_KINDS


@pytest.mark.parametrize("quest", QUESTS)
def test_a_match_played_through_the_widgets_is_the_match_those_moves_make(
    quest, run, open_window, home
):
    plan = plan_for(quest)

    async def play():
        window = open_window()
        window.routes.start(plan)
        fate = "skip" if len(plan.board.roles) > 9 else "public"
        await play_in_sight(window, choose=chooser_for(quest), fate=fate)

    run(play())
    saved = only_match(home)
    assert saved.events == played_offline(plan, chooser_for(quest)).events
    assert QUESTS[quest][2] <= kinds_asked(saved)
    assert saved.fallbacks == 0
    assert Recorder.restore(saved).game.result == saved.result


@pytest.mark.parametrize("language", Language)
def test_play_is_one_click_and_again_deals_a_new_match(language, run, open_window, home):
    async def play():
        window = open_window(language=language)
        words = window.context.words
        click(button(window, words("home.play")))
        await play_until(window, fate="skip")
        record = only_match(home)
        assert window.page.verdict.text() == words(f"game.winner.{record.result.winner}")
        assert (record.header.language, record.fallbacks) == (language, 0)
        assert sorted(o.player for o in record.header.occupants) == ["bot"] * 8 + ["person"]
        assert window.context.library.unfinished() == []

        click(button(window, words("game_over.again")))
        assert len(window.context.library.unfinished()) == 1

    run(play())


def test_game_over_leads_to_the_replay(run, open_window, home):
    async def play():
        window = open_window()
        window.routes.start(random_table(seed=1))
        await play_until(window, fate="skip")
        click(button(window, "Watch the replay"))
        await until(lambda: isinstance(window.page, StudioScreen))

    run(play())


def test_a_runner_withdraws_by_a_button_where_the_table_allows_it(run, open_window):
    async def play():
        window = open_window()
        board = CLASSIC.with_rules(replace(CLASSIC.rules, withdraw_any_time=True))
        window.routes.start(random_table(board, seed=1, role=Role.VILLAGER))
        table = await play_until(window, asked_for(AskKind.CAMPAIGN), lambda ask: ask.options[-1])
        answer(table, Act.WITHDRAW)
        await play_until(window, lambda table: SteppedDown(table.client.seat) in table.shown.events)
        assert not table.composer.interrupts[Act.WITHDRAW].isVisible()

    run(play())
