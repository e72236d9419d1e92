import threading

import pytest
from keyring.errors import NoKeyringError
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from moonhollow.providers.keys import find_key, save_key
from moonhollow.providers.presets import PRESETS
from moonhollow.providers.profiles import STARTING_CAP, Prices, Profile
from moonhollow.records.settings import load_settings, settings_path
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow_desktop.settings.advanced_fields import read_object, read_tokens
from moonhollow_desktop.widgets.fields import read_dollars
from moonhollow_desktop.widgets.sheet import Sheet
from tests.providers.loopback import failure
from tests.providers.sandbox import KEY, serve
from tests.window.dialogs import open_sheet, reply
from tests.window.hands import button, click, until, visible_text

__all__ = ["serve"]


@pytest.fixture
def open_models(open_window):
    async def open_models(*profiles, **settings):
        window = open_window(profiles=profiles, **settings)
        window.routes.show_settings()
        window.page.show_models()
        await until(window.page.models.isVisible)
        return window, window.page.models

    return open_models


def enter(field, text):
    field.setText(text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_a_service_is_added_listed_and_tested(run, open_models, serve, vault):
    server = serve(failure(402, "<b>Pay</b>"), models=["large", "small"])

    async def set_up():
        window, page = await open_models()
        click(button(window, "Custom"))
        editor = page.editor
        editor.key.line.setText(f" {KEY}\n")
        click(button(window, "Test"))
        assert "Give the address first" in visible_text(window)
        editor.address.setEditText(f"{server.url}/chat/completions")
        click(button(window, "List models"))
        await until(editor.model.view().isVisible)
        QTest.keyClick(editor.model.view(), Qt.Key.Key_End)
        QTest.keyClick(editor.model.view(), Qt.Key.Key_Return)
        click(button(window, "Test"))
        await until(lambda: "is used up" in editor.result.text())
        assert editor.result.textFormat() is Qt.TextFormat.PlainText
        click(button(window, "Test"))
        await until(lambda: "It works" in editor.result.text())
        assert "Kept in the system keyring" in visible_text(window)
        assert not editor.key.line.text()
        enter(editor.model.line, "large")
        assert not editor.result.isVisible()

    run(set_up())
    assert load_settings().profiles == (Profile(name="Custom", base_url=server.url, model="large"),)
    assert server.requests[0].body["model"] == "small"
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert vault == {server.url: KEY}
    assert KEY not in settings_path().read_text()


def test_profiles_are_renamed_made_default_and_deleted(run, open_models, serve, vault):
    server = serve()
    save_key(server.url, KEY)

    async def delete(window):
        click(button(window, "Delete"))
        click(button(next(s for s in window.findChildren(Sheet) if s.isVisible()), "Delete"))
        await until(lambda: True)

    async def manage():
        window, page = await open_models(server.profile(name="One"), server.profile(name="Two"))
        click(button(window, "Two"))
        click(button(window, "Make default"))
        enter(page.editor.name, "one")
        assert "already a profile called one" in visible_text(window)
        enter(page.editor.name, "狼 & <i>")
        assert load_settings().usual_profile.name == "狼 & <i>"
        await delete(window)
        assert [profile.name for profile in load_settings().profiles] == ["One"]
        await until(lambda: button(window, "Forget"))
        await delete(window)
        await until(lambda: not vault)
        assert button(window, "DeepSeek")

    run(manage())
    assert load_settings().profiles == ()


def test_what_is_typed_is_kept_on_leaving_and_a_key_file_is_owned_up_to(
    run, open_models, serve, vault
):
    vault.fault = NoKeyringError()

    async def leave():
        window, page = await open_models(serve().profile())
        for name, typed in (("prompt", "＄０．５"), ("completion", "1,5")):
            page.editor.advanced.prices[name].setText(typed)
        page.editor.advanced.context_size.setText("32K")
        page.editor.key.line.setText(KEY)
        page.options.cap.setText("2")
        page.options.second_opinion.click()
        click(button(window, "Back"))
        assert "No system keyring" in (await until(lambda: window.notices))[0]

    run(leave())
    saved = load_settings()
    [profile] = saved.profiles
    assert (profile.prices, profile.context_tokens) == (Prices(prompt=0.5, completion=1.5), 32000)
    assert (saved.spending_cap, saved.second_opinion, saved.model_hearing) == (2, True, False)
    assert find_key(profile).secret == KEY


def test_a_key_is_never_filed_under_the_address_that_came_before(run, open_models, serve, vault):
    old, new = serve(), serve()

    async def move():
        window, page = await open_models(old.profile(prices=Prices(prompt=1, completion=1)))
        page.editor.key.line.setText(KEY)
        page.editor.address.setEditText("not an address")
        click(button(window, "Save"))
        assert "not a web address" in visible_text(window)
        page.editor.service.choose("groq")
        assert (page.editor.profile.base_url, page.editor.profile.prices) == ("", None)
        page.editor.address.setEditText(new.url)
        click(button(window, "Save"))
        forget = await until(lambda: button(window, "Forget"))
        assert vault == {new.url: KEY}
        click(forget)
        await until(lambda: not vault)

    run(move())


def test_a_keyring_that_hangs_does_not_hold_the_window(run, open_models, serve, vault):
    profile = serve().profile()
    save_key(profile.url, KEY)
    asked, unlocked = threading.Event(), threading.Event()
    vault.get_password = lambda *_: asked.set() or (unlocked.wait(60) and KEY)

    async def wait():
        window, _ = await open_models(profile)
        click(button(window, "Test"))
        await until(asked.is_set)
        click(button(window, "Back"))
        await until(lambda: button(window, "Play"))

    run(wait())
    unlocked.set()


def test_the_cap_says_what_it_cannot_count(run, open_models, serve):
    async def cap():
        window, page = await open_models(serve().profile(name="Dear"))
        enter(page.options.cap, "lots")
        assert "lots is not an amount" in visible_text(window)
        enter(page.options.cap, "1")
        assert "cannot count Dear" in visible_text(window)
        enter(page.editor.advanced.prices["prompt"], "1")
        assert "needs both" in visible_text(window)
        enter(page.editor.advanced.prices["completion"], "2")
        assert "cannot count" not in visible_text(window)

    run(cap())


def test_a_paid_service_shows_its_cost_and_starts_with_a_cap(run, open_models):
    async def add():
        window, page = await open_models()
        assert button(window, "DeepSeek").accessibleDescription() == "Half price off-peak $0.10"
        click(button(window, "DeepSeek"))
        advanced = page.editor.advanced
        assert "roughly $0.10, at the list prices of 2026" in visible_text(window)
        assert (advanced.prices["prompt"].placeholderText(), advanced.cap.text()) == ("0.3", "2")
        enter(page.editor.model.line, "deepseek-next")
        assert "will not play under the cap" in visible_text(window)
        enter(advanced.cap, "")
        assert load_settings().profiles[0].spending_cap is None
        page.editor.service.choose("ollama")
        assert "costs nothing" in visible_text(window)
        enter(page.editor.model.line, "large:cloud")

    run(add())
    assert load_settings().profiles[0].spending_cap == STARTING_CAP


def test_a_secret_header_is_not_shown_again_and_stays_with_its_address(run, open_models, serve):
    old, new = serve(), serve()

    async def edit():
        window, page = await open_models(old.profile())
        advanced = page.editor.advanced
        enter(advanced.extra_fields, "temperature")
        assert "Write the extra fields as JSON" in visible_text(window)
        enter(advanced.extra_fields, '{"temperature": 0.5}')
        enter(advanced.headers, f'{{"X-Token": "{KEY}", "X-Team": "a"}}')
        assert KEY not in advanced.headers.text()
        click(button(window, "Test"))
        await until(lambda: "It works" in page.editor.result.text())
        enter(page.editor.address.line, new.url)

    run(edit())
    assert (old.requests[0].headers["x-token"], old.requests[0].body["temperature"]) == (KEY, 0.5)
    assert load_settings().profiles[0].headers == {"X-Team": "a"}


@pytest.mark.parametrize("typed", ['{"top_k": 4}', "｛“top_k”：４｝", '"top_k": 4', " top_k: 4"])
def test_extra_fields_are_read_however_they_are_typed(typed):
    assert read_object(typed, "models.not_fields") == {"top_k": 4}


@pytest.mark.parametrize(
    ("read", "typed"),
    [(read_dollars, text) for text in ("1,000", "-1", "nan", "¥2")]
    + [(read_tokens, text) for text in ("12", "many", "99m")],
)
def test_a_doubtful_number_is_refused(read, typed):
    with pytest.raises(InputError):
        read(typed)


@pytest.mark.parametrize("language", Language)
def test_every_service_fits_the_smallest_window(language, run, open_models):
    async def look():
        long = Profile(name="W" * 40, base_url=f"https://{'a' * 60}.example/v1", model="m" * 200)
        window, page = await open_models(long, language=language)
        for preset in PRESETS:
            await until(lambda: True)
            viewport = page.editor.parentWidget().parentWidget()
            assert page.editor.minimumSizeHint().width() <= viewport.width()
            assert window.page.minimumSizeHint().height() <= 700
            page.editor.service.choose(preset)
        assert all(b.accessibleName() or b.text() for b in page.findChildren(QAbstractButton))

    run(look())


@pytest.mark.parametrize("way_out", ["Back", "+ Add", "Other", "Escape"])
@pytest.mark.parametrize(
    ("field", "typed"), [("cap", "half a dollar"), ("extra_fields", '{"top_k": 4'), ("name", " ")]
)
def test_a_field_that_cannot_be_saved_is_not_dropped_unasked(
    way_out, field, typed, run, open_models
):
    async def leave():
        profiles = (Profile(name=name, preset="ollama") for name in ("Mine", "Other"))
        window, page = await open_models(*profiles)
        editor, screen = page.editor, window.page
        line = editor.name if field == "name" else getattr(editor.advanced, field)
        line.setText(typed)
        for answer in ("Cancel", "Discard it"):
            assert (window.page, page.editor, line.text()) == (screen, editor, typed)
            if way_out == "Escape":
                QTest.keyClick(line, Qt.Key.Key_Escape)
            else:
                click(button(window, way_out))
            await reply(window, answer)
        assert (window.page, page.editor) != (screen, editor)

    run(leave())


def test_a_match_cap_that_cannot_be_read_is_queried_on_leaving(run, open_models):
    async def leave():
        window, page = await open_models()
        page.options.cap.setText("1,000")
        click(button(window, "Back"))
        assert "1,000" in visible_text(await open_sheet(window))

    run(leave())


def test_no_test_is_run_without_a_field_that_cannot_be_read(run, open_models):
    async def test():
        window, page = await open_models(Profile(name="Mine", preset="mock"))
        page.editor.advanced.context_size.setText("lots")
        click(button(window, "Test"))
        assert page.editor.result.text() == page.editor.advanced.note.text() != ""

    run(test())
