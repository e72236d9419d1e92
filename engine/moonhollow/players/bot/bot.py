"""The bot: it reads its view, hands the ask to the tactic for it, and words the result."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random

from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import Tells, bot_tells
from moonhollow.players.bot import pack_talk, powers, sheriff, speaking, voting
from moonhollow.players.bot.attention import Attention
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.mind import BotState, Mind, Pick, Utterance, leaning, worded
from moonhollow.players.bot.tactics import Tactics, bent
from moonhollow.players.bot.temper import TEMPERS
from moonhollow.players.cast import Personality
from moonhollow.players.player import Seating, Turn
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.events import MatchBegan
from moonhollow.rules.speech import MAX_REMARK, Speech
from moonhollow.rules.views import View
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.phrasing import Phraser, sentences
from moonhollow.talk.roles import cards_of, power_asked
from moonhollow.text.catalogue import Words

DECIDERS: Mapping[AskKind, Callable[[Mind], Pick | Utterance]] = {
    **dict.fromkeys(SPEECH_KINDS, speaking.speak),
    AskKind.WOLF_TALK: pack_talk.talk,
    AskKind.ATTACK: pack_talk.attack,
    AskKind.RUN: sheriff.run,
    AskKind.WITHDRAW: sheriff.withdraw,
    AskKind.ELECT: sheriff.elect,
    AskKind.DIRECTION: sheriff.direct,
    AskKind.BADGE: sheriff.pass_badge,
    AskKind.BID: speaking.bid,
    AskKind.HAND: speaking.hand,
    AskKind.PACK_HAND: pack_talk.hand,
    AskKind.VOTE: voting.vote,
}
"""For the asks that are not of a role's own power."""


class Bot:
    """An answer follows from the seating and the turn. What a bot keeps only saves it time."""

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._words = Words(seating.language)
        self._state: BotState | None = None

    def decide(self, turn: Turn) -> Answer:
        mind = Mind(turn, self._seating, self._recall(turn.view))
        power = power_asked(mind.role, turn.ask.kind, mind.memory.called)
        result = powers.use_power(mind, power) if power else DECIDERS[turn.ask.kind](mind)
        if isinstance(result, Pick):
            if not (self._seating.prose and result.motive):
                return Answer(result.choice)
            return Answer(result.choice, self._phraser(mind, turn).say([worded(result.motive)]))
        if not self._seating.prose:
            return Answer(Speech("", result.stances))
        phraser = self._phraser(mind, turn)
        motive = phraser.say([worded(result.motive)])
        return Answer(Speech(_spoken(result, mind, phraser), result.stances), motive)

    def _recall(self, view: View) -> BotState:
        if self._state is None or not self._state.memory.catch_up(view.events):
            self._state = self._sit_down(view)
        return self._state

    def _sit_down(self, view: View) -> BotState:
        """Read the view from the start, and take up the playbook of the side that it deals."""
        began, seating = view.events[0], self._seating
        assert isinstance(began, MatchBegan)
        memory = Memory(began.board)
        memory.catch_up(view.events)
        playbook = seating.skills.playbook_for(memory.roles[seating.seat])
        habits = seating.skills.habits
        tactics = _tactics_with(frozenset(playbook.tactics.items()), seating.personality)
        hunches = {s: 2 * leaning(seating.luck, f"hunch/{s}") - 1 for s in began.board.seats}
        return BotState(
            tactics,
            cards_of(began.board),
            memory,
            Tracker(_tells_with(frozenset(playbook.tells.items()))),
            Attention(seating.seat, TEMPERS[seating.personality], seating.luck),
            HabitWatch(habits) if habits and habits.seat != seating.seat else None,
            hunches,
        )

    def _phraser(self, mind: Mind, turn: Turn) -> Phraser:
        seating, rng = self._seating, Random(turn.luck + 1)
        return Phraser(
            self._words, mind.board, seating.names, seating.personality, mind.day, rng, mind.me
        )


@lru_cache(maxsize=256)
def _tactics_with(changes: frozenset[tuple[str, float]], personality: Personality) -> Tactics:
    return bent(Tactics.of(dict(changes)), personality)


@lru_cache(maxsize=32)
def _tells_with(changes: frozenset[tuple[str, float]]) -> Tells:
    return Tells.of(bot_tells().as_dict() | dict(changes)) if changes else bot_tells()


def _spoken(utterance: Utterance, mind: Mind, phraser: Phraser) -> str:
    """Night talk is kept apart from what was heard by day, so that it cannot colour it."""
    memory, claims, kind = mind.memory, mind.claims, mind.ask.kind
    if kind is AskKind.WOLF_TALK:
        said = [spoke.speech.text for talk in memory.pack_talk.values() for spoke in talk]
    else:
        said = [heard.spoke.speech.text for heard in claims.speeches]
        phraser.character = mind.seating.character
        last = claims.speeches[-1].spoke.seat if kind is AskKind.REMARK else None
        if any(each.kind in REPLIES and each.seat == last for each in utterance.stances):
            phraser.facing = last
        if len(claims.seers) == 1 and voting.is_spared(mind, claims.seers[0]):
            phraser.seer = claims.seers[0]
    phraser.heard = "\n".join(said).lower()
    text = phraser.say([worded(line) for line in utterance.lines])
    while kind is AskKind.REMARK and len(text) > MAX_REMARK:  # It takes very long names.
        text = text.removesuffix(sentences(text)[-1]).rstrip()
    return text
