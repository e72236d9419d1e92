import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.refusals import Rule, RuleError
from tests.rules.script import EVERY_ROLE, HUNTER, NIGHT_KINDS, SEATS, SEER, Script

TIE = {1: 9, 2: 10}


@pytest.fixture
def script():
    return Script(sheriff=False)


def speakers(script):
    script.until(AskKind.VOTE)
    return script.asked_to(AskKind.SPEAK)


class TestOrder:
    @pytest.mark.parametrize(
        ("way", "order"),
        [
            (Act.LEFT, [10, 11, 12, 1, 2, 3, 5, 6, 7, 8, 4]),
            (Act.RIGHT, [8, 7, 6, 5, 3, 2, 1, 12, 11, 10, 4]),
        ],
    )
    def test_the_sheriff_picks_a_way_from_the_single_victim_and_speaks_last(self, way, order):
        script = Script()
        script.night(attack=9)
        script.stand(4)
        script.answer(AskKind.DIRECTION, {4: way})
        assert speakers(script) == order

    @pytest.mark.parametrize(
        ("night", "way", "order"),
        [
            ({}, Act.LEFT, [5, 6, 7, 8, 9, 10, 11, 12, 1, 2, 3, 4]),
            ({"attack": 9, "potion": 3}, Act.RIGHT, [2, 1, 12, 11, 10, 8, 7, 6, 5, 4]),
        ],
    )
    def test_otherwise_he_starts_beside_himself(self, night, way, order):
        script = Script()
        script.night(**night)
        script.stand(4)
        script.answer(AskKind.DIRECTION, {4: way})
        assert speakers(script) == order

    def test_with_no_sheriff_start_and_direction_are_drawn_by_lot(self):
        scripts = (Script("werewolf seer villager villager", seed=seed) for seed in range(60))
        orders = {"".join(map(str, speakers(script))) for script in scripts}
        assert orders == {"1234", "2341", "3412", "4123", "4321", "3214", "2143", "1432"}

    def test_a_supplied_order_replaces_the_usual_one(self):
        script = Script("werewolf seer villager villager", orders=((3, 1, 4, 2),))
        assert speakers(script) == [3, 1, 4, 2]


class TestBidding:
    def test_it_is_off_by_default(self, script):
        script.finish()
        assert script.asked_to(AskKind.BID) == []

    def test_all_bid_0_to_4_and_the_bids_are_shown(self):
        script = Script(bidding=True)
        asks = script.until(AskKind.BID)
        assert {seat: ask.options for seat, ask in asks.items()} == dict.fromkeys(
            SEATS, (0, 1, 2, 3, 4)
        )
        script.step({7: 4})
        (shown,) = script.all(ev.BidsShown, seen_by=9)
        assert dict(shown.bids) == dict.fromkeys(SEATS, 0) | {7: 4}

    def test_players_speak_in_bid_order_ties_by_lot_in_place_of_the_sheriffs_order(self):
        openings = set()
        for seed in range(12):
            script = Script(bidding=True, seed=seed)
            script.stand(SEER)
            script.answer(AskKind.BID, {SEER: 4, 9: 2, 2: 2, 7: 1})
            openings.add(tuple(speakers(script)[:4]))
            assert script.asked_to(AskKind.DIRECTION) == []
        assert openings == {(SEER, 2, 9, 7), (SEER, 9, 2, 7)}

    @pytest.mark.parametrize("bidding", [False, True])
    @pytest.mark.parametrize("rounds", [1, 2, 3])
    def test_there_may_be_1_to_3_talk_rounds(self, rounds, bidding):
        script = Script(talk_rounds=rounds, bidding=bidding)
        assert sorted(speakers(script)) == sorted(SEATS * rounds)
        assert len(script.all(ev.BidsShown)) == rounds * bidding

    @pytest.mark.parametrize("rounds", [0, 4])
    def test_there_may_be_no_other_number_of_rounds(self, rounds):
        with pytest.raises(RuleError, match="1 to 3 talk rounds"):
            Script(talk_rounds=rounds)


