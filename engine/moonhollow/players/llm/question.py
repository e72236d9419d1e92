"""What ends each request: where the seat stands, and what it is asked."""

from collections.abc import Iterator, Sequence

from moonhollow.players.llm.notation import choice_codes, quoted
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.notation import stance_code
from moonhollow.text.catalogue import Words

OPINIONS = frozenset({StanceKind.TRUST, StanceKind.SUSPECT, StanceKind.READ, StanceKind.VOTE})
"""These change from day to day. The other stances are a story that must be kept straight."""


def situation(view: View, read: Sequence[tuple[Seat, int]], words: Words) -> Iterator[str]:
    known = Knowledge.of(view.events)
    role = known.roles[view.seat]
    name = words(f"roles.{role}.name")
    yield words("prompt.now.you", seat=view.seat, role=name, alive=quoted(known.alive))
    if view.seat in known.deaths:
        yield words("prompt.now.dead")
    if known.pack:
        yield words("prompt.now.pack", seats=quoted(known.pack))
    if checks := [_result(use) for _, use in known.secrets if isinstance(use, ev.Checked)]:
        yield words("prompt.now.checks", checks=quoted(checks))
    if known.sheriff:
        yield words("prompt.now.sheriff", seat=known.sheriff)
    claims = dict.fromkeys(
        stance_code(said.stance)
        for said in Claims(view.events).said
        if said.speaker == view.seat and (said.stance.kind not in OPINIONS or said.day == known.day)
    )
    key = "prompt.now.claims" if claims else "prompt.now.no_claims"
    yield words(key, claims=quoted(list(claims)))
    if read:
        key = "prompt.now.public_read" if role.spec.in_pack else "prompt.now.read"
        yield words(key, read=quoted(dict(read)))


def asking(ask: Ask, words: Words) -> Iterator[str]:
    yield words(f"prompt.ask.{ask.topic}")
    if ask.picks > 1:
        yield words("prompt.ask.several", count=ask.picks)


def question(ask: Ask, words: Words) -> Iterator[str]:
    yield from asking(ask, words)
    if ask.takes_speech:
        yield words("prompt.reply.speech")
        if Act.SELF_DESTRUCT in ask.options:
            yield words("prompt.reply.self_destruct")
    else:
        yield words("prompt.reply.choice", choices=quoted(choice_codes(ask)))
        if None in ask.options:
            yield words("prompt.reply.none")


def _result(check: ev.Checked) -> str:
    kind = StanceKind.CHECKED_WOLF if check.is_wolf else StanceKind.CHECKED_GOOD
    return stance_code(Stance(kind, check.target))
