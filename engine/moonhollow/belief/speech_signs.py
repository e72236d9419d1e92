"""The signs in what is said: claims, reports of the night, and opinions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from moonhollow.belief.evidence import Sign, applicable, tells_of
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind

REPORTERS = {
    StanceKind.CHECKED_WOLF: (Role.SEER,),
    StanceKind.CHECKED_GOOD: (Role.SEER,),
    StanceKind.SAVED: (Role.WITCH, Role.DOCTOR, Role.GUARD),
    StanceKind.POISONED: (Role.WITCH,),
    StanceKind.PROTECTED: (Role.GUARD, Role.DOCTOR),
}
"""The roles that can truthfully make each report, the likeliest first."""

_HOSTILE = ("suspect", "checked_wolf", "poisoned")
_FRIENDLY = ("trust", "read", "checked_good", "saved")
_CHECKS = (StanceKind.CHECKED_WOLF, StanceKind.CHECKED_GOOD)
_CROWD = 2


class Talk:
    """What has been said so far, which gives each new act its meaning."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.day = 0
        self.dead: set[Seat] = set()
        self.claims: dict[Seat, Role] = {}
        self.attitudes: dict[tuple[Seat, Seat], str] = {}
        """The latest of each speaker towards each other seat."""
        self.urged: dict[Seat, list[Seat]] = {}
        """Today's calls to vote, by speaker."""
        self._reports: set[tuple[Seat, StanceKind, Seat]] = set()
        self._reported: defaultdict[Seat, set[str]] = defaultdict(set)
        """The kinds of report that have been made on each seat."""
        self.heard: set[Seat] = set()
        self._accusers: defaultdict[Seat, set[Seat]] = defaultdict(set)
        self._backers: defaultdict[Seat, set[Seat]] = defaultdict(set)
        self._checks: Counter[Seat] = Counter()

    def begin_day(self, day: int) -> None:
        self.day, self.urged = day, {}

    def hear(self, moment: int, speaker: Seat, stances: Sequence[Stance]) -> list[Sign]:
        signs = [*self._claim(moment, speaker, stances)]
        aimed = [(s.seat, s) for s in stances if s.seat is not None and s.seat != speaker]
        reported = set()
        for target, stance in aimed:
            if stance.kind in REPORTERS:
                signs += self._report(moment, speaker, target, stance.kind)
                if stance.kind in _CHECKS:
                    reported.add(target)
        opinions = _opinions([(target, s) for target, s in aimed if target not in reported])
        kinds = [kind for kind, _ in opinions.values()]
        for target, (kind, role) in opinions.items():
            signs.append(self._opinion(moment, speaker, target, kind, role, kinds.count(kind)))
        urged = [*{target: None for target, s in aimed if s.kind is StanceKind.VOTE}]
        for target in urged:
            if target not in self.urged.get(speaker, ()):
                tells = tells_of("urge", self.setting(speaker, target))
                signs.append(Sign(moment, "urge", tells, speaker, target, None, 1 / len(urged)))
        if urged:
            self.urged[speaker] = urged
        self.heard.add(speaker)
        return signs

    def setting(self, actor: Seat, target: Seat) -> tuple[str, ...]:
        """What is special about one seat acting on another just now."""
        reported = self._reported[target]
        accusers, backers = self._accusers[target], self._backers[target]
        return _setting(
            self.claims.get(actor),
            self.claims.get(target),
            self.attitudes.get((target, actor)),
            target in self.dead,
            target in self.heard,
            len(accusers) - (actor in accusers) >= _CROWD,
            len(backers) - (actor in backers) >= _CROWD,
            "checked_wolf" in reported,
            "checked_good" in reported,
            self.day > 1,
        )

    def _claim(self, moment: int, speaker: Seat, stances: Sequence[Stance]) -> Iterator[Sign]:
        before = self.claims.get(speaker)
        role = claimed_role(self.board, stances, before)
        if speaker not in self.heard:
            yield from self._first_words(moment, speaker, role)
        if role is None or role is before:
            return
        self.claims[speaker] = role
        tells = [f"claim_{Role.GUARD if role is Role.DOCTOR else role}"]
        rivals = [s for s, claim in self.claims.items() if claim is role and s != speaker]
        places = self.board.roles.count(role)
        if role.has_power:
            special = applicable(
                counter=len(rivals) >= places,
                crowded=len(rivals) > places,
                opening=len(self.heard) < _CROWD,
                closing=len(self.heard | self.dead) >= len(self.board.roles) - _CROWD,
                late=speaker in self.heard,
                named_wolf="checked_wolf" in self._reported[speaker],
                cleared="checked_good" in self._reported[speaker],
                accused=self._accusers[speaker],
                after_silent_death=self.dead - self.heard,
            )
            group = "seer_claim" if role is Role.SEER else "power_claim"
            tells += ["claim", *(f"{name}.{x}" for name in ("claim", group) for x in special)]
        yield Sign(moment, "claim", tuple(tells), speaker, speaker, role)
        if before is not None and before.has_power:
            yield Sign(moment, "retract", ("retract",), speaker, speaker, before)
        if role.has_power and len(rivals) >= places:
            for rival in rivals:
                yield Sign(moment, "rival", ("rival",), speaker, rival, role)

    def _first_words(self, moment: int, speaker: Seat, role: Role | None) -> Iterator[Sign]:
        if role is None:
            yield Sign(moment, "no_claim", ("no_claim",), speaker, speaker)
        for taken in dict.fromkeys(self.claims.values()):
            if taken.has_power and taken is not role:
                yield Sign(moment, "no_counter", ("no_counter",), speaker, speaker, taken)

    def _report(self, moment: int, speaker: Seat, target: Seat, kind: StanceKind) -> list[Sign]:
        if (speaker, kind, target) in self._reports:
            return []
        tells = [kind.value]
        if kind in _CHECKS:
            self._checks[speaker] += 1
            tells += [f"{kind}.{x}" for x in self.setting(speaker, target) if x != "by_seer"]
            tells += applicable(too_many_checks=self._checks[speaker] > self.day)
        self._reports.add((speaker, kind, target))
        self._reported[target].add(kind)
        if kind is not StanceKind.PROTECTED:
            self._take_attitude(speaker, target, kind.value)
        claim = self.claims.get(speaker)
        role = claim if claim in REPORTERS[kind] else REPORTERS[kind][0]
        return [Sign(moment, kind.value, tuple(tells), speaker, target, role)]

    def _opinion(
        self, moment: int, speaker: Seat, target: Seat, kind: str, role: Role | None, among: int
    ) -> Sign:
        before = self.attitudes.get((speaker, target))
        same, opposite = (_HOSTILE, _FRIENDLY) if kind == "suspect" else (_FRIENDLY, _HOSTILE)
        if kind == "hedge":
            tells = tells_of(kind)
        elif before in same:
            tells = tells_of(f"{kind}_again")
        else:
            turned = ("turned",) if before in opposite else ()
            tells = tells_of(kind, self.setting(speaker, target) + turned)
        self._take_attitude(speaker, target, kind)
        return Sign(moment, kind, tells, speaker, target, role, among**-0.5)

    def _take_attitude(self, speaker: Seat, target: Seat, kind: str) -> None:
        self.attitudes[speaker, target] = kind
        self._accusers[target].discard(speaker)
        self._backers[target].discard(speaker)
        if kind in _HOSTILE:
            self._accusers[target].add(speaker)
        elif kind in _FRIENDLY:
            self._backers[target].add(speaker)


