"""`v1-trained` is a store that release 0.1.0 trained. All that it learned must survive."""

import json
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from moonhollow.learning.backup import StoreExport, export_store, import_store
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.repertoire import default_tactics, retired, weights_of
from moonhollow.learning.reports.figures import curve
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, MatchMoment
from moonhollow.learning.store.generations import Strength
from moonhollow.learning.training.stages import Standing, training_in
from moonhollow.learning.training.trainer import train
from moonhollow.migration import skills as migration
from moonhollow.players.plays import Origin, Play
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language
from tests.learning.stock import TELL, contents, policy

HERE = Path(__file__).parent
RELEASED = HERE / "v1-trained/skills"
RETIRED = {
    *("save_bar", "poison_bar", "shoot_bar", "poses_unprompted", "stays_in_race", "keeps_side"),
    *("vouches", "names_two", "holds_back"),
}


@pytest.fixture
def store(home):
    shutil.copytree(RELEASED, home / "skills")
    return Store(home)


def stored(name):
    return json.loads((RELEASED / f"{name}.json").read_bytes())["content"]


def check_all_that_was_learned(store):
    generations = store.generations()
    assert (len(generations), store.current().number, store.history.read().count) == (7, 6, 13)
    playbooks = skills_for(["bot"], Language.EN, store)["bot"].playbooks.values()
    assert sum(len(each.tactics) for each in playbooks) == 43
    assert sum(len(each.tells) for each in playbooks) == 181
    for generation in generations[1:]:
        for side in Side:
            then = stored(f"generations/{generation.number}")[side]
            playbook = generation.policy(side).playbook
            assert playbook.tactics == {n: x["value"] for n, x in then["tactics"].items()}
            assert playbook.tells == (then["tells"] or {"value": {}})["value"]
            unused = retired(playbook)
            assert unused.tactics.keys() <= RETIRED
            assert all(name.startswith(("own_", "died.first")) for name in unused.tells)
    for role in (Role(path.stem) for path in RELEASED.glob("lessons/*.json")):
        lessons = [(each.id, each.text, each.origin) for each in store.lessons(role)]
        assert lessons == [(x["id"], x["text"], x["origin"]) for x in stored(f"lessons/{role}")]
    assert store.strengths.read()[Side.WOLVES][4] == Strength(960, 690, "0.1.0")
    assert not store.take_notices()


def test_generation_0_is_what_the_stored_generations_differ_from():
    """Changing a default changes every stored generation, so it needs a migration.

    A new name only needs adding to the file. One that goes is renamed in the migration, or is
    taken out of the file and so retired.
    """
    then = json.loads((HERE / "generation-0.json").read_bytes())
    for kind, now, renamed in (
        ("tactics", default_tactics(), migration.RENAMED_TACTICS),
        ("tells", weights_of({}), migration.RENAMED_TELLS),
    ):
        assert {renamed.get(name, name): value for name, value in then[kind].items()} == now


def test_looking_at_a_released_store_shows_it_whole_and_writes_nothing(store, home, moonhollow):
    check_all_that_was_learned(store)
    training, then = training_in(store).read(), stored("training")
    assert training.games == then["games"]
    assert "village 73.2% (69.5% to 76.6%) [earlier bot]" in moonhollow("skills", "list").out
    assert contents(store.folder) == contents(RELEASED)
    assert [path.name for path in home.iterdir()] == ["skills"]


def test_the_first_write_migrates_it_once_after_a_backup(store, home):
    store.mark_reviewed("mine")
    for _ in range(2):
        train(store, 1)
        assert [path.name for path in home.glob("*backup*")] == ["skills-backup-1"]
    assert contents(home / "skills-backup-1") == contents(RELEASED)
    assert json.loads((store.folder / "strength.spare").read_bytes())["version"] == 2
    check_all_that_was_learned(store)
    import_store(store, home / "skills-backup-1")
    assert StoreExport.of(store) == StoreExport.of(Store(RELEASED.parent))


