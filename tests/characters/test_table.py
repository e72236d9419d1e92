"""Who sits at the table, and how they have fared there."""

import os
from dataclasses import replace

import pytest

from moonhollow.characters.character import shipped
from moonhollow.characters.chosen_seats import seat_chosen_characters
from moonhollow.characters.meetings import my_wins, read_meetings
from moonhollow.characters.roster import MAX_GUESTS, GalleryChoices, load_choices, save_choices
from moonhollow.characters.sample_talk import sample_talk
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.cast import CAST, TRAVELLER, Personality
from moonhollow.records.library import Library
from moonhollow.records.summaries import Rate
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke, Winner
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.characters.samples import character
from tests.window.hands import played_offline, random_table


def cast_of(header):
    return [occupant.character for occupant in header.occupants]


def test_with_nothing_chosen_or_damaged_choices_the_deal_stands(roster):
    header = MatchPlan(seed=1).header()
    assert seat_chosen_characters(header, roster) == header
    save_choices(roster, GalleryChoices())
    (roster.folder / "choices.json").write_text("{")
    assert seat_chosen_characters(header, roster) == header
    with pytest.raises(InputError, match="Choose again"):
        load_choices(roster)


def test_my_guests_are_seated_and_i_am_who_i_chose(roster):
    marta = roster.add(character())
    save_choices(roster, GalleryChoices(me="ilse", guests=(marta, "odo", "own-000000000000")))
    for seed in range(30):
        header = seat_chosen_characters(MatchPlan(seed=seed).header(), roster)
        me, seated = header.occupants[header.user_seat - 1], cast_of(header)
        assert (me.character, me.name) == ("ilse", "Ilse")
        assert header.occupants[seated.index(marta)].personality is Personality.JOKER
        assert "odo" in seated
        assert len(set(seated)) == len(set(header.names.values())) == 9


def test_nobody_else_has_my_name_even_at_a_table_with_too_many_guests(roster):
    save_choices(roster, GalleryChoices(guests=tuple(CAST)[:MAX_GUESTS]))
    for seed in range(20):
        header = seat_chosen_characters(MatchPlan(seed=seed).header("ilse"), roster)
        assert set(cast_of(header)) < {TRAVELLER, *tuple(CAST)[:MAX_GUESTS]} - {"ilse"}
    with pytest.raises(InputError, match="at most"):
        load_choices(roster).inviting("shen")


def test_who_sits_where_says_nothing_of_roles(roster):
    save_choices(roster, GalleryChoices(guests=("odo", "mei")))
    deals = [
        seat_chosen_characters(MatchPlan(seed=4, seat=1, role=role).header(), roster)
        for role in set(MatchPlan().board.roles)
    ]
    assert len({header.setup.roles for header in deals}) > 1
    assert len({header.occupants for header in deals}) == 1
    headers = [seat_chosen_characters(MatchPlan(seed=seed).header(), roster) for seed in range(400)]
    wolves = sum(h.setup.roles[cast_of(h).index("odo")] is Role.WEREWOLF for h in headers)
    assert wolves / 400 == pytest.approx(1 / 3, abs=0.07)


@pytest.mark.parametrize("name", ["<b>Al</b>", "{who}{0}", "%s\\g (Al["])
def test_a_name_with_markup_or_braces_is_spoken_as_it_is(roster, name):
    save_choices(roster, GalleryChoices(guests=(roster.add(character(name)),)))
    records = (
        play_match(seat_chosen_characters(MatchPlan(seed=s, watch="god").header(), roster))
        for s in range(9)
    )
    speeches = (e for record in records for e in record.events if isinstance(e, Spoke))
    assert any(name in spoke.speech.text for spoke in speeches if spoke.speech)


@pytest.mark.parametrize("language", Language)
def test_each_personality_has_talk_of_its_own(language):
    samples = {tuple(sample_talk(each, Words(language), 1, "ilse")) for each in Personality}
    assert len(samples) == len(Personality)
    assert shipped("ilse").name(language) not in str(samples)


def test_the_record_counts_finished_matches_that_i_played(home):
    library, record = Library(home), played_offline(random_table(seed=1, role=Role.WEREWOLF))
    header = record.header
    older, newer = library.add(record), library.add(played_offline(random_table(seed=2)))
    os.utime(older, (86_400 * 2,) * 2)
    library.add(play_match(random_table(seed=1, watch="public").header()))
    library.add(replace(record, entries=record.entries[:9]))
    (library.folder / "broken.jsonl").write_text("{")
    meetings = read_meetings(library)
    assert [(m.path, m.is_me) for m in meetings[TRAVELLER]] == [(newer, True), (older, True)]
    for key, role in zip(cast_of(header), header.setup.roles, strict=True):
        meeting = meetings[key][-1]
        assert (meeting.role, meeting.together) == (role, role is Role.WEREWOLF)
        assert my_wins([meeting]) == Rate(int(record.result.winner is Winner.WOLVES), 1)


@pytest.mark.parametrize("name", ["Doc", "Mayor", "七七", "真真"])
def test_a_stored_name_that_is_a_word_of_the_game_stops_no_match(name, roster):
    key = roster.add(character("Unheard"))
    (path,) = (p for p in roster.folder.rglob("*.json") if "Unheard" in p.read_text("utf-8"))
    path.write_text(path.read_text("utf-8").replace("Unheard", name), "utf-8")
    save_choices(roster, GalleryChoices(guests=(key,)))
    header = seat_chosen_characters(MatchPlan(seed=1).header(), roster)
    assert f"{name} II" in header.names.values()
