from dataclasses import replace

import pytest

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seat_players, seating_for
from moonhollow.players.bot import Bot
from moonhollow.records import index
from moonhollow.records.entries import Marked, Parent, Shown
from moonhollow.records.library import Library, delete, give_up
from moonhollow.records.match_file import read_match
from moonhollow.records.summaries import Career, Rate, summarise
from moonhollow.rules.boards import Role
from moonhollow.text.errors import InputError


@pytest.fixture(scope="module")
def record():
    header = MatchPlan(seed=3, seat=1, role=Role.VILLAGER).header()
    return play_match(header, seat_players(header) | {1: Bot(seating_for(header, 1))})


def test_marks_are_judged_by_the_last_guess_made_while_alive(record):
    wolf, other, _ = (s for s, role in enumerate(record.result.roles, 1) if role is Role.WEREWOLF)
    early = [Shown(12, 1), Marked(wolf, Role.SEER, ""), Marked(wolf, Role.WEREWOLF, "")]
    late = [Shown(len(record.events), 1), Marked(other, Role.WEREWOLF, "")]
    marked = replace(record, entries=(*record.entries, *early, *late))
    # On the first night the copilot can only say that most players are good.
    assert summarise(marked).marks == ((True, False),)


def test_a_career_counts_only_my_own_finished_matches(record):
    unfinished = replace(record, entries=record.entries[:-1])
    fork = replace(record, header=replace(record.header, parent=Parent("first", 20)))
    assert summarise(unfinished).roles == ()
    career = Career.of(map(summarise, [record, unfinished, fork]))
    assert career.wins() == Rate(record.result.winner == "village", 1)
    assert career.wins(Role.SEER) == Rate(0, 0)


def test_the_index_reads_each_file_once_and_survives_damage(record, home, monkeypatch):
    library, reads = Library(home), []
    path = library.add(record)
    monkeypatch.setattr(index, "read_match", lambda path: reads.append(path) or read_match(path))
    first = index.list_matches(library)
    assert index.list_matches(library) == first
    assert reads == [path]
    (library.folder / "index.json").write_text("[")
    assert index.list_matches(library) == first
    path.write_text("no longer a match")
    assert [match.summary for match in index.list_matches(library)] == [None]


def test_a_match_being_played_can_be_neither_deleted_nor_given_up(record, home):
    library = Library(home)
    journal = library.start(record.header)
    for action in (delete, give_up):
        with pytest.raises(InputError, match="another"):
            action(library, journal.path)
    journal.close()
    assert not read_match(journal.path).is_open_book
    assert read_match(give_up(library, journal.path)).is_open_book
    assert library.unfinished() == []


def test_the_bin_is_emptied_of_what_is_a_month_old(record, home):
    library = Library(home)
    old = library.folder / "deleted" / "2001-01-01"
    old.mkdir(parents=True)
    assert read_match(delete(library, library.add(record))) == record
    assert not old.exists()
