"""What a match has used of its models, and the caps on that: each profile's, and one for all."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moonhollow.match.pauses import CapReached
from moonhollow.players.llm.calls import Called
from moonhollow.providers.chat import Usage
from moonhollow.providers.profiles import Profile
from moonhollow.records.entries import Consulted, Entry, MatchRecord
from moonhollow.records.model_settings import cost_unknown
from moonhollow.records.settings import Settings
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words


@dataclass(frozen=True, slots=True)
class Spent:
    calls: int = 0
    usage: Usage = field(default_factory=Usage)
    unpriced: int = 0
    """Calls that used tokens at an unknown price."""

    @classmethod
    def of(cls, usage: Usage) -> "Spent":
        """One call."""
        return cls(1, usage, int(usage.cost is None and bool(usage.prompt or usage.completion)))

    def __add__(self, other: "Spent") -> "Spent":
        calls, unpriced = self.calls + other.calls, self.unpriced + other.unpriced
        return Spent(calls, self.usage + other.usage, unpriced)

    @property
    def is_partial(self) -> bool:
        """Whether there is a cost, but it leaves out some calls."""
        return self.usage.cost is not None and self.unpriced > 0

    @property
    def tokens(self) -> dict[str, int]:
        usage = self.usage
        return {"prompt": usage.prompt, "cached": usage.cached, "completion": usage.completion}

    def as_json(self) -> dict[str, object]:
        cost = self.usage.cost
        return {
            "calls": self.calls,
            "tokens": self.tokens,
            "cost": cost and round(cost, 6),
            "cost_is_partial": self.is_partial,
        }

    def told(self, words: Words) -> str:
        text, cost = words("llm.usage", calls=self.calls, **self.tokens), self.usage.cost
        key = "llm.no_cost" if cost is None else "llm.partial_cost" if self.unpriced else "llm.cost"
        return f"{text} {words(key, cost=cost, unpriced=self.unpriced)}"


def paid_calls(entries: Iterable[Entry]) -> list[Called | Consulted]:
    return [entry for entry in entries if isinstance(entry, Called | Consulted)]


def total_spent(entries: Iterable[Entry]) -> Spent:
    return sum((Spent.of(call.usage) for call in paid_calls(entries)), Spent())


def spent_in_the_open(entries: Iterable[Entry]) -> Spent:
    """For a live screen. It leaves out the secret decisions, whose count would tell who lives."""
    return total_spent(
        e for e in entries if not (isinstance(e, Called) and e.draft.ask.kind in SECRET_KINDS)
    )


def spent_by_seat(record: MatchRecord) -> dict[Seat, Spent]:
    """Empty until the match is over. The person's seat holds their consultations."""
    if not record.result:
        return {}
    entries: dict[Seat, list[Entry]] = {}
    for entry in record.entries:
        if isinstance(entry, Called):
            entries.setdefault(entry.draft.ask.seat, []).append(entry)
        elif isinstance(entry, Consulted) and (person := record.header.user_seat):
            entries.setdefault(person, []).append(entry)
    return {seat: total_spent(entries[seat]) for seat in sorted(entries)}


_UNPRICED_IN_A_ROW = 3
"""After this many, a service that should report its costs is taken not to."""


class Caps:
    def __init__(self) -> None:
        self._allowed_for: dict[tuple[str | None, float], float] = {}
        """Dollars that no longer count, by the profile and its cap. A new cap counts them all."""

    def check(self, entries: Iterable[Entry], profile: Profile, settings: Settings) -> None:
        """Raises unless the profile may be called once more."""
        calls = paid_calls(entries)
        own = [call for call in calls if call.profile == profile.name]
        scopes = ((None, settings.spending_cap, calls), (profile.name, profile.spending_cap, own))
        for name, cap, counted in scopes:
            if not cap:
                continue
            spent = total_spent(counted).usage.cost or 0
            if spent - self._allowed_for.get((name, cap), 0) >= cap:
                key = "llm.profile_cap" if name else "llm.cap"
                raise CapReached(key, spent=spent, cap=cap, profile=name)
            latest = (Spent.of(call.usage) for call in own[-_UNPRICED_IN_A_ROW:])
            if (
                sum(each.unpriced for each in latest) == _UNPRICED_IN_A_ROW
                and not profile.known_prices
            ):
                raise cost_unknown(profile, cap, settings)

    def allow_as_much_again(self, entries: Iterable[Entry], reached: CapReached) -> None:
        counted = (call for call in paid_calls(entries) if reached.profile in (None, call.profile))
        self._allowed_for[reached.profile, reached.cap] = total_spent(counted).usage.cost or 0