class TestExile:
    def test_ballots_are_cast_at_once_hidden_until_all_are_in_then_public_by_name(self, script):
        *early, last = script.until(AskKind.VOTE).values()
        before = list(script.game.events)
        for ask in early:
            script.game.submit(ask, Answer(12))
        assert script.game.events == before
        script.game.submit(last, Answer(1))
        (ballot,) = script.all(ev.BallotCounted, seen_by=9)
        assert dict(ballot.votes) == dict.fromkeys(SEATS, 12) | {12: 1}
        assert script.dead == [12]

    def test_abstaining_is_allowed(self, script):
        script.answer(AskKind.VOTE, {1: 9, 2: None})
        assert script.dead == [9]

    def test_voting_for_oneself_is_not(self, script):
        assert script.refusal(AskKind.VOTE, 9, 9) is Rule.NO_SELF_VOTE

    def test_a_switch_allows_voting_for_oneself(self):
        script = Script(self_vote=True)
        script.answer(AskKind.VOTE, {9: 9})
        assert script.dead == [9]

    def test_the_dead_neither_speak_nor_vote_nor_are_voted_for(self, script):
        script.night(attack=9)
        assert 9 not in [*speakers(script), *script.until(AskKind.VOTE)]
        assert script.refusal(AskKind.VOTE, 1, 9) is Rule.LIVING_TARGET

    def test_on_a_tie_the_tied_speak_again_and_the_others_vote_between_them(self, script):
        script.answer(AskKind.VOTE, TIE)
        assert set(script.until(AskKind.VOTE)) == set(SEATS) - {9, 10}
        assert script.asked_to(AskKind.DEFEND) == [9, 10]
        assert script.refusal(AskKind.VOTE, 1, 11) is Rule.NOT_TIED
        script.step({1: 10})
        assert script.dead == [10]

    def test_a_switch_lets_the_tied_vote(self):
        script = Script(tied_players_vote=True)
        script.answer(AskKind.VOTE, TIE)
        assert script.refusal(AskKind.VOTE, 9, 9) is Rule.NO_SELF_VOTE
        script.step({9: 10})
        assert script.dead == [10]

    @pytest.mark.parametrize(
        ("ballots", "reason"),
        [
            ([TIE, TIE], ev.NoExile.TIED_TWICE),
            ([{seat: seat % 12 + 1 for seat in SEATS}], ev.NoExile.NO_VOTERS),
            ([{}], ev.NoExile.NO_BALLOTS),
            ([TIE, {}], ev.NoExile.NO_BALLOTS),
        ],
    )
    def test_a_second_tie_nobody_left_to_vote_or_no_ballots_exiles_nobody(
        self, script, ballots, reason
    ):
        for votes in ballots:
            script.answer(AskKind.VOTE, votes)
        script.night()
        assert (script.dead, script.all(ev.NobodyExiled)) == ([], [ev.NobodyExiled(reason)])
        assert len(script.all(ev.BallotCounted)) == len(ballots)


def test_last_words_go_to_first_night_deaths_and_to_the_exiled(script):
    script.night(attack=10, potion=9)
    script.exile(HUNTER)
    script.answer(AskKind.SHOOT, {HUNTER: 11})
    script.night(attack=SEER)
    script.exile(1)
    script.answer(AskKind.SPEAK, {2: Act.SELF_DESTRUCT})
    script.finish()
    assert script.asked_to(AskKind.LAST_WORDS) == [9, 10, HUNTER, 1]


class TestHunter:
    @pytest.mark.parametrize("exiled", [False, True])
    def test_attacked_or_exiled_he_may_reveal_and_shoot_after_any_last_words(self, script, exiled):
        script.night(attack=None if exiled else HUNTER)
        if exiled:
            script.exile(HUNTER)
        script.answer(AskKind.SHOOT, {HUNTER: 1})
        assert [ask.kind for ask in script.asked[-2:]] == [AskKind.LAST_WORDS, AskKind.SHOOT]
        assert script.all(ev.Shot, seen_by=9) == [ev.Shot(HUNTER, 1, Role.HUNTER)]
        assert script.dead == [1, HUNTER]

    @pytest.mark.parametrize("target", [9, HUNTER])
    def test_he_shoots_only_a_living_player(self, script, target):
        script.night(attack=HUNTER, potion=9)
        assert script.refusal(AskKind.SHOOT, HUNTER, target) is Rule.LIVING_TARGET

    def test_not_if_poisoned(self, script):
        script.night(potion=HUNTER)
        script.finish()
        assert script.asked_to(AskKind.SHOOT) == []

    def test_not_if_his_own_death_ends_the_game(self):
        script = Script("werewolf hunter villager villager")
        script.exile(2)
        assert script.game.result.winner is ev.Winner.WOLVES

    def test_one_who_holds_fire_looks_like_anyone_else_who_died(self):
        def view(victim):
            script = Script(sheriff=False)
            script.night(**victim)
            script.until(AskKind.VOTE)
            return script.game.view(9), script.asked_to(AskKind.SHOOT)

        held_fire, could_not = view({"attack": HUNTER}), view({"potion": HUNTER})
        assert held_fire == (could_not[0], [HUNTER])


