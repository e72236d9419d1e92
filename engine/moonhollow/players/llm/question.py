"""What ends each request: where the seat stands, and what it is asked."""

from collections.abc import Iterator, Sequence

from moonhollow.players.llm.notation import choice_codes, quoted
from moonhollow.players.llm.stances import OF_THE_MOMENT, STORY
from moonhollow.rules import events as ev
from moonhollow.rules.asks import OUT_OF_TURN, Ask
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.notation import stance_code
from moonhollow.talk.owed import is_for_a_remark, replies_owed
from moonhollow.text.catalogue import Words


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
    if cards := {u.target: u.role for _, u in known.unspoken_uses if isinstance(u, ev.Inspected)}:
        yield words("prompt.now.cards", cards=quoted(cards))
    if known.lovers:
        yield words("prompt.now.lovers", seats=quoted(known.lovers))
    if known.pardoned:
        yield words("prompt.now.pardoned", seats=quoted(sorted(known.pardoned)))
    if known.sheriff:
        yield words("prompt.now.sheriff", seat=known.sheriff)
    claims = dict.fromkeys(
        stance_code(said.stance)
        for said in Claims(view.events).said
        if said.speaker == view.seat and said.stance.kind not in OF_THE_MOMENT
        if said.stance.kind in STORY or said.day == known.day
    )
    key = "prompt.now.claims" if claims else "prompt.now.no_claims"
    yield words(key, claims=quoted(list(claims)))
    if read:
        key = "prompt.now.public_read" if role.spec.in_pack else "prompt.now.read"
        yield words(key, read=quoted(dict(read)))


def asking(ask: Ask, view: View, words: Words) -> Iterator[str]:
    if ask.takes_speech:
        for why, seats in replies_owed(view.events, ask.seat)._asdict().items():
            if seats:
                yield words(f"prompt.now.{why}", seats=quoted(seats))
    yield words(f"prompt.ask.{ask.topic}")
    if ask.picks > 1:
        yield words("prompt.ask.several", count=ask.picks)


def question(ask: Ask, view: View, words: Words) -> Iterator[str]:
    yield from asking(ask, view, words)
    if ask.takes_speech:
        yield words("prompt.reply.speech")
        if is_for_a_remark(ask, view.events):
            yield words("prompt.reply.pass")
        yield from (words(f"prompt.reply.{act}") for act in OUT_OF_TURN if act in ask.options)
    else:
        yield words("prompt.reply.choice", choices=quoted(choice_codes(ask)))
        if None in ask.options:
            yield words("prompt.reply.none")


def _result(check: ev.Checked) -> str:
    kind = StanceKind.CHECKED_WOLF if check.is_wolf else StanceKind.CHECKED_GOOD
    return stance_code(Stance(kind, check.target))
