from threading import Event

import pytest

from moonhollow.records.library import Library
from moonhollow_desktop.settings import archive_row
from tests.window.dialogs import pick_file, tap
from tests.window.fit import clipped
from tests.window.hands import button, played_offline, random_table, until


async def outcome(window, key, path):
    await tap(window, window.context.words(f"settings.archive.{key}"))
    await pick_file(window, path)
    return await until(window.page.archive.outcome.text)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_my_data_goes_to_another_folder(run, open_window, home, tmp_path, language):
    match = Library(home).add(played_offline(random_table(seed=1)))

    async def scenario():
        window = open_window((1024, 560), language=language, text_percent=125)
        words, file = window.context.words, tmp_path / "mine.zip"
        window.routes.show_settings()
        told = await outcome(window, "export", file)
        assert told == words("settings.archive.exported", matches=1, path=file)
        (other := tmp_path / "other").mkdir()
        window.page.use_folder(other)
        told = await outcome(window, "import", file)
        assert told == words("settings.archive.added", matches=1, others=0)
        copy = other / "matches" / match.name
        assert copy.read_bytes() == match.read_bytes()
        assert await outcome(window, "import", file) == words("settings.archive.nothing_new")
        copy.write_text("changed")
        assert match.name in await outcome(window, "import", file)
        file.write_text("no zip")
        assert await outcome(window, "import", file) == words("archive.not_one", path=file)
        assert clipped(window) == []

    run(scenario())


def test_a_long_export_leaves_the_window_free(run, open_window, tmp_path, monkeypatch):
    may_finish, export = Event(), archive_row.export_archive
    monkeypatch.setattr(
        archive_row, "export_archive", lambda *a: may_finish.wait(60) and export(*a)
    )

    async def scenario():
        window = open_window()
        window.routes.show_settings()
        await tap(window, "Export my data…")
        await pick_file(window, tmp_path / "mine.zip")
        assert not button(window, "Import…").isEnabled()
        await tap(window, "Back")
        await until(lambda: not window.findChild(archive_row.ArchiveRow))
        may_finish.set()
        await until(lambda: window.notices)
        assert window.notices == [f"Saved your data, with 0 matches, as {tmp_path / 'mine.zip'}."]

    run(scenario())