class TestSelfDestruct:
    def test_on_his_turn_a_wolf_may_reveal_and_leave_and_night_falls_with_no_exile(self, script):
        script.answer(AskKind.SPEAK, {1: Act.SELF_DESTRUCT})
        assert script.all(ev.SelfDestructed, seen_by=9) == [ev.SelfDestructed(1)]
        assert (script.dead, script.all(ev.BallotCounted)) == ([1], [])
        assert script.kind in NIGHT_KINDS

    @pytest.mark.parametrize("kind", [AskKind.SPEAK, AskKind.VOTE, AskKind.DEFEND])
    def test_he_may_between_speeches_or_before_a_ballot_opens(self, script, kind):
        if kind is AskKind.DEFEND:
            script.answer(AskKind.VOTE, TIE)
        script.until(kind, 9)
        script.game.interrupt(1, Act.SELF_DESTRUCT)
        assert (script.dead, script.all(ev.Exiled)) == ([1], [])
        assert script.kind in NIGHT_KINDS

    def test_not_once_a_ballot_has_opened(self, script):
        script.game.submit(script.until(AskKind.VOTE)[9], Answer(1))
        with pytest.raises(RuleError, match="or before a ballot"):
            script.game.interrupt(1, Act.SELF_DESTRUCT)

    @pytest.mark.parametrize(
        "kind",
        [
            *NIGHT_KINDS,
            AskKind.RUN,
            AskKind.LAST_WORDS,
            AskKind.SHOOT,
            AskKind.BADGE,
            AskKind.DIRECTION,
        ],
    )
    def test_not_at_night_nor_during_another_decision(self, kind):
        script = Script(f"{EVERY_ROLE} cupid dreamweaver gargoyle wolf_beauty", open_floor=True)
        moves = {
            AskKind.SLEEP: {14: 9},
            AskKind.ATTACK: {1: HUNTER, 2: HUNTER, 3: HUNTER},
            AskKind.RUN: {HUNTER: Act.RUN},
            AskKind.BADGE: {HUNTER: 9},
        }
        while script.kind is not kind:
            script.step(moves.get(script.kind))
        assert not script.game.interrupts(1)

    def test_only_a_living_wolf_may(self, script):
        script.exile(1)
        assert script.refusal(AskKind.LAST_WORDS, 1, Act.SELF_DESTRUCT) is Rule.NOT_AN_OPTION
        assert script.refusal(AskKind.SPEAK, 9, Act.SELF_DESTRUCT) is Rule.NOT_AN_OPTION
        assert [seat for seat in SEATS if script.game.interrupts(seat)] == [2, 3]

    def test_during_the_election_the_nights_deaths_are_announced_first(self):
        script = Script()
        script.night(attack=HUNTER)
        script.stand(1, SEER)
        script.game.interrupt(1, Act.SELF_DESTRUCT)
        assert (script.last(ev.Dawn).dead, script.kind) == ((HUNTER,), AskKind.LAST_WORDS)
        script.answer(AskKind.SHOOT, {HUNTER: 2})
        assert script.dead == [1, 2, HUNTER]
        assert script.kind in NIGHT_KINDS

    def test_a_wolf_who_was_poisoned_that_night_dies_once_and_has_his_last_words(self):
        script = Script()
        script.night(potion=1)
        script.stand(1, SEER)
        script.game.interrupt(1, Act.SELF_DESTRUCT)
        script.night()
        assert script.all(ev.Dawn) == [ev.Dawn((1,))]
        assert (script.asked_to(AskKind.LAST_WORDS), len(script.all(ev.Departed))) == ([1], 1)

    def test_the_first_puts_the_election_off_to_the_next_day_when_it_starts_afresh(self):
        script = Script()
        script.stand(1, SEER)
        script.game.interrupt(1, Act.SELF_DESTRUCT)
        script.night(attack=9)
        assert (script.kind, script.dead) == (AskKind.RUN, [1])
        script.stand(10)
        assert (script.last(ev.SheriffElected).seat, script.dead) == (10, [1, 9])

    def test_a_second_loses_the_badge(self):
        script = Script()
        for wolf in (1, 2):
            script.stand(SEER, 9)
            script.until(AskKind.ELECT)
            script.game.interrupt(wolf, Act.SELF_DESTRUCT)
        script.finish()
        assert script.all(ev.BadgeLost) == [ev.BadgeLost(ev.NoBadge.SELF_DESTRUCTS)]
        assert len(script.all(ev.ElectionOpened)) == 2
