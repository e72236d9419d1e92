import asyncio
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PySide6.QtWidgets import QListWidget

from moonhollow_desktop.about.credits import library_credits, listed_credits
from moonhollow_desktop.about.sheet import about_sheet
from moonhollow_desktop.art.resources import read_resource
from tests.window.hands import until, visible_text

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def library_names():
    return {canonicalize_name(credit.name.split()[0]) for credit in library_credits()}


def test_every_dependency_is_credited_with_its_own_and_no_development_tool():
    direct = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    assert direct | {"certifi", "socksio", "shiboken6"} <= library_names()
    assert not {"moonhollow", "pytest", "ruff"} & library_names()


def test_every_library_comes_with_the_text_of_its_licence():
    # Qt's wheels carry none, so CREDITS.md does.
    bare = [credit.name for credit in library_credits() if not credit.texts()]
    assert [name for name in bare if not name.startswith(("PySide6", "shiboken6"))] == []


def test_every_licence_among_the_assets_belongs_to_a_credit(themed_app):
    shown = {text for credit in listed_credits() for text in credit.texts()}
    assert shown == {
        read_resource(f"licences/{p.name}") for p in (ROOT / "assets/licences").iterdir()
    }


@pytest.mark.parametrize(("language", "title"), [("en", "Moonhollow"), ("zh", "月谷狼人杀")])
def test_the_sheet_shows_the_version_and_the_chosen_licence(run, open_window, language, title):
    async def read():
        window = open_window(language=language)
        sheet = about_sheet(window.page, window.context)
        sheet.open()
        assert f"{title} {PROJECT['version']}" in visible_text(sheet)
        assert "The Moonhollow authors" in visible_text(sheet)

        names = sheet.findChild(QListWidget)
        await until(lambda: names.count() > len(listed_credits()) + 1)
        listed = [names.item(place).text() for place in range(names.count())]
        for name, phrase in {
            "Qt": "GNU LESSER GENERAL PUBLIC LICENSE",
            "Game-icons": "Delapouite and the other artists of https://game-icons.net",
            "numpy": "NumPy Developers",
        }.items():
            assert phrase not in visible_text(sheet)
            names.setCurrentRow(next(n for n, text in enumerate(listed) if text.startswith(name)))
            assert phrase in visible_text(sheet)

    run(read())


def test_the_sheet_may_be_closed_before_the_libraries_are_found(run, open_window, caplog):
    async def glance():
        window = open_window()
        library_credits.cache_clear()
        sheet = about_sheet(window.page, window.context)
        sheet.open()
        await asyncio.sleep(0)
        sheet.dismiss()
        await until(lambda: library_credits.cache_info().currsize)
        await asyncio.sleep(0.05)

    run(glance())
    assert caplog.messages == []
