"""The page in Chromium, at a phone's size."""

import asyncio
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import expect

from moonhollow.party.page_files import page_files
from moonhollow.party.saved import FACES, Way
from moonhollow.players.cast import CAST
from moonhollow.rules import events as ev
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.text.catalogue import Words
from tests.party.browsers import (
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    chromium,
    open_page,
    overflowing,
    play_to_the_end,
)
from tests.party.guests import serving, until

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Chromium")
SIX = BOARDS["classic6"]
VILLAGERS_FIRST = sorted(SIX.roles, key=lambda role: role is not Role.VILLAGER)
MARKUP = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=30_000)


def events_of(party, kind):
    return [e for e in party.match.journal.recorder.game.events if isinstance(e, kind)]


def test_the_page_has_every_text_face_and_icon_that_it_may_name():
    files, texts = page_files(), Words().entries("page")
    scripts = "".join(data.decode() for path, (data, _) in files.items() if path.endswith(".js"))
    sections = "|".join({key.split(".")[1] for key in texts if key.count(".") > 1})
    named = re.findall(rf'"((?:{sections})\.[a-z_]+)"', scripts) + re.findall(
        r'\bt\("(\w+)"', scripts
    )
    assert len(named) > 80
    assert {f"page.{key}" for key in named} - texts.keys() == set()
    assert "innerHTML" not in scripts
    assert {f"art/{key}.webp" for key in (*CAST, *FACES)} <= files.keys()
    for icon in (Path(__file__).parents[2] / "assets" / "icons").iterdir():
        assert f'id="{icon.stem}"'.encode() in files["art/icons.svg"][0]


@needs_chromium
def test_three_phones_play_a_whole_match_in_two_languages_and_then_another(home, deal_as):
    deal_as([Role.VILLAGER, Role.WEREWOLF, Role.SEER, Role.WITCH, Role.VILLAGER, Role.WEREWOLF])

    async def check():
        async with serving(home, call_seconds=1) as party, chromium() as browser:
            url = party.invitation
            ada = await open_page(browser, url, "Ada")
            ming = await open_page(browser, url, "小明", locale="zh-CN")
            cy = await open_page(browser, url, "<b>Cy</b>", SMALL_PHONE)
            await ada.select_option("select[name=board]", "classic6")
            await expect(ming.locator("#porch")).to_contain_text("6 人局")
            await ada.get_by_role("button", name="Deal the cards").click()
            await until(lambda: party.match)
            late = await open_page(browser, url, size=DESKTOP)
            await late.get_by_role("button", name="Just watch").click()
            speeches = {ada: f"I suspect 6. {MARKUP}", ming: "我怀疑5号。", cy: "I trust 1."}
            async with asyncio.timeout(240):
                await asyncio.gather(
                    *(play_to_the_end(p, Random(1), s) for p, s in speeches.items())
                )
            winner = events_of(party, ev.MatchEnded)[0].winner
            await expect(late.locator("#stage")).to_contain_text(Words()(f"game.winner.{winner}"))
            await expect(late.locator("#log")).to_contain_text(MARKUP)
            await expect(late.locator("#log")).to_contain_text("<b>Cy</b>")
            await expect(late.locator("#log .secret")).to_have_count(0)
            await ming.click("#story")
            await expect(ming.locator(".story")).to_contain_text("狼队")
            await ada.click("#again")
            await expect(cy.locator("#card")).to_be_visible()
            assert party.saved.deals == 2
            assert all(each.startswith((party.link, "data:")) for each in browser.requests)

    asyncio.run(check())


@needs_chromium
def test_a_draft_and_its_ask_outlast_a_reload_and_the_host_stopping(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with chromium() as browser:
            async with serving(home, board=SIX) as party:
                page = await open_page(browser, party.invitation, "Ada")
                await page.get_by_role("button", name="Deal the cards").click()
                await expect(page.locator("#ask")).to_contain_text("You have the floor")
                assert "no power" not in await page.content()
                await page.hover("#card")
                await page.mouse.down()
                await expect(page.locator("#held")).to_contain_text("no power")
                await page.mouse.up()
                await expect(page.locator("#held")).to_be_empty()
                await page.fill("#draft", "I suspect 3. I trust 4.")
                await page.wait_for_timeout(600)  # Taps on a new question are ignored.
                await page.get_by_role("button", name="Remove: trust 4").click()
                await page.reload()
                await page.locator(".seat").nth(4).click()
                await page.get_by_role("button", name="Ask", exact=True).click()
                await page.locator("#sheet .entry").first.click()
            await expect(page.locator("#banner")).to_contain_text("connection is lost")
            await page.wait_for_timeout(600)
            await page.dblclick("#speak button")
            async with serving(home) as party:
                said = await until(
                    lambda: party.match and [e for e in events_of(party, ev.Spoke) if e.seat == 1]
                )
                first, second = said[0].speech.stances
                assert (first, second.kind, second.seat) == (
                    Stance(StanceKind.SUSPECT, 3),
                    StanceKind.ASK,
                    5,
                )
                await expect(page.locator("#draft")).to_have_value("")

    asyncio.run(check())


@needs_chromium
def test_cupid_binds_two_at_a_table_of_sixteen_on_any_screen(home, deal_as):
    grand = BOARDS["grand16"]
    deck = (
        Role.CUPID,
        *(Role.VILLAGER if role is Role.CUPID else role for role in grand.roles[1:]),
    )
    deal_as(deck)

    async def check():
        board = type(grand)("custom", deck, grand.rules)
        options = {"board": board, "call_seconds": 500, "way": Way.ROOM}
        async with serving(home, **options) as party, chromium() as browser:
            page = await open_page(browser, party.invitation, "Ada")
            await page.get_by_role("button", name="Deal the cards").click()
            await expect(page.locator("#confirm")).to_have_text("Tap 2 portraits.")
            for width, height in (SMALL_PHONE, PHONE, PHONE[::-1], (768, 1024), DESKTOP, PHONE):
                await page.set_viewport_size({"width": width, "height": height})
                await page.wait_for_timeout(400)
                assert await overflowing(page) == [], width
            for place in (3, 15, 9):
                await page.locator(".seat").nth(place).tap()
            await page.tap("#confirm")
            (bound,) = await until(lambda: events_of(party, ev.Bound))
            assert bound.lovers == (10, 16)

    asyncio.run(check())


@needs_chromium
def test_a_key_planted_in_a_link_is_not_taken_and_a_doubted_speech_is_said_once(home, deal_as):
    deal_as(VILLAGERS_FIRST)

    async def check():
        async with serving(home, board=SIX) as party, chromium() as browser:
            planted = "0123456789abcdef" * 2
            page = await open_page(browser, f"{party.invitation}/{planted}", "Ada")
            assert party.member_with(planted) is None
            await page.get_by_role("button", name="Deal the cards").click()
            await expect(page.locator("#ask")).to_contain_text("You have the floor")
            await page.fill("#draft", "I am a werewolf.")
            await page.press("#draft", "Enter")
            await page.click("#yes")
            await expect(page.locator("#draft")).to_have_value("")
            await expect(page.locator("#log").get_by_text("I am a werewolf.")).to_have_count(1)

    asyncio.run(check())
