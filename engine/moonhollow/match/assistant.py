"""A model's help for the person. It is given their view, and its cost counts in the match's."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from moonhollow.match.seating import seating_for
from moonhollow.match.spending import Caps
from moonhollow.players.llm.calls import Flaw, Unusable
from moonhollow.players.llm.listening import hearing_messages
from moonhollow.players.llm.notation import STANCES, TEXT, schema_of
from moonhollow.players.llm.parsing import json_object, json_text, prose
from moonhollow.players.llm.player import ATTEMPTS, fitted, room_for
from moonhollow.players.llm.prompt import conversation
from moonhollow.players.llm.question import situation
from moonhollow.players.llm.stances import listed_stances
from moonhollow.providers.chat import ContextOverflow, Message, Provider, Request
from moonhollow.providers.connect import connect
from moonhollow.providers.profiles import Profile
from moonhollow.records.entries import Consulted
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.asks import Ask
from moonhollow.rules.speech import Stance
from moonhollow.rules.views import View
from moonhollow.talk.hearing import Hearing
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError


class ModelAssistant:
    """Any failure is an `InputError` to show; none pauses the match."""

    def __init__(
        self,
        recorder: Recorder,
        settings: Settings,
        player: str = "llm",
        connect: Callable[[Profile], Provider] = connect,
    ) -> None:
        self._recorder = recorder
        self._settings = settings
        self._player = player
        self._connect = connect
        self._words = Words(recorder.header.language)

    async def second_opinion(self, view: View, ask: Ask | None = None) -> str:
        """The model is not shown the copilot's read, so that its opinion is its own."""
        lines = [self._words("prompt.opinion.ask")]
        if ask:
            asked = self._words(f"prompt.ask.{ask.topic}")
            lines.insert(0, self._words("prompt.opinion.facing", ask=asked))
        seating = seating_for(self._recorder.header, view.seat)
        ending = ["", *situation(view, (), self._words), *lines]

        def messages(summarised: int) -> tuple[Message, ...]:
            return conversation(seating, view, (), summarised, ending)

        return prose(await self._consult(view, messages, "advice", TEXT))

    async def hear(
        self, view: View, text: str, *, among_wolves: bool = False
    ) -> tuple[Stance, ...]:
        header = self._recorder.header
        asked = hearing_messages(view, text, header.names, self._words, among_wolves=among_wolves)
        codes = await self._consult(view, lambda _: asked, "stances", STANCES)
        return listed_stances(codes, header.setup.board, among_wolves=among_wolves)

    async def _consult(
        self,
        view: View,
        messages: Callable[[int], tuple[Message, ...]],
        key: str,
        shape: Mapping[str, Any],
    ) -> object:
        """`messages` is given the number of days to summarise."""
        profile = profile_for(self._player, self._settings)
        room, summarised = room_for(profile), 0

        def build(day: int) -> Request:
            return Request(messages(day), schema_of(**{key: shape}), room)

        async with aclosing(self._connect(profile)) as provider:
            for _ in range(ATTEMPTS):
                Caps().check(self._recorder.entries, profile, self._settings)
                summarised, request = fitted(build, view, profile, summarised)
                try:
                    reply = await provider.complete(request)
                    self._recorder.note(Consulted(profile.name, reply.usage))
                    value = json_object(json_text(reply)).get(key)
                    if isinstance(value, list) if shape is STANCES else prose(value):
                        return value
                except ContextOverflow:
                    summarised += 1
                except Unusable as unusable:
                    if unusable.flaw is Flaw.TRUNCATED:
                        room = room_for(profile, 4 * room)
        raise InputError("llm.no_answer", profile=profile.name)


def with_offers(own: Hearing, heard: Iterable[Stance]) -> Hearing:
    """What a model heard besides is offered to the speaker, and never asserted."""
    more = (stance for stance in heard if stance not in (*own.stances, *own.unsure))
    return replace(own, unsure=(*own.unsure, *more))
