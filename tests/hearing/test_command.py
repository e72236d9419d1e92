import json

import pytest

SPEECH = {"id": "a", "board": "classic9", "speaker": 3, "text": "Vote Kasim, he's a wolf."}


def run(moonhollow, tmp_path, *speeches, options=()):
    path = tmp_path / "speeches.jsonl"
    path.write_text("\n".join(json.dumps(SPEECH | each) for each in speeches), encoding="utf-8")
    return moonhollow("hear", path, *options)


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_each_speech_is_heard_at_its_own_table(moonhollow, tmp_path, options):
    done = run(
        moonhollow,
        tmp_path,
        {"acts": ["trust 2"], "tag": "plain"},
        {"id": "b", "text": "Vote Ann.", "names": {"5": "Ann"}},
        {"id": "c", "text": "Kill the sheriff.", "pack": True, "mates": [1, 2], "sheriff": 6},
        {"id": "d", "text": "他是假的", "before": [{"seat": 4, "text": "我是女巫"}]},
        {"id": "e", "text": ""},
        options=options,
    )
    heard = [(line["id"], line["acts"]) for line in map(json.loads, done.out.splitlines())]
    wanted = [["vote 2"], ["vote 5"], ["attack 6"], ["suspect 4"], []]
    assert (done.status, heard) == (0, list(zip("abcde", wanted, strict=True)))


@pytest.mark.parametrize(
    "mistake",
    [
        {"speaker": 10},
        {"board": "classic99"},
        {"text": "x" * 8_001},
        {"sherif": 2},
        {"mates": [0]},
        {"before": [{"seat": 12, "text": ""}]},
    ],
)
def test_a_mistake_names_its_line_and_nothing_is_printed(moonhollow, tmp_path, mistake):
    done = run(moonhollow, tmp_path, {}, mistake)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert "line 2" in done.err.lower()
