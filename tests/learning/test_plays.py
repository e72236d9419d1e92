"""Plays: their sentences, their bounds, how a bot uses one, and how one is mined."""

import json
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from benchmarks.tricks import BaitsTheWitch, ClearsAStranger, Scripted, play
from moonhollow.learning.after_match import after_match
from moonhollow.learning.backup import export_store, import_store
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.lessons.as_plays import parse_play
from moonhollow.learning.mining import mine, mine_imported, sample
from moonhollow.learning.privacy import forget_person, watch_person
from moonhollow.learning.reports.exports import export_agent_skills
from moonhollow.learning.store.evidence import MAX_PLAYS, Idea, MatchMoment
from moonhollow.learning.store.generations import SidePolicy
from moonhollow.learning.store.lessons import PROMPT_PLAYS
from moonhollow.learning.training.lessons import update_training_lessons
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.play_sentences import sentence, sources_of, what_you_did
from moonhollow.players.plays import (
    MAX_BAIT,
    MAX_WEIGHT,
    OWN_WAY,
    READABLE,
    Cue,
    Origin,
    Play,
    Target,
    Verb,
)
from moonhollow.players.skills import Level, Playbook, Skills
from moonhollow.players.spec import BOT, PERSON
from moonhollow.records.entries import Answered
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match, write_match
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.learning.matches import BRIEF
from tests.learning.stock import EVIDENCE, contents

WITCH = Play("claim_witch", "", ("first_day", "witch_hidden"), 3)
MINE = "20260102-030405-abcdef"
ACTS = [Play(verb, target, (), 1) for verb, target in product(Verb, ("", *Target))]


def taught(*plays, side=Side.WOLVES, origin=Origin.PERSON, policy=None):
    idea = Idea(side, plays, origin, (MatchMoment(MINE, 5),) * (origin is not Origin.SEARCH))
    return (policy or SidePolicy()).taught([idea], EVIDENCE)


def match_with(policy, seed, level=Level.CLUB, language=Language.EN):
    skills = Skills(1, playbooks={Side.WOLVES: policy.playbook}, level=level)
    return play_match(replace(cast_table(Setup(seed=seed), language, {}), skills={BOT: skills}))


@pytest.mark.parametrize("words", [*map(Words, Language)])
def test_every_play_has_a_sentence_of_its_own(words):
    situations = [(), *combinations(Cue, 1), (Cue.DUEL, Cue.LATER)]
    for side in Side:
        plays = [Play.read(name, 1) for name in READABLE]
        plays += [act for act in ACTS if act.suits(side)]
        plays += [Play("exile", "seer", situation, 1) for situation in situations[1:]]
        plays += [each._replace(weight=-1) for each in plays]
        assert len({sentence(each, side, words) for each in plays}) == len(plays)
        assert all(what_you_did(each, words) for each in plays if not each.tell)


def test_sentences():
    told = "As a wolf, in the first round, with no witch yet claimed: claim to be the witch."
    assert sentence(WITCH, Side.WOLVES, Words()) == told
    assert (
        sentence(WITCH, Side.WOLVES, Words(Language.ZH))
        == "拿狼牌，第一轮、还没人跳女巫时：跳女巫。"
    )
    read = Play.read("vote.of_seer:wolf>any", 0.5)
    assert sentence(read, Side.VILLAGE, Words()) == (
        "When someone votes against a claimed seer: the one who does so is likelier to be a wolf."
    )
    assert sentence(Play("{x}\nhowl", weight=1), Side.WOLVES, Words()) == "{x} howl (retired)"


@pytest.mark.parametrize("level", Level)
def test_a_play_is_used_at_any_level_and_the_replay_says_from_where(level, tmp_path):
    def false_witches(record):
        claimed = Claims(record.events).of_kind(StanceKind.CLAIM)
        roles = record.header.setup.roles
        early = (said for said in claimed if said.day == 1 and said.stance.role is Role.WITCH)
        return any(roles[said.speaker - 1].is_wolf for said in early)

    before, after = (
        [match_with(p, n, level) for n in range(8)] for p in (SidePolicy(), taught(WITCH))
    )
    assert sum(map(false_witches, after)) >= sum(map(false_witches, before)) + 2
    record = next(filter(false_witches, after))
    write_match(tmp_path / "match.jsonl", record)
    assert read_match(tmp_path / "match.jsonl").header == record.header
    motives = [e.motive for each in after for e in each.entries if isinstance(e, Answered)]
    noted = [motive for motive in motives if "[Learned" in motive]
    assert "from the person's play on 2026-01-02 03:04] As a wolf, in the first" in noted[0]
    assert sources_of(noted[0], taught(WITCH).playbook, Side.WOLVES, Words()) == [MINE]


