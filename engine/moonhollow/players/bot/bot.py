"""The bot: it reads its view, hands the ask to the tactic for it, and words the result."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random

from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import Tells, bot_tells
from moonhollow.players.bot import pack_talk, powers, sheriff, speaking, voting
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.mind import BotState, Mind, Pick, Utterance, leaning, worded
from moonhollow.players.bot.tactics import Tactics, bent
from moonhollow.players.cast import Personality
from moonhollow.players.player import Seating, Turn
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.events import MatchBegan
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import View
from moonhollow.talk.phrasing import Phraser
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
    AskKind.PACK_HAND: speaking.hand,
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
        mind = Mind(turn, self._seating.luck, self._recall(turn.view))
        power = power_asked(mind.role, turn.ask.kind, mind.memory.called)
        result = powers.use_power(mind, power) if power else DECIDERS[turn.ask.kind](mind)
        if not self._seating.prose:
            if isinstance(result, Pick):
                return Answer(result.choice)
            return Answer(Speech("", result.stances))
        phraser = self._phraser(mind, Random(turn.luck + 1))
        motive = phraser.say([worded(result.motive)])
        if isinstance(result, Pick):
            return Answer(result.choice, motive)
        phraser.heard = _transcript(mind)
        if turn.ask.kind is AskKind.WOLF_TALK:
            phraser.lane = pack_talk.lane(mind)
        return Answer(Speech(phraser.say(result.script(phraser)), result.stances), motive)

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
            HabitWatch(habits) if habits and habits.seat != seating.seat else None,
            hunches,
        )

    def _phraser(self, mind: Mind, rng: Random) -> Phraser:
        seating = self._seating
        return Phraser(self._words, mind.board, seating.names, seating.personality, mind.day, rng)


@lru_cache(maxsize=256)
def _tactics_with(changes: frozenset[tuple[str, float]], personality: Personality) -> Tactics:
    return bent(Tactics.of(dict(changes)), personality)


@lru_cache(maxsize=32)
def _tells_with(changes: frozenset[tuple[str, float]]) -> Tells:
    return Tells.of(bot_tells().as_dict() | dict(changes)) if changes else bot_tells()


def _transcript(mind: Mind) -> str:
    """What was said on this channel. Night talk is kept apart, so it cannot colour the day."""
    memory = mind.memory
    if mind.ask.kind is AskKind.WOLF_TALK:
        return "\n".join(s.speech.text for night in memory.pack_talk.values() for s in night)
    return "\n".join([heard.spoke.speech.text for heard in mind.claims.speeches])
