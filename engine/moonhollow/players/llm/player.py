"""One seat's dealings with a model. `match.models` places the calls, and keeps them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.tells import people_tells
from moonhollow.players.llm.calls import Called, Flaw, RequestInputs, Unusable
from moonhollow.players.llm.prompt import digest, request_for
from moonhollow.players.llm.reading import read_reply
from moonhollow.players.player import Seating, Turn
from moonhollow.providers.chat import Fault, Reply, Request, ServiceError, Usage
from moonhollow.providers.profiles import Profile
from moonhollow.rules.answers import Answer
from moonhollow.rules.events import Spoke
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.talk.owed import is_for_a_remark

ATTEMPTS = 3
ROOM = 512
MOST_ROOM = 16_384


class ModelPlayer:
    """All follows from the seating, the turn, and `calls`: this seat's calls so far."""

    def __init__(self, seating: Seating, calls: Sequence[Called]) -> None:
        self._seating = seating
        self._calls = calls

    def answer(self, turn: Turn) -> Answer | None:
        """The answer, if a call has already given it."""
        for call in self._attempts(turn):
            if call.flaw is None and isinstance(read := self._read(call.reply, turn), Answer):
                return read
        return None

    def has_failed(self, turn: Turn) -> bool:
        """A remark that ran on without end is not worth a second wait."""
        flaws = [call.flaw for call in self._attempts(turn) if call.flaw is not Flaw.OVERFLOW]
        has_rambled = Flaw.TOO_LONG in flaws and is_for_a_remark(turn.ask, turn.view.events)
        return has_rambled or len(flaws) >= ATTEMPTS

    def prepare(self, turn: Turn, profile: Profile) -> tuple[RequestInputs, Request]:
        """The next request, summarised no further than the model's context demands."""
        view = turn.view
        calls = [call for call in self._calls if call.profile == profile.name]
        draft = RequestInputs(
            replace(turn.ask, barred=()),
            seen=len(view.events),
            max_tokens=_room(calls, profile),
            read=belief_read(view) if profile.belief_read else (),
            one_schema=profile.service.caches_schema,
            bounded=profile.service.enforces_bounds,
        )

        def build(day: int) -> Request:
            return request_for(self._seating, view, self._calls, replace(draft, summarised=day))

        least = calls[-1].draft.summarised + (calls[-1].flaw is Flaw.OVERFLOW) if calls else 0
        day, request = fitted(build, view, profile, least)
        return replace(draft, summarised=day), request

    def judge(
        self,
        turn: Turn,
        draft: RequestInputs,
        request: Request,
        profile: Profile,
        reply: Reply | None,
    ) -> Called:
        """No reply means that the service found the request too long."""
        if reply is None:
            unpaid = Reply("", usage=Usage(cost=None if profile.has_unknown_cost else 0))
            return Called(draft, profile.name, digest(request), unpaid, Flaw.OVERFLOW)
        # Half a surrogate pair would not go into the match file.
        reply = replace(reply, text=reply.text.encode(errors="replace").decode())
        read = self._read(reply, turn)
        flaw = read if isinstance(read, Flaw) else None
        return Called(draft, profile.name, digest(request), reply, flaw)

    @staticmethod
    def is_out_of_room(call: Called, turn: Turn) -> bool:
        """Whether a request was too long even with everything summarised."""
        today = Knowledge.of(turn.view.events).day
        return call.flaw is Flaw.OVERFLOW and call.draft.summarised >= today

    def _read(self, reply: Reply, turn: Turn) -> Answer | Flaw:
        try:
            return read_reply(reply, turn, self._seating.names)
        except Unusable as unusable:
            return unusable.flaw

    def _attempts(self, turn: Turn) -> list[Called]:
        return [call for call in self._calls if call.draft.ask.number == turn.ask.number]


def fitted(
    build: Callable[[int], Request], view: View, profile: Profile, least: int = 0
) -> tuple[int, Request]:
    """The request with the fewest days summarised that fits."""
    today = Knowledge.of(view.events).day
    for day in range(min(least, today), today + 1):
        request = build(day)
        size = request.estimated_tokens + request.max_tokens
        if size <= (profile.context_limit or size):
            return day, request
    raise no_room(profile)


def no_room(profile: Profile) -> ServiceError:
    return ServiceError(Fault.BAD_REQUEST, "llm.no_room", profile=profile.name)


def room_for(profile: Profile, wanted: int = 0) -> int:
    """Tokens for a reply, which may take a quarter of the context."""
    most = min(MOST_ROOM, (profile.context_limit or 4 * MOST_ROOM) // 4)
    return min(most, max(wanted, ROOM))


def belief_read(view: View) -> tuple[tuple[Seat, int], ...]:
    """A wolf knows the truth, so it is given the outsider's."""
    if not any(isinstance(event, Spoke) for event in view.events):
        return ()
    known = Knowledge.of(view.events)
    if known.roles[view.seat].spec.in_pack:
        chances, seats = Belief.public(view.events, people_tells()).wolf, known.alive
    else:
        chances = Tracker(people_tells()).follow(view.events).advised().wolf
        seats = [seat for seat in known.alive if seat != view.seat]
    return tuple((seat, round(100 * chances[seat])) for seat in seats)


def _room(calls: Sequence[Called], profile: Profile) -> int:
    """A model that has needed more room starts with it, so that it is not cut off every time."""
    wanted = [2 * call.usage.completion for call in calls if call.flaw is None]
    if calls and calls[-1].flaw is Flaw.TRUNCATED:
        wanted.append(4 * calls[-1].draft.max_tokens)
    return room_for(profile, max(wanted, default=0))