@pytest.mark.parametrize("board", ["classic9", "guard9", "party6"])
def test_no_plays_can_outweigh_a_characters_own_way(board):
    rng, seen = Random(board), []

    def check(choosing, place):
        own, now = choosing.chances(()), choosing.chances(plays)
        assert sum(now) == pytest.approx(1)
        assert all(new >= OWN_WAY * old - 1e-9 for old, new in zip(own, now, strict=True))
        if choosing.decision in ("run", "call", "pose"):
            assert now == own
        seen.append(now != own)
        return place

    for seed in range(3):
        plays = tuple(act._replace(weight=rng.choice((-3, 3))) for act in rng.sample(ACTS, 150))
        header = cast_table(Setup(BOARDS[board], seed), Language.ZH, {})
        skills = Skills(playbooks=dict.fromkeys(Side, Playbook(plays=plays)))
        seatings = {s: replace(seating_for(header, s), skills=skills) for s in header.names}
        record = play_match(header, {s: Bot(x, observer=check) for s, x in seatings.items()})
        assert not record.fallbacks
    assert any(seen)


def test_every_play_is_in_the_agent_skill_and_the_weightiest_in_the_prompt(store, tmp_path):
    reads = [Play.read(name, 1 + n / 100) for n, name in enumerate(READABLE[:50])]
    store.add_generation(Side.VILLAGE, taught(*reads, side=Side.VILLAGE))
    update_training_lessons(store)
    export_agent_skills(store, tmp_path, Words())
    told = [sentence(each, Side.VILLAGE, Words()) for each in reversed(reads)]
    skill = (tmp_path / "moonhollow-seer/SKILL.md").read_text("utf-8")
    assert all(skill.count(each) == 1 for each in told)
    prompt = skills_for(["llm"], Language.EN, store)["llm"].lessons_for(Role.SEER)
    assert prompt == tuple(told[:PROMPT_PLAYS])


def test_weights_add_up_within_bounds_and_credit_stays_with_whoever_showed_the_play():
    light = WITCH._replace(weight=2)
    again = taught(light, origin=Origin.SEARCH, policy=taught(light))
    assert (again.plays[0].weight, again.playbook.credits[WITCH.name].match) == (MAX_WEIGHT, MINE)
    assert not taught(WITCH._replace(weight=-3), policy=again).ideas
    assert taught(Play("attack", "oneself", (), 3)).plays[0].weight == MAX_BAIT
    reads = [Play.read(name, 0.1) for name in READABLE[:MAX_PLAYS]]
    full = taught(*reads, origin=Origin.SEARCH, policy=again)
    assert (len(full.plays), full.plays[0].name) == (MAX_PLAYS, WITCH.name)


@pytest.mark.parametrize(
    ("person", "deed"), [(ClearsAStranger, ("clear", "")), (BaitsTheWitch, ("attack", "oneself"))]
)
def test_what_a_person_keeps_doing_is_mined_with_the_matches_that_show_it(store, person, deed):
    for seed in range(5):
        record = play(person, seed, Role.WEREWOLF)
        hints = mine(store, Origin.PERSON, {f"m{seed}": sample(record, record.header.people)})
    assert hints[0].plays[0].verb == deed[0]
    assert deed[1] in ("", hints[0].plays[0].target)
    assert (hints[0].plays[0].weight, len(hints[0].matches) >= 4) == (MAX_WEIGHT, True)
    assert store.hints.read()[0] == hints[0]


