"""The bot: it reads its view, decides what the ask calls for, and words the result."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random

from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import Tells, tells_at
from moonhollow.players.bot import pack_talk, powers, sheriff, speaking, voting
from moonhollow.players.bot.attention import Attention
from moonhollow.players.bot.habit_watch import HabitWatch
from moonhollow.players.bot.judgement import (
    ABILITIES,
    Ability,
    Judgement,
    Observer,
    Schooling,
    shipped_schooling,
)
from moonhollow.players.bot.learned import notes_on
from moonhollow.players.bot.memory import Memory
from moonhollow.players.bot.mind import BotState, Mind, Pick, Utterance, leaning, worded
from moonhollow.players.bot.tactics import leanings_of
from moonhollow.players.bot.temper import TEMPERS
from moonhollow.players.player import Seating, Turn
from moonhollow.players.plays import Play
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import SPEECH_KINDS, AskKind, seats_in
from moonhollow.rules.boards import Role
from moonhollow.rules.events import MatchBegan
from moonhollow.rules.seats import Side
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

    def __init__(
        self,
        seating: Seating,
        schooling: Schooling | None = None,
        *,
        ability: Ability | None = None,
        observer: Observer | None = None,
    ) -> None:
        """Only training gives more than the seating."""
        self._seating = seating
        self._ability = ability or ABILITIES[seating.skills.level]
        self._observer = observer
        self._schooling = schooling or shipped_schooling()
        self._words = Words(seating.language)
        self._state: BotState | None = None

    def decide(self, turn: Turn) -> Answer:
        mind = self.mind_at(turn)
        power = power_asked(mind.role, turn.ask.kind, mind.memory.called)
        result = powers.use_power(mind, power) if power else DECIDERS[turn.ask.kind](mind)
        if isinstance(result, Pick):
            if not (self._seating.prose and result.motive):
                return Answer(result.choice)
            motive = self._phraser(mind, turn).say([worded(result.motive)])
            voted = seats_in(result.choice) if turn.ask.kind is AskKind.VOTE else ()
            return Answer(result.choice, " ".join([motive, *notes_on(mind, voted, self._words)]))
        if not self._seating.prose:
            return Answer(Speech("", result.stances))
        phraser = self._phraser(mind, turn)
        motive = " ".join([phraser.say([worded(result.motive)]), *notes_on(mind, (), self._words)])
        return Answer(Speech(_spoken(result, mind, phraser), result.stances), motive)

    def mind_at(self, turn: Turn) -> Mind:
        return Mind(turn, self._seating, self._recall(turn.view))

    def _judgement_for(self, role: Role) -> Judgement:
        playbook, ability = self._seating.skills.playbook_for(role), self._ability
        leanings = Counter(leanings_of(self._seating.personality, playbook.tactics))
        leanings.update(dict(ability.leanings))
        return Judgement(
            self._schooling,
            ability,
            role.side,
            leanings,
            _usable(playbook.plays, role.side),
            self._observer,
        )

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
        role = memory.roles[seating.seat]
        habits = filter(None, (seating.skills.habits, *seating.skills.guests_habits))
        judgement, learned = self._judgement_for(role), seating.skills.playbook_for(role).tells
        reads = tuple((play.tell, play.weight) for play in judgement.plays if play.tell)
        tells = _tells_with(self._schooling, judgement.ability, frozenset(learned.items()), reads)
        hunches = {s: 2 * leaning(seating.luck, f"hunch/{s}") - 1 for s in began.board.seats}
        return BotState(
            judgement,
            cards_of(began.board),
            memory,
            Tracker(tells_at(began.board, seating.people, tells)),
            Attention(seating.seat, TEMPERS[seating.personality], judgement.ability, seating.luck),
            {each.seat: HabitWatch(each) for each in habits if each.seat != seating.seat},
            hunches,
        )

    def _phraser(self, mind: Mind, turn: Turn) -> Phraser:
        seating, rng = self._seating, Random(turn.luck + 1)
        return Phraser(
            self._words, mind.board, seating.names, seating.personality, mind.day, rng, mind.me
        )


@lru_cache(maxsize=32)
def _usable(plays: tuple[Play, ...], side: Side) -> tuple[Play, ...]:
    return tuple(play for play in plays if (play.is_known if play.tell else play.suits(side)))


@lru_cache(maxsize=32)
def _tells_with(
    schooling: Schooling,
    ability: Ability,
    changes: frozenset[tuple[str, float]],
    reads: tuple[tuple[str, float], ...],
) -> Tells:
    return Tells.of(schooling.tells_at(ability).as_dict() | dict(changes)).with_reads(reads)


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
