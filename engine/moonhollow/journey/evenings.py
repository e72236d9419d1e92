"""The evenings, in order, and the stars that a finished one has earned."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from typing import Literal

from moonhollow.journey import goals as g
from moonhollow.journey import moments as m
from moonhollow.journey.evening_played import EveningPlayed
from moonhollow.journey.goals import Goal
from moonhollow.journey.set_up import Scenario
from moonhollow.players.skills import Level
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.boards import BOARDS, PARTY, Board, Role
from moonhollow.text.catalogue import Words

PART = 5
"""Evenings in each part of the story."""
MAY_SKIP = 1
"""How many evenings in a row may be left for later."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Evening(Scenario):
    goals: tuple[Goal, Goal, Goal]
    """A star each. The first is the evening's task, and without it the others do not count."""

    @property
    def number(self) -> int:
        return _IN_ORDER.index(self) + 1

    @property
    def following(self) -> "Evening | None":
        return next(iter(_IN_ORDER[self.number :]), None)

    def told(self, part: Literal["title", "story", "advice", "passed"], words: Words) -> str:
        return words(f"journey.evening.{self.name}.{part}")


def _evening(
    name: str, host: str, table: str, *goals: Goal, begins: m.Moment | None = None, by_day: int = 1
) -> Evening:
    """`table` is the role, the board and the level."""
    role, board, level = table.split()
    played = BOARDS[board]
    task, second, third = goals
    return Evening(
        name=name,
        host=host,
        role=Role(role),
        board=played.with_rules(replace(played.rules, open_floor=True)),
        level=Level(level),
        goals=(task, second, third),
        begins=begins,
        by_day=by_day,
    )


GUIDED = Evening(
    name="first_night",
    host="nora",
    host_plays=False,
    role=Role.SEER,
    board=Board.of({Role.WEREWOLF: 1, Role.SEER: 1, Role.VILLAGER: 4}, PARTY),
    level=Level.NOVICE,
    goals=(g.report_a_check, g.win, g.vote_only_for_wolves),
)

# fmt: off
_IN_ORDER = (
    GUIDED,
    _evening("speak_up", "bram", "villager party7 novice",
             g.accuse_and_exile_a_wolf, g.ask_a_question, g.win),
    _evening("wolfs_coat", "odo", "werewolf party7 novice",
             g.frame_and_win, g.survive, g.draw_no_vote),
    _evening("two_bottles", "agatha", "witch classic6 novice",
             g.use_both_potions_well, g.vote_only_for_wolves, g.win),
    _evening("last_three", "tomas", "villager party7 novice",
             g.accuse_and_win, g.give_a_true_reason, g.accuse_no_friend,
             begins=m.last_three, by_day=4),

    _evening("the_badge", "hedda", "seer classic9 novice",
             g.win_the_badge, g.give_a_badge_plan, g.win),
    _evening("two_seers", "ilse", "villager classic9 club",
             g.side_rightly_and_vote, g.give_a_true_reason, g.win, begins=m.two_seers),
    _evening("counter_claim", "kasim", "seer classic9 club",
             g.outlast_the_false_seer, g.win_the_badge, g.win, begins=m.rival_has_claimed),
    _evening("badge_plan", "mei", "villager classic9 club",
             g.accuse_and_vote_rightly, g.vote_only_for_wolves, g.win,
             begins=m.badge_has_spoken, by_day=3),
    _evening("last_shot", "sigrid", "hunter classic9 club",
             g.shoot_a_wolf, g.guess_a_wolf, g.win, begins=m.shot_to_fire, by_day=3),

    _evening("false_seer", "tilly", "werewolf classic9 club",
             g.pose_as_the_seer, g.have_the_seer_exiled, g.win),
    _evening("framed", "vesna", "villager classic9 club",
             g.clear_my_name, g.give_a_true_reason, g.win, begins=m.framed),
    _evening("undercover", "colette", "werewolf classic9 club",
             g.go_undercover, g.survive, g.draw_no_vote, begins=m.packmate_poses),
    _evening("night_watch", "goran", "guard guard9 club",
             g.save_a_good_player, g.vote_mostly_for_wolves, g.win),
    _evening("lone_wolf", "wren", "werewolf classic9 club",
             g.frame_and_win, g.draw_no_vote, g.give_a_true_reason,
             begins=m.last_of_the_pack, by_day=4),

    _evening("twelve_chairs", "jabari", "villager standard12 club",
             g.win_by_my_votes, g.give_a_true_reason, g.vote_only_for_wolves),
    _evening("the_duel", "anselm", "knight whitewolf12 club",
             g.duel_a_wolf, g.vote_mostly_for_wolves, g.win, begins=m.two_seers),
    _evening("wolf_king", "yuri", "wolf_king wolfking12 master",
             g.fool_and_win, g.win_the_badge, g.shoot_a_power_role),
    _evening("masters_brew", "shen", "witch classic12 master",
             g.win_with_the_poison, g.save_a_good_player, g.vote_only_for_wolves),
    _evening("midwinter", "lucan", "seer standard12 master",
             g.win_with_the_badge, g.give_a_badge_plan, g.find_two_wolves),
)
# fmt: on
EVENINGS: Mapping[str, Evening] = {evening.name: evening for evening in _IN_ORDER}


def evening_of(header: Header) -> Evening | None:
    return EVENINGS.get(header.evening.name) if header.evening else None


def goals_met(evening: Evening, record: MatchRecord) -> list[bool]:
    played = EveningPlayed(record)
    return [goal(played) for goal in evening.goals]


def stars_earned(evening: Evening, record: MatchRecord) -> frozenset[str]:
    met = goals_met(evening, record)
    earned = (goal.__name__ for goal, is_met in zip(evening.goals, met, strict=True) if is_met)
    return frozenset(earned if met[0] else ())


@dataclass(frozen=True, slots=True)
class Journey:
    """How far the person has come."""

    stars: Mapping[str, Set[str]]
    """By evening, the names of the goals that have been met."""
    is_veteran: bool = False
    """If so, they are not sent to the guided match."""

    def stars_of(self, evening: Evening) -> list[bool]:
        return [goal.__name__ in self.stars.get(evening.name, ()) for goal in evening.goals]

    @property
    def all_stars(self) -> list[bool]:
        return [star for evening in _IN_ORDER for star in self.stars_of(evening)]

    def is_open(self, evening: Evening) -> bool:
        return evening.number <= self._furthest + 1 + MAY_SKIP

    @property
    def next(self) -> Evening | None:
        """The one after the furthest that has been passed or, at the end, any that was skipped."""
        order = (*_IN_ORDER[self._furthest :], *_IN_ORDER[self.is_veteran :])
        return next((each for each in order if not any(self.stars_of(each))), None)

    @property
    def _furthest(self) -> int:
        passed = (each.number for each in _IN_ORDER if any(self.stars_of(each)))
        return max(passed, default=int(self.is_veteran))
