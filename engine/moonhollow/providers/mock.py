"""The mock model: an offline stand-in for a language model.

Like one, it has only the request to go on. It finds its seat, card and secrets by matching the
prompt's lines against the catalogue entries that made them, and plays a simple honest game.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from random import Random
from string import Formatter
from typing import Any

from moonhollow.providers.chat import Reply, Request, Usage
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.talk.hearing import hear
from moonhollow.talk.notation import stance_code
from moonhollow.talk.roles import is_seer
from moonhollow.text.catalogue import Language, Words

_SPEECH = re.compile(r'^(?:seat )?([0-9]+)[^{\n]*(\{"s.*\})$', re.MULTILINE)
_NOT_ABOUT_A_SUSPECT = frozenset(
    {AskKind.GUARD, AskKind.TREAT, AskKind.ELECT, AskKind.BADGE, AskKind.BID}
)
_BLANKS: Mapping[str, object] = {"array": [], "boolean": False, "integer": 0, "number": 0}


class MockProvider:
    """The `Provider` for the mock model. It costs nothing."""

    async def complete(self, request: Request) -> Reply:
        text = reply_to(request)
        asked = sum(len(message.content.encode()) for message in request.messages)
        return Reply(text, usage=Usage(asked // 4, 0, len(text.encode()) // 4, 0.0))

    async def models(self) -> list[str]:
        return ["mock"]

    async def aclose(self) -> None:
        pass


def reply_to(request: Request) -> str:
    """The same request always gets the same reply."""
    if request.schema is None:
        return Words()("mock.ready")
    reply = _blank(request.schema)
    for words in map(Words, Language):
        last = request.messages[-1].content
        if _found(words, "prompt.now.you", last):
            reply |= _MockPlayer(request, words).reply(request.schema["properties"])
        elif draft := _found(words, "model_voice.prompt.draft", last):
            opener = Random(last).choice(words.templates("mock.voice"))
            reply["say"] = opener.format(draft=json.loads(draft["draft"]))
        elif last.endswith(words("prompt.hearing.ask")):
            reply["stances"] = _heard(request, words)
    return json.dumps(reply, ensure_ascii=False)


def _heard(request: Request, words: Words) -> list[str]:
    """On a board with the roles that the task lists, and every seat that there could be."""
    task, asked = (message.content for message in request.messages)
    names = json.loads(_found(words, "prompt.briefing.names", task)["names"])
    speaker, speech = _SPEECH.findall(asked)[-1]
    in_play = [role for role in Role if re.search(rf"(?:: |：|, ){role}\b", task)]
    board = Board.of([*in_play, *[max(Role, key=_plainness)] * MAX_SEATS][:MAX_SEATS])
    seated = {int(seat): name for seat, name in names.items()}
    return list(map(stance_code, hear(json.loads(speech)["say"], int(speaker), board, seated)))


def _plainness(role: Role) -> tuple[bool, bool]:
    return role.is_good, not role.has_power


class _MockPlayer:
    """One seat's play: believe a lone checker, follow the crowd, and as a wolf hunt checkers."""

    def __init__(self, request: Request, words: Words) -> None:
        self._words = words
        self._last = request.messages[-1].content
        self._rng = Random(request.conversation + self._last)
        you = _found(words, "prompt.now.you", self._last)
        self._me = int(you["seat"])
        briefing = request.messages[0].content
        names = {role: words(f"roles.{role}.name") for role in Role}
        self._deck = [role for role, name in names.items() if name in briefing]
        checkers = [role for role in self._deck if role.can(Effect.CHECK)]
        mine = [role for role in checkers if names[role] == you["role"]]
        self._checks_truly = any(map(is_seer, mine))
        self._story = next(filter(is_seer, [*mine, *checkers]), None)
        """The role that it claims, if it reports checks."""
        self._others = [seat for seat in json.loads(you["alive"]) if seat != self._me]
        self._pack: list[Seat] = self._fact("pack", "seats") or []
        self._checks: list[str] = self._fact("checks", "checks") or []
        self._claims: list[str] = self._fact("claims", "claims") or []
        self._said = [
            (int(seat), code.split())
            for message in request.messages
            for seat, speech in _SPEECH.findall(message.content)
            for code in json.loads(speech).get("stances", ())
            if code != "vote none"
        ]
        self._own_replies = "".join(m.content for m in request.messages if m.role == "assistant")
        self._claimants = [
            s for s, (kind, *of) in self._said if kind == "claim" and of[-1] in checkers
        ]
        self._suspicion = self._weigh()

    def reply(self, properties: Mapping[str, Any]) -> dict[str, object]:
        if "advice" in properties:
            return {"advice": self._words("mock.advice", seat=self._suspect())}
        lines = self._last.splitlines()
        # Only the question about potions varies in its words, with those that are left.
        kinds = (
            k for k in AskKind if k not in HAND_KINDS and self._words(f"prompt.ask.{k}") in lines
        )
        kind = next(kinds, AskKind.POTION)
        if asked := _found(self._words, "prompt.reply.choice", self._last):
            legal = json.loads(asked["choices"])
            preferences = [str(option) for option in self._preferences(kind)]
            wanted = [code for code in legal if set(code.split("+")) <= set(preferences)]
            choice = min(
                wanted,
                key=lambda code: sum(map(preferences.index, code.split("+"))),
                default=legal[-1],
            )
            return {"motive": self._motive(kind, choice), "choice": choice}
        codes = list(self._stances(kind))
        say = self._words("phrases.gap").join(map(self._phrase, codes))
        return {"motive": self._motive(kind, " ".join(codes)), "say": say, "stances": codes}

    def _motive(self, kind: AskKind, move: str) -> str:
        seat = move.rpartition(" ")[2]
        if kind in _NOT_ABOUT_A_SUSPECT or not seat.isdigit():
            reason = "usual"
        elif kind in (AskKind.WOLF_TALK, AskKind.ATTACK) and self._pack:
            reason = "attack_claimant" if int(seat) in self._claimants else "attack"
        elif kind is AskKind.CHECK:
            reason = "check"
        else:
            reason = "pose" if self._poses else "frame" if self._pack else "hunt"
        return self._words(f"mock.motive.{reason}", seat=seat, a_role=self._a_story())

    def _weigh(self) -> dict[Seat, float]:
        read = self._fact("read", "read") or self._fact("public_read", "read") or {}
        score = {s: read.get(str(s), 30) / 100 + self._rng.random() / 20 for s in self._others}
        rivals = set(self._claimants) if self._checks_truly or self._poses else set()
        weights: Counter[Seat] = Counter(dict.fromkeys(rivals, 20))
        for speaker, (kind, *rest) in self._said:
            if kind == "checked_wolf" and int(rest[0]) == self._me:
                rivals.add(speaker)
                weights[speaker] += 20
        for speaker, (kind, *rest) in self._said:
            if kind in ("checked_wolf", "checked_good", "vote") and speaker not in rivals:
                weights[int(rest[0])] += {"checked_wolf": 5, "checked_good": -4, "vote": 1}[kind]
        if len(set(self._claimants)) == 1 and not rivals:
            weights[self._claimants[0]] -= 10
        for kind, seat in map(str.split, self._checks):
            weights[int(seat)] += 99 if kind == "checked_wolf" else -99
        weights.subtract(dict.fromkeys(self._pack, 99))
        return {seat: score[seat] + weights[seat] / 10 for seat in score}

    @property
    def _poses(self) -> bool:
        """The pack's first seat pretends to check."""
        return self._pack[:1] == [self._me] and self._story is not None

    def _a_story(self) -> str:
        return self._words(f"roles.{self._story}.a_name") if self._story else ""

    def _ranked(self) -> list[Seat]:
        return sorted(self._others, key=lambda seat: -self._suspicion[seat])

    def _suspect(self) -> Seat:
        return self._ranked()[0]

    def _prey(self) -> list[Seat]:
        proposed = [int(stance[1]) for _, stance in self._said if stance[0] == "attack"]
        order = [*proposed[-1:], *self._claimants, *reversed(self._ranked())]
        return [seat for seat in order if seat in self._others and seat not in self._pack]

    def _preferences(self, kind: AskKind) -> list[object]:
        """The best first. The caller takes the first that is legal."""
        ranked = self._ranked()
        sure = [seat for seat in ranked if self._suspicion[seat] > 0.9]
        leads = self._checks_truly or self._poses
        promised = [code.split()[1] for code in self._claims if code.startswith("vote")]
        checked = {int(code.split()[1]) for code in self._checks}
        preferences: dict[AskKind, list[Any]] = {
            AskKind.ATTACK: self._prey() if self._pack else sure,
            AskKind.CHECK: [seat for seat in ranked if seat not in checked],
            AskKind.POTION: ["heal", *(f"poison {seat}" for seat in sure)],
            AskKind.SHOOT: self._prey() if self._pack else sure,
            AskKind.RUN: ["run"] * leads,
            AskKind.WITHDRAW: [],
            AskKind.BID: [4 if leads else self._rng.randrange(4)],
            AskKind.VOTE: [*sure, *promised[-1:], *ranked],
        }
        return preferences.get(kind, ranked[::-1])

    def _stances(self, kind: AskKind) -> Iterator[str]:
        if kind is AskKind.WOLF_TALK:
            yield f"attack {self._prey()[0]}"
            return
        suspect, friend = self._suspect(), self._ranked()[-1]
        if kind is AskKind.REMARK:
            yield from self._remark(suspect)
            return
        if self._checks_truly or self._poses:
            yield f"claim {self._story}"
            told = [code for code in self._claims if code.startswith("checked")]
            yield from self._checks if self._checks_truly else told or [f"checked_wolf {suspect}"]
        elif friend != suspect:
            yield f"trust {friend}"
        yield f"suspect {suspect}"
        if kind in (AskKind.SPEAK, AskKind.DEFEND):
            yield f"vote {suspect}"

    def _remark(self, suspect: Seat) -> list[str]:
        """It answers a question. Otherwise it has one of its own to put, and then passes."""
        if self._fact("asked_by", "seats"):
            return [f"suspect {suspect}"]
        accusers = [s for s in self._fact("accused_by", "seats") or () if s in self._others]
        question = f"ask {accusers[-1]} why" if accusers else f"ask {suspect} suspects"
        return [] if '"ask ' in self._own_replies else [question]

    def _phrase(self, code: str) -> str:
        kind, seat, *topic = code.split()
        kind = topic[0] if topic else kind
        template = self._rng.choice(self._words.templates(f"mock.say.{kind}"))
        return template.format(seat=seat, a_role=self._a_story())

    def _fact(self, key: str, name: str) -> Any:
        return json.loads(_found(self._words, f"prompt.now.{key}", self._last).get(name, "null"))


def _found(words: Words, key: str, text: str) -> dict[str, str]:
    """The values in the line that this catalogue entry made, if there is one."""
    found = _pattern(words.templates(key)[0]).search(text)
    return found.groupdict() if found else {}


@cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = (
        re.escape(literal) + (f"(?P<{name}>.+?)" if name else "")
        for literal, name, _, _ in Formatter().parse(template)
    )
    return re.compile(f"^{''.join(parts)}$", re.MULTILINE)


def _blank(schema: Mapping[str, Any]) -> Any:
    """The emptiest value that fits."""
    if "enum" in schema:
        return schema["enum"][0]
    if "properties" in schema:
        return {name: _blank(inner) for name, inner in schema["properties"].items()}
    return _BLANKS.get(str(schema.get("type")), "")
