"""What a match has used of its models."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moonhollow.players.llm.calls import Called
from moonhollow.providers.chat import Usage
from moonhollow.records.entries import Consulted, Entry, MatchRecord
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
