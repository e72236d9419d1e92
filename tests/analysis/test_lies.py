from dataclasses import replace

from moonhollow.analysis.lies import BeliefSign, lies_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Speech, Stance, StanceKind
from tests.analysis.matches import (
    HUNTER,
    OTHER_VILLAGER,
    OTHER_WOLF,
    SEER,
    SMALL_TABLE,
    VILLAGER,
    WITCH,
    WOLF,
    Story,
    with_person,
)


def claim(role):
    return Stance(StanceKind.CLAIM, role=role)


FALSE_SEER = (claim(Role.SEER), Stance(StanceKind.CHECKED_WOLF, VILLAGER))


def lies(story):
    return lies_in(Timeline(story.record))


def believers(story):
    return {believer.seat: believer.sign for believer in lies(story)[0].believers}


def test_only_false_claims_and_reports_are_lies():
    story = Story(talk_rounds=3)
    story.night(check=WOLF)
    story.say(SEER, claim(Role.SEER), Stance(StanceKind.CHECKED_WOLF, WOLF))
    story.say(WOLF, *FALSE_SEER, Stance(StanceKind.SUSPECT, SEER))
    story.say(WOLF, *FALSE_SEER)
    story.say(WITCH, claim(Role.WITCH), saved := Stance(StanceKind.SAVED, HUNTER))
    assert [(lie.liar, lie.stances, lie.is_new) for lie in lies(story)] == [
        (WOLF, FALSE_SEER, True),
        (WOLF, FALSE_SEER, False),
        (WITCH, (saved,), True),
    ]
    assert lies_in(Timeline(with_person(story.record, VILLAGER))) == []


def test_believers_are_the_good_who_acted_on_it_and_could_not_know_better():
    story = Story(sheriff=True)
    story.stand(WOLF, VILLAGER)
    story.answer(AskKind.CAMPAIGN, {WOLF: Speech("Listen.", FALSE_SEER)})
    story.answer(AskKind.ELECT, {OTHER_WOLF: WOLF, SEER: WOLF, WITCH: WOLF})
    story.say(HUNTER, Stance(StanceKind.READ, WOLF, Role.SEER))
    story.answer(AskKind.VOTE, {OTHER_VILLAGER: VILLAGER})
    assert believers(story) == {
        WITCH: BeliefSign.BACKED,
        HUNTER: BeliefSign.VOUCHED,
        OTHER_VILLAGER: BeliefSign.FOLLOWED,
    }


def test_one_who_turned_on_the_liar_votes_for_reasons_of_their_own():
    story = Story()
    story.say(WOLF, *FALSE_SEER)
    story.answer(AskKind.VOTE, {WITCH: WOLF})
    story.answer(AskKind.VOTE, {WITCH: VILLAGER, HUNTER: VILLAGER})
    assert believers(story) == {HUNTER: BeliefSign.FOLLOWED}


def test_trust_after_a_liar_owns_up_is_not_belief():
    story = Story()
    story.say(HUNTER, claim(Role.VILLAGER))
    story.say(WITCH, Stance(StanceKind.TRUST, HUNTER))
    story.say(HUNTER, claim(Role.HUNTER))
    story.say(SEER, Stance(StanceKind.TRUST, HUNTER))
    assert believers(story) == {WITCH: BeliefSign.VOUCHED}


def test_what_was_likely_misheard_in_a_table_record_is_not_called_a_lie():
    story = Story()
    story.say(VILLAGER, claim(Role.WEREWOLF))
    story.say(SEER, Stance(StanceKind.CHECKED_WOLF, VILLAGER))
    story.say(WOLF, *FALSE_SEER)
    assert [lie.liar for lie in lies(story)] == [VILLAGER, SEER, WOLF]
    imported = replace(story.record, header=replace(story.record.header, source="a-table"))
    assert [lie.liar for lie in lies_in(Timeline(imported))] == [WOLF]


def test_a_wolf_king_who_owns_to_being_a_wolf_tells_no_lie():
    story = Story(roles=SMALL_TABLE.replace("werewolf", "wolf_king", 1), talk_rounds=2)
    story.say(WOLF, claim(Role.HUNTER))
    story.say(OTHER_WOLF, Stance(StanceKind.TRUST, WOLF))
    story.say(WOLF, claim(Role.WEREWOLF))
    assert [(lie.stances, lie.believers) for lie in lies(story)] == [((claim(Role.HUNTER),), ())]
