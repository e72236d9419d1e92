"""What an agent's `act` means at the table."""

from collections.abc import Mapping
from dataclasses import replace

from moonhollow.mcp.arguments import Action
from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.choosing import choice_from
from moonhollow.players.llm.notation import stance_from
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.hearing import hear
from moonhollow.text.errors import InputError

_FOR_THE_PACK = frozenset({StanceKind.ATTACK, StanceKind.POSE})


def answer_from(action: Action, ask: Ask, view: View, names: Mapping[Seat, str]) -> Answer:
    """Raises `InputError` rather than guess, or drop words that the agent meant to be heard."""
    if action.turn not in (None, ask.number):
        raise InputError("mcp.error.stale", turn=action.turn)
    known = Knowledge.of(view.events)
    has_choice = bool(action.choice.strip())
    choice = _choice(action.choice, ask, known, names) if has_choice else None
    text = action.say.strip()
    if not (text or action.stances):
        if not has_choice:
            raise InputError("mcp.error.no_speech" if ask.takes_speech else "mcp.error.no_choice")
        return Answer(choice, action.motive)
    if not ask.takes_speech:
        raise InputError("mcp.error.not_a_speech")
    if choice is not None:
        raise InputError("mcp.error.speech_and_choice")
    among_wolves = ask.kind is AskKind.WOLF_TALK
    if action.stances:
        stances = (_stance(code, known.board, among_wolves=among_wolves) for code in action.stances)
        return Answer(Speech(text, tuple(dict.fromkeys(stances))), action.motive)
    pack = [seat for seat, role in known.roles.items() if role is Role.WEREWOLF]
    heard = hear(text, ask.seat, known.board, names, among_wolves=among_wolves, pack=pack)
    return Answer(Speech(text, heard), action.motive)


def _choice(written: str, ask: Ask, known: Knowledge, names: Mapping[Seat, str]) -> Choice:
    # Read as if anything were allowed, so that the referee can name the rule against it.
    anything = replace(ask, options=(None, *Act, *range(MAX_SEATS + 1), *ask.options))
    try:
        return choice_from(written, anything, names, known.victims.get(known.day))
    except Unusable:
        raise InputError("game.rule.not_an_option") from None


def _stance(code: str, board: Board, *, among_wolves: bool) -> Stance:
    stance = stance_from(code, board)
    if stance is None or (stance.kind in _FOR_THE_PACK and not among_wolves):
        raise InputError("mcp.error.stance", stance=code)
    return stance
