import codecs
import csv
import json
from xml.etree import ElementTree

import pytest
import yaml

from moonhollow.learning.backup import StoreExport
from moonhollow.records import documents
from moonhollow.rules.boards import Role
from tests.learning.stock import TELL, contents, lesson


@pytest.fixture
def exported(moonhollow, stocked, tmp_path):
    path = tmp_path / "skills.json"
    assert moonhollow("skills", "export", path).status == 0
    return path


def test_evolve_gives_the_same_store_on_any_number_of_workers(moonhollow, monkeypatch, tmp_path):
    results = []
    for workers in (1, 2):
        monkeypatch.setenv("MOONHOLLOW_HOME", str(home := tmp_path / str(workers)))
        outcome = moonhollow("evolve", "--games", 13, "--seed", 4, "--workers", workers, "--json")
        results.append((outcome.json, contents(home / "skills")))
    assert results[0] == results[1]
    assert (results[0][0]["generation"], results[0][0]["games"]) == (0, 13)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("command", ["list", "show", "diff 0", "drift", "rollback 0", "reset"])
def test_an_empty_store_is_shown_without_being_made(moonhollow, home, command, language):
    outcome = moonhollow("skills", *command.split(), "--lang", language)
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out
    assert not home.exists()


def test_list_shows_strength_and_the_trials_that_failed(moonhollow, stocked):
    out = moonhollow("skills", "list").out
    assert "* Generation 2: village 62.0% (59.0% to 65.0%), wolves 58.0%" in out
    assert "rejected, it showed no worthwhile gain" in out
    listed = moonhollow("skills", "list", "--json").json
    assert [row["strength"]["village"]["value"] for row in listed["generations"]] == [
        0.5,
        0.5,
        0.62,
    ]


def test_show_gives_each_entry_with_its_evidence(moonhollow, stocked):
    out = moonhollow("skills", "show", "--lang", "zh").out
    assert "600 组对照，胜率 +10.0" in out
    assert "→ 0.30" in out
    assert "Check the quiet ones." in out
    shown = moonhollow("skills", "show", 1, "--json").json
    assert shown["wolves"]["tactics"]["attacks_self"]["sources"] == [
        {"match": "match-1", "event": 12}
    ]
    assert not shown["village"]["tactics"]


def test_diff_holds_only_what_changed(moonhollow, stocked):
    found = moonhollow("skills", "diff", 1, 2, "--json").json
    assert [(c["name"], c["after"]) for c in found["tactics"]] == [("strikes", 0.05)]
    assert [(c["name"], c["after"]) for c in found["tells"]] == [(TELL, 1.25)]
    assert "Readiness to kill" in moonhollow("skills", "diff", 1).out


@pytest.mark.parametrize("command", ["show 9", "diff 0 9", "rollback 9", "try x --player mock"])
def test_what_does_not_exist_gets_one_line(moonhollow, stocked, command):
    outcome = moonhollow("skills", *command.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert "There is no" in outcome.err


def test_damage_is_reported_apart_from_the_json(moonhollow, stocked):
    (stocked.folder / "generations" / "2.json").write_text("{")
    outcome = moonhollow("skills", "list", "--json")
    assert (outcome.status, outcome.json["generation"]) == (0, 1)
    assert "2.json is damaged" in outcome.err


def test_a_reset_can_be_undone(moonhollow, stocked, home):
    before = StoreExport.of(stocked)
    outcome = moonhollow("skills", "reset", "--json")
    assert outcome.json == {"generation": 0}
    assert not stocked.lessons(Role.SEER)
    assert moonhollow("skills", "import", outcome.err.split('"')[1]).status == 0
    assert StoreExport.of(stocked) == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: json.dumps(json.loads(data), indent=2).replace("\n", "\r\n\r\n").encode(),
    ],
)
def test_an_export_comes_back_whole_however_it_was_saved(moonhollow, stocked, exported, saved):
    before = StoreExport.of(stocked)
    exported.write_bytes(saved(exported.read_bytes()))
    moonhollow("skills", "rollback", 0)
    stocked.add_lessons(Role.SEER, [lesson("later")])
    assert moonhollow("skills", "import", exported, "--json").json == {"generation": 2}
    assert StoreExport.of(stocked) == before
    assert b"later" in (stocked.data_folder / "skills-set-aside-1/lessons/seer.json").read_bytes()