def test_strength_is_measured_again_and_never_by_two_bots(store):
    training_in(store).update(lambda old: replace(old, standing=Standing(6, 0.5, {})))
    train(store, 2)
    assert store.strengths.read()[Side.VILLAGE][6].games == 2
    *earlier, latest = curve(store)[Side.VILLAGE]
    assert all(point.is_outdated for point in earlier)
    assert (latest.is_outdated, latest.gain) == (False, None)


def test_a_kill_at_any_write_of_the_migration_loses_nothing(tmp_path, monkeypatch):
    write = migration.write_atomically
    for allowed in count():
        store, writes = Store(tmp_path / str(allowed)), count()
        shutil.copytree(RELEASED, store.folder)

        def dying(path, data, writes=writes, allowed=allowed):
            if next(writes) >= allowed:
                raise KeyboardInterrupt
            write(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(migration, "write_atomically", dying)
            try:
                migration.migrate_store(store.folder, [store.strengths.path])
                break
            except KeyboardInterrupt:
                pass
        check_all_that_was_learned(store)
        migration.migrate_store(store.folder, list(store.folder.glob("*.*")))
        assert contents(store.data_folder / "skills-backup-1") == contents(RELEASED)
        assert training_in(store).read() == training_in(Store(RELEASED.parent)).read()
    assert allowed > len(contents(RELEASED))


def test_a_released_export_is_imported_whole(home):
    import_store(Store(home), HERE / "v1-trained/export.json")
    check_all_that_was_learned(Store(home))


def test_a_released_hint_becomes_the_play_that_says_the_same(store):
    hints = [
        {"side": "wolves", "tactic": tactic, "more": False, "source": {"match": "m", "event": 4}}
        for tactic in ("hunts_seer", "follows_hunches")
    ]
    store.hints.path.parent.mkdir()
    file = {"format": "moonhollow-hints", "version": 1, "content": hints}
    store.hints.path.write_text(json.dumps(file))
    plays, sources = (Play("attack", "seer", (), -2),), (MatchMoment("m", 4),)
    assert store.hints.read() == (Idea(Side.WOLVES, plays, Origin.REVIEW, sources),)


def test_a_renamed_tactic_or_tell_keeps_its_value_everywhere(store, tmp_path, monkeypatch):
    export_store(store, tmp_path / "export.json")
    tell = next(iter(stored("generations/6")["village"]["tells"]["value"]))
    tactic = next(iter(stored("generations/6")["wolves"]["tactics"]))
    monkeypatch.setattr(migration, "RENAMED_TACTICS", {tactic: "new"})
    monkeypatch.setattr(migration, "RENAMED_TELLS", {tell: "new:tell"})
    migration.migrate_store(store.folder, [store.folder / "generations/6.json"])
    import_store(other := Store(tmp_path / "other"), tmp_path / "export.json")
    for each in (store, other):
        assert not any(f'"{tactic}"'.encode() in data for data in contents(each.folder).values())
        latest, then = each.current(), stored("generations/6")
        assert latest.wolves.tactics["new"].value == then["wolves"]["tactics"][tactic]["value"]
        assert latest.village.tells.value["new:tell"] == then["village"]["tells"]["value"][tell]
        assert any("-new-" in lesson.id for lesson in each.lessons(Role.WEREWOLF))

    def header(tactic, tell):
        playbook = {"tactics": {tactic: 0.5}, "tells": {tell: 2}}
        return {"skills": {"bot": {"playbooks": {"wolves": playbook}}}}

    assert migration.upgrade_skills(old := header(tactic, tell)) == header("new", "new:tell") != old


def test_a_name_that_the_bot_no_longer_has_is_kept_and_shown_as_retired(home, moonhollow):
    learned = policy({TELL: 1.0, "winked:wolf>any": 2.0}, howls=0.25, attacks_self=0.3)
    Store(home).add_generation(Side.WOLVES, learned)
    told = "Retired, and no longer used by the bots: howls 0.25; winked:wolf>any 2.00"
    assert told in moonhollow("skills", "show").out
    shown = moonhollow("skills", "show", "--json").json
    assert shown["retired"]["wolves"] == {
        "tactics": {"howls": 0.25},
        "tells": {"winked:wolf>any": 2},
    }
    assert moonhollow("simulate", "--players", 6, "--json").json["fallbacks"] == 0