@cache
def _setting(
    mine: Role | None,
    theirs: Role | None,
    towards_me: str | None,
    dead: bool,
    heard: bool,
    accused: bool,
    backed: bool,
    named_wolf: bool,
    cleared: bool,
    later: bool,
) -> tuple[str, ...]:
    return applicable(
        by_seer=mine is Role.SEER,
        by_power=mine is not None and mine.has_power and mine is not Role.SEER,
        of_seer=theirs is Role.SEER,
        of_power=theirs is not None and theirs.has_power and theirs is not Role.SEER,
        of_rival=mine is not None and mine is theirs and mine.has_power,
        of_dead=dead,
        of_unheard=not heard and not dead,
        of_accuser=towards_me in _HOSTILE,
        of_backer=towards_me in _FRIENDLY,
        of_accused=accused,
        of_backed=backed,
        of_named_wolf=named_wolf,
        of_cleared=cleared,
        later=later,
    )


def claimed_role(board: Board, stances: Sequence[Stance], before: Role | None) -> Role | None:
    """The role that a speech claims, outright or by reporting the use of its power."""
    for stance in reversed(stances):
        if stance.kind is StanceKind.CLAIM:
            return stance.role
    for stance in stances:
        if stance.kind not in REPORTERS:
            continue
        if able := [role for role in REPORTERS[stance.kind] if role in board.roles]:
            return before if before in able else able[0]
    return None


def _opinions(aimed: Sequence[tuple[Seat, Stance]]) -> dict[Seat, tuple[str, Role | None]]:
    """One opinion for each seat spoken of. Both for and against is a hedge."""
    against: dict[Seat, tuple[str, Role | None]] = {}
    favour: dict[Seat, tuple[str, Role | None]] = {}
    for target, stance in aimed:
        role = stance.role if stance.kind is StanceKind.READ else None
        if stance.kind is StanceKind.SUSPECT or role is Role.WEREWOLF:
            against[target] = "suspect", None
        elif role is not None and role.has_power:
            favour[target] = "read", role
        elif role is not None or stance.kind is StanceKind.TRUST:
            favour.setdefault(target, ("trust", None))
    return against | favour | {target: ("hedge", None) for target in against if target in favour}