@pytest.mark.parametrize("language", Language)
def test_after_one_match_a_character_says_what_they_noticed(store, language):
    record, early = play(BaitsTheWitch, 1, Role.WEREWOLF, language=language), []
    found = after_match(record, "m", store, effort=BRIEF, on_noticed=early.append)
    remark = next(each for each in found.remarks if each.idea.plays[0].verb == "attack")
    assert Words(language)("plays.aimed.bait") in remark.text
    assert record.header.occupants[remark.seat - 1].player == BOT
    assert early[0][0] == found.remarks[0]
    assert remark.name in "".join(found.lines(Words(language)))


def test_with_habits_off_or_wiped_nothing_is_kept_of_the_persons_choices(store):
    record = play(BaitsTheWitch, 1, Role.WEREWOLF)

    def is_known():
        hints = [hint for hint in store.hints.read() if hint.origin is Origin.PERSON]
        return bool(hints), bool(store.samples(Origin.PERSON).read())

    after_match(record, "first", store, effort=BRIEF)
    assert is_known() == (True, True)
    forget_person(store)
    watch_person(store, on=False)
    assert after_match(record, "second", store, effort=BRIEF).remarks
    assert is_known() == (False, False)


@pytest.mark.parametrize(("player", "origin"), [("llm", Origin.MODEL), ("recorded", Origin.PEOPLE)])
def test_the_winners_of_models_and_of_imported_games_are_mined(store, home, player, origin):
    records = (play(BaitsTheWitch, seed, Role.WEREWOLF) for seed in range(20))
    record = next(each for each in records if each.result.winner == "wolves")
    occupants = (
        replace(o, player=player) if o.player == PERSON else o for o in record.header.occupants
    )
    record = replace(record, header=replace(record.header, occupants=tuple(occupants)))
    path = Library(home).add(record)
    path.with_name("imported-damaged.jsonl").write_text("{")
    if origin is Origin.MODEL:
        after_match(record, path.stem, store, effort=BRIEF)
    else:
        mine_imported(store, None, lambda: False)
    [hint] = [
        each
        for each in store.hints.read()
        if each.plays[0].deed == ("attack", "oneself") and each.origin is origin
    ]
    assert hint.matches == {path.stem}


def test_a_person_who_plays_as_a_bot_does_suggests_less_than_one_with_a_trick(store):
    def promise(person):
        records = (play(person, seed, Role.WEREWOLF) for seed in range(10))
        found = {f"m{n}": sample(each, each.header.people) for n, each in enumerate(records)}
        return max((hint.promise for hint in mine(store, Origin.PERSON, found)), default=0)

    assert promise(Scripted) < promise(BaitsTheWitch) / 2


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("attack seer if duel", Play("attack", "seer", ("duel",), 2.5)),
        (" NOT \uff32ally, if later and checked.", Play("rally", "", ("checked", "later"), -2.5)),
        *((text, None) for text in ("none", "", 7, None, "poison", "rally seer", "not claim_seer")),
        *((text, None) for text in ("rally if sunny", "rally if duel later checked", "read")),
        *((text, None) for text in ("exile oneself", "rally if first_day later")),
    ],
)
def test_a_models_notation(text, stated):
    assert parse_play(text, Side.WOLVES) == stated


@pytest.mark.parametrize(
    "plays",
    [
        [["rally", "", [], 99]],
        [["rally", "", ["a", "b", "c"], 1]],
        [["x" * 61, "", [], 1]],
        [["rally", "", [], 1]] * (MAX_PLAYS + 1),
        [{"verb": 1}],
        [["rally", "", [], 1]] * 2,
        [["attack", "oneself", [], 3]],
        [],
    ],
)
def test_an_export_with_a_malformed_play_is_refused_by_name_and_changes_nothing(
    store, tmp_path, plays
):
    store.add_generation(Side.WOLVES, taught(WITCH))
    export_store(store, path := tmp_path / "theirs.json")
    import_store(store, path)
    assert store.current().wolves.plays == (WITCH,)
    before, file = contents(store.data_folder / "skills"), json.loads(path.read_bytes())
    file["content"]["generations"][0]["wolves"]["ideas"][0]["idea"]["plays"] = plays
    path.write_text(json.dumps(file))
    with pytest.raises(InputError, match=r"theirs\.json.*plays"):
        import_store(store, path)
    assert contents(store.data_folder / "skills") == before
