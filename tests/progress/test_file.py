import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moonhollow.progress.file import Progress, ProgressFile
from moonhollow.progress.ledger import Counted
from moonhollow.progress.par import Topic
from moonhollow.rules.seats import Side
from moonhollow.text.errors import InputError

SOME = Progress(
    {"a": Counted(1.5, Side.WOLVES, True, 0.25, {Topic.HUNT: (2, 1)}, 30)},
    {"speak_up": frozenset({"win"})},
)
STARS = st.dictionaries(st.sampled_from("abc"), st.frozensets(st.sampled_from("xyz")))


def test_it_is_versioned_and_comes_back_as_it_was_saved(home):
    ProgressFile(home).add(SOME)
    stored = json.loads((home / "progress.json").read_text())
    assert (stored["format"], stored["version"]) == ("moonhollow-progress", 1)
    assert ProgressFile(home).read() == SOME


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:40], lambda data: b"", lambda data: data.replace(b"0.25", b"1.0")],
)
def test_a_damaged_file_is_restored_from_its_spare_and_kept(home, damage):
    file = ProgressFile(home)
    file.add(SOME)
    file.path.write_bytes(broken := damage(file.path.read_bytes()))
    assert file.read() == SOME
    assert ["progress.json" in str(notice) for notice in file.take_notices()] == [True]
    file.add(Progress())
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [broken]
    (home / "progress.spare").unlink()
    assert ProgressFile(home).read() == SOME


def test_a_newer_file_is_refused_and_left_alone(home):
    file = ProgressFile(home)
    file.add(SOME)
    file.path.write_bytes(newer := file.path.read_bytes().replace(b'"version":1', b'"version":2'))
    with pytest.raises(InputError, match="newer Moonhollow"):
        file.add(SOME)
    assert file.path.read_bytes() == newer


def test_writers_at_once_lose_nothing(home):
    gains = [Progress(stars={"speak_up": frozenset({str(number)})}) for number in range(12)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda gained: ProgressFile(home).add(gained), gains))
    assert len(ProgressFile(home).read().stars["speak_up"]) == 12


@given(STARS, STARS)
def test_merging_keeps_every_star(one, other):
    merged = Progress(stars=one).merged(Progress(stars=other))
    assert merged == Progress(stars=other).merged(Progress(stars=one)) == merged.merged(merged)
    assert all(goals <= merged.stars[name] for each in (one, other) for name, goals in each.items())
