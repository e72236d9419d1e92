"""Phones and desktops in Chromium, played as a person would: by what is on the page."""

import shutil
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Error, async_playwright

PHONE, SMALL_PHONE, DESKTOP = (390, 720), (320, 568), (1366, 768)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        )
        browser.faults, browser.requests = [], []
        try:
            yield browser
        finally:
            await browser.close()
        assert browser.faults == []


async def open_page(browser, url, name=None, size=PHONE, locale="en-GB"):
    """With a name it takes a seat. Any error of its script or its policy is a fault."""
    is_phone = size != DESKTOP
    viewport = {"width": size[0], "height": size[1]}
    context = await browser.new_context(
        viewport=viewport, is_mobile=is_phone, has_touch=is_phone, locale=locale
    )
    page = await context.new_page()
    page.on("pageerror", lambda error: browser.faults.append(error.stack))
    page.on(
        "console", lambda line: "Security Policy" in line.text and browser.faults.append(line.text)
    )
    page.on("request", lambda request: browser.requests.append(request.url))
    await page.goto(url)
    if name:
        await page.fill("input[name=name]", name)
        await page.click("form .primary")
        await page.wait_for_selector("form", state="detached")
    return page


async def take_turn(page, rng, speech):
    """Answers whatever is asked. A call in the night may be over meanwhile."""
    soon = {"timeout": 3000}
    with suppress(Error):
        if await page.is_visible("#yes"):
            await page.click("#yes", **soon)
        elif await page.is_visible("#confirm"):
            offered = await page.locator(".seat.offered").all()
            for seat in rng.sample(offered, min(2, len(offered))):
                await seat.click(**soon)
            await page.click("#confirm", **soon)
        elif await page.is_visible("#move-on:enabled"):
            await page.click("#move-on", **soon)
        elif await page.is_visible("#pass"):
            await page.fill("#draft", speech, **soon)
            await page.click("#speak button", **soon)
        elif await page.is_visible("#dock.asked"):
            await page.locator("#actions button:enabled").last.click(**soon)


async def play_to_the_end(page, rng, speech):
    while not await page.is_visible("#story"):
        await take_turn(page, rng, speech)
        await page.wait_for_timeout(150)


async def overflowing(page):
    """The controls and seats that cannot be seen whole, and the portraits that overlap."""
    return await page.evaluate(
        """() => {
          const boxes = (query) => [...document.querySelectorAll(query)]
            .filter((each) => each.checkVisibility())
            .map((each) => [each, each.getBoundingClientRect()]);
          const outside = boxes("#top > *, #dock button, #draft, .seat .face, .seat .name").filter(
            ([, b]) => b.left < -1 || b.right > innerWidth + 1 || b.bottom > innerHeight + 1);
          const faces = boxes(".seat .face");
          const crowded = faces.filter(([one, a]) => faces.some(
            ([other, b]) => one !== other && Math.hypot(a.x - b.x, a.y - b.y) < a.width));
          return [...outside, ...crowded].map(([each]) => each.outerHTML);
        }"""
    )
