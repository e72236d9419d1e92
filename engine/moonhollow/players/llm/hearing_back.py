"""Hearing a voice's words back: do they say what the bot's did, and nothing else?

It goes by the public log alone, so whether a wording is used tells nothing of a role.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import permutations

from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.players.llm.leak_check import leaks_the_pack
from moonhollow.players.llm.parsing import json_object, json_text, prose
from moonhollow.players.llm.reading import without_own_name
from moonhollow.players.llm.stances import STORY
from moonhollow.players.llm.voice import last_speech, longest_wording
from moonhollow.providers.chat import Reply
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Event, MatchBegan
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance, StanceKind, is_charge
from moonhollow.rules.views import View
from moonhollow.talk.addressing import main_stances
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.citations import fact_meant
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.debate import Debate
from moonhollow.talk.hearing import Hearing, listen, mentions
from moonhollow.talk.narration import Narrator
from moonhollow.talk.roles import CHECKS
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded

_REFUSAL = re.compile(
    r"\b(?:as an ai|language model|ai assistant)\b|\bi(?: am|'m) (?:unable|not able) to\b"
    r"|\bi (?:can't|cannot|won't) (?:help|assist|comply|fulfil|provide|do that)"
    r"|人工智能|语言模型|(?:无法|不能)(?:协助|帮助|提供|满足|完成|回答)"
)
_ABOUT_THE_TASK = re.compile(
    r"[{}\[\]<>*#_`|\\]|https?:|\b(?:draft|json|reword\w*|rewrit\w+|character|speaker)\b"
    r"|草稿|改写|润色|要点|说话人"
)
_HAN = re.compile(r"[\u3400-\u9fff]")
_SENTENCE = re.compile(r"[^.!?。！？]+")
_PROPER_NOUN = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_SHORTEST_ECHO = 24
"""Bytes. Anyone might happen to repeat "I agree"."""
_STEM = re.compile(r"\b[a-z]{4}|[\u3400-\u9fff]")
_LEAST_KEPT = 0.25
"""Of the bot's words. Hearing can find the right stance in nonsense that has the right name."""
_FRIENDLY = (StanceKind.CHECKED_GOOD, StanceKind.SAVED, StanceKind.READ, StanceKind.ELECT)
_OPPOSITES = {
    one: other
    for pair in ((StanceKind.TRUST, StanceKind.SUSPECT), CHECKS)
    for one, other in permutations(pair)
}


class Script:
    """A bot's speech, as the measure of any other wording of it."""

    def __init__(
        self,
        speech: Speech,
        ask: Ask,
        public: Sequence[Event],
        names: Mapping[Seat, str],
        language: Language,
    ) -> None:
        began = public[0]
        assert isinstance(began, MatchBegan)
        self._speech, self._ask, self._board = speech, ask, began.board
        self._view = View(ask.seat, tuple(public))
        self._names, self._language = names, language
        self._meant = self._with_implied(speech.stances)
        self._audible = audible = self._with_implied(self._listen(speech.text).stances)
        # An opinion that hearing misses even in the bot's words cannot be demanded of the model's.
        main = set(map(_plain, main_stances(speech)))
        vital = {stance for stance in main if stance.kind in (*STORY, StanceKind.VOTE)}
        # That a speech is an answer is heard from where it stands, whatever its words.
        others = {_plain(s) for s in speech.stances if s.kind is not StanceKind.ANSWER}
        self._needed = (vital | (main & audible)) or others & audible

    @property
    def can_be_checked(self) -> bool:
        """Small talk cannot, since nonsense would be heard to say the same."""
        return bool(self._needed)

    def wording_in(self, reply: Reply) -> str:
        """The model's words, unchecked. Raises `Unusable` if the reply holds none."""
        return without_own_name(prose(_said_in(reply)), self._ask.seat, self._board, self._names)

    def flaw_in(self, reply: Reply) -> Flaw | None:
        try:
            text = self.wording_in(reply)
        except Unusable as unusable:
            return unusable.flaw
        # As it was written, since a server may have cut it off just past the limit.
        if len(str(_said_in(reply))) > longest_wording(self._speech, self._ask.kind):
            return Flaw.TOO_LONG
        return self._flaw_of_form(text) or self._flaw_of_sense(text)

    def _flaw_of_form(self, text: str) -> Flaw | None:
        own = self._speech.text
        if not text:
            return Flaw.SILENT
        if _is_new(_REFUSAL, text, own):
            return Flaw.REFUSED
        if not self._is_in_the_language(text):
            return Flaw.WRONG_LANGUAGE
        sentences, own_sentences = _long_sentences(text), _long_sentences(own)
        earlier = folded(last.speech.text) if (last := last_speech(self._view.events)) else ""
        is_an_echo = any(each in earlier and each not in own_sentences for each in sentences)
        is_a_loop = len(set(sentences)) < len(sentences)
        return Flaw.JUNK if is_an_echo or is_a_loop or _is_new(_ABOUT_THE_TASK, text, own) else None

    def _flaw_of_sense(self, text: str) -> Flaw | None:
        speech = self._speech
        named, own_named = self._named(text), self._named(speech.text)
        if not named <= own_named | _seats_of(speech.stances) or self._has_a_new_fact(text):
            return Flaw.INVENTED
        allowed, needed = self._meant | self._audible, self._needed
        if speech.text in text:  # Whatever hearing makes of the bot's words, they are all there.
            needed = needed & self._audible
        else:
            allowed -= set(map(_opposite, self._meant)) - self._meant
        hearing = self._listen(text)
        added = [each for each in hearing.stances if _plain(each) not in allowed]
        is_added_to = not all(map(self._is_nothing_new, added))
        kept = self._with_implied([*hearing.stances, *hearing.unsure])
        seats_kept = named | _seats_of(kept) | {self._ask.seat}
        is_cut = not (needed <= kept and own_named & _seats_of(speech.stances) <= seats_kept)
        confesses = leaks_the_pack(text) and not leaks_the_pack(speech.text)
        is_astray = _share_kept(speech.text, text) < _LEAST_KEPT
        return Flaw.ALTERED if is_added_to or is_cut or confesses or is_astray else None

    def _is_in_the_language(self, text: str) -> bool:
        """Another alphabetic language gets by here, but is then not heard."""
        for name in self._names.values():
            text = text.replace(name, "")
        han, letters = len(_HAN.findall(text)), len(re.findall(r"[^\W\d_]", text))
        return 10 * han >= 8 * letters if self._language is Language.ZH else not han

    def _has_a_new_fact(self, text: str) -> bool:
        """A role, a deed, a time, a number or a name that the bot's words and stances lack."""
        chips = map(Narrator(Words(self._language), {}).stance, self._speech.stances)
        known = folded(" ".join([self._speech.text, *chips]))
        for mention in reversed(mentions(text, self._board, self._names)):
            text = f"{text[: mention.start]}x{text[mention.end :]}"
        said = folded(text)
        return (
            any(fact.search(said) and not fact.search(known) for fact in _facts())
            or not set(re.findall(r"\d+", said)) <= set(re.findall(r"\d+", known))
            or any(_is_a_stranger(noun, known) for noun in _PROPER_NOUN.findall(text))
        )

    def _named(self, text: str) -> set[Seat]:
        return {mention.seat for mention in mentions(text, self._board, self._names)}

    def _listen(self, text: str) -> Hearing:
        return listen(text, self._ask.seat, self._board, self._names, view=self._view)

    def _is_nothing_new(self, stance: Stance) -> bool:
        """A nod to the last speaker, the speaker's standing claim, or a fact that the log shows."""
        if stance.kind is StanceKind.CLAIM:
            return stance.role is self._debate.standing.get(self._ask.seat)
        if stance.kind is StanceKind.BECAUSE and stance.seat:
            return fact_meant(stance, self._debate.facts_about(stance.seat)) is not None
        if stance.kind is StanceKind.AGREE:
            return Stance(StanceKind.SUSPECT, stance.seat) not in self._meant
        return stance.kind is StanceKind.ANSWER

    @cached_property
    def _debate(self) -> Debate:
        return Debate(self._view.events)

    def _with_implied(self, stances: Sequence[Stance]) -> set[Stance]:
        claim = claimed_role(self._board, stances)
        claims = [Stance(StanceKind.CLAIM, role=claim)] if claim else []
        return {*claims, *(each for stance in stances for each in _implied(stance))}