def test_what_is_personal_is_neither_exported_nor_replaced(moonhollow, stocked, tmp_path):
    stocked.mark_reviewed("my-match")
    moonhollow("skills", "export", path := tmp_path / "skills.json")
    assert b"my-match" not in path.read_bytes()
    moonhollow("skills", "import", path)
    assert stocked.reviewed() == ("my-match",)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":3', b'"version":4', "newer"),
        (b"moonhollow-skills", b"moonhollow-match", "not a moonhollow-skills file"),
        (b'"current":2', b'"current":7', "current generation is missing"),
        (b'"number":2', b'"number":1', "same number"),
        (b'"number":2', b'"number":"../../x"', "number"),
        (b'"role":"seer"', b'"role":"../../x"', "role"),
        (b"match-1", b"../../x", "match"),
        (b'"value":0.3', b'"value":3', "attacks_self"),
        (b'"value":0.3', b'"value":NaN', "attacks_self"),
        (b"1.25", b"1e999", TELL),
        (b'"better":130', b'"better":999', "more results than pairs"),
        (b"quiet", b"\xff", "UTF-8"),
        (b"}}\n", b"", "JSON"),
        pytest.param(b'"content":', b'"content":' + b"[" * 5000, "JSON", id="deep"),
    ],
)
def test_a_bad_import_names_its_cause_and_changes_nothing(moonhollow, exported, old, new, cause):
    exported.write_bytes(exported.read_bytes().replace(old, new))
    before = contents(exported.parent)
    outcome = moonhollow("skills", "import", exported)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err
    assert contents(exported.parent) == before


def test_an_import_past_the_limit_is_refused(moonhollow, exported, monkeypatch):
    monkeypatch.setattr(documents, "MAX_MEGABYTES", 1)
    exported.write_bytes(exported.read_bytes() + b" " * 2**20)
    assert "larger than the limit" in moonhollow("skills", "import", exported).err


def test_a_folder_that_is_no_store_is_not_imported(moonhollow, stocked, tmp_path):
    assert moonhollow("skills", "import", tmp_path).status == 2
    assert stocked.current().number == 2


def test_drift_holds_no_text_from_an_import(moonhollow, exported):
    exported.write_bytes(exported.read_bytes().replace(b'"strikes"', b'"=1+1"'))
    assert moonhollow("skills", "import", exported).status == 0
    out = moonhollow("skills", "drift").out
    assert "=" not in out
    last = list(csv.DictReader(out.splitlines()))[-1]
    assert [last[key] for key in ("generation", "side", "win_rate", "attacks_self", "strikes")] == [
        *("2", "wolves", "0.58", "0.3", "")
    ]


def test_the_curve_has_a_point_for_each_side_of_each_generation(moonhollow, stocked, tmp_path):
    moonhollow("skills", "curve", path := tmp_path / "curve.svg")
    dots = ElementTree.parse(path).findall("{*}circle")
    village = [float(dot.get("cy")) for dot in dots[:3]]
    assert len(dots) == 6
    assert village[0] == village[1] > village[2]


def test_agent_skills_follow_the_format_and_keep_lessons_as_text(moonhollow, stocked, tmp_path):
    tricky = lesson("b", "Hm\n---\nname: x\n# <b>[a](b)")
    stocked.add_lessons(Role.SEER, [tricky, lesson("c", "Never.", disabled=True)])
    moonhollow("skills", "export", "--agent-skills", tmp_path / "out")
    assert len(list(tmp_path.glob("out/*/SKILL.md"))) == len(Role)
    _, front, body = (tmp_path / "out/moonhollow-seer/SKILL.md").read_text("utf-8").split("---\n")
    assert yaml.safe_load(front)["name"] == "moonhollow-seer"
    assert yaml.safe_load(front)["metadata"]["generation"] == "2"
    assert "1. Check the quiet ones." in body
    assert r"2. Hm --- name: x \# \<b\>\[a\](b)" in body
    assert "Never" not in body
