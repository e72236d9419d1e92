"""Who saved whom."""

from collections.abc import Iterator, Sequence

from moonhollow.rules import events as ev


def saves_in(events: Sequence[ev.Event]) -> Iterator[tuple[int, ev.Healed | ev.Protected]]:
    """Each cure or protection of the pack's victim after which the victim lived, with its index."""
    victim, tended = None, list[tuple[int, ev.Healed | ev.Protected]]()
    for index, event in enumerate(events):
        if isinstance(event, ev.PackVoted):
            victim = event.target
        elif isinstance(event, ev.Healed | ev.Protected):
            tended.append((index, event))
        elif isinstance(event, ev.Dawn):
            if victim not in event.dead:
                yield from ((at, act) for at, act in tended if act.target == victim)
            victim, tended = None, []