def _said_in(reply: Reply) -> object:
    return json_object(json_text(reply)).get("say")


def _seats_of(stances: Iterable[Stance]) -> set[Seat]:
    return {seat for each in stances for seat in (each.seat, each.other, *each.seats) if seat}


def _implied(stance: Stance) -> Iterator[Stance]:
    """Itself, and what it says in weaker words."""
    yield _plain(stance)
    if stance.kind is StanceKind.BECAUSE:
        yield replace(stance, day=None, other=None, role=None)
    elif is_charge(stance) and stance.kind is not StanceKind.DISPUTE:
        yield Stance(StanceKind.SUSPECT, stance.seat)
    elif stance.kind in BADGE_BRANCHES:
        yield Stance(StanceKind.WILL_CHECK, stance.seat)
    elif stance.kind in _FRIENDLY:
        yield Stance(StanceKind.TRUST, stance.seat)


def _opposite(stance: Stance) -> Stance:
    return replace(stance, kind=_OPPOSITES.get(stance.kind, stance.kind))


def _plain(stance: Stance) -> Stance:
    """Without what is often left unsaid: a citation's day, and whom a question is about."""
    return (
        replace(stance, other=None) if stance.kind is StanceKind.ASK else replace(stance, day=None)
    )


def _is_new(pattern: re.Pattern[str], text: str, own: str) -> bool:
    return not set(pattern.findall(folded(text))) <= set(pattern.findall(folded(own)))


def _share_kept(own: str, text: str) -> float:
    stems = set(_STEM.findall(folded(own)))
    return len(stems.intersection(_STEM.findall(folded(text)))) / len(stems) if stems else 1


def _long_sentences(text: str) -> list[str]:
    sentences = (each.strip() for each in _SENTENCE.findall(folded(text)))
    return [each for each in sentences if len(each.encode()) >= _SHORTEST_ECHO]


def _is_a_stranger(noun: str, known: str) -> bool:
    is_a_role = any(folded(noun) in _names_of(role) for role in Role)
    return (
        folded(noun) not in known
        and not is_a_role
        and not any(f.search(folded(noun)) for f in _facts())
    )


@cache
def _facts() -> list[re.Pattern[str]]:
    """Each finds the words for one thing. Hearing sees to what is said of the wolves."""
    keys = (key for key in Words().entries("model_voice") if key.startswith("model_voice.fact."))
    deeds = [_in_both_languages([key]) for key in keys]
    roles = [_names_of(role) for role in Role if not role.is_wolf or role.spec.abilities]
    return [
        re.compile(
            "|".join(rf"(?<![a-z]){re.escape(word)}" if word.isascii() else word for word in words)
        )
        for words in (*deeds, *roles)
    ]


def _names_of(role: Role) -> Collection[str]:
    return _in_both_languages(
        [f"roles.{role}.{name}" for name in ("name", "spoken", "other_names")]
    )


def _in_both_languages(keys: Iterable[str]) -> Collection[str]:
    return {
        folded(word) for key in keys for each in Language for word in Words(each).templates(key)
    }
