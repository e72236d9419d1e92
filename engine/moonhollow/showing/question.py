"""An ask in words: its title, its rule, what bears on it, and the names of its choices."""

import re
from collections.abc import Iterator

from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.events import Spoke
from moonhollow.rules.floor import sheriff_order
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import shortened
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.typed import printable

LONGEST_QUESTION = 90
_QUESTION = re.compile(r"(?<![^.!?。！？\n])[^.!?。！？\n]+[?？]")


class Question:
    def __init__(self, ask: Ask, shown: ShownSoFar) -> None:
        self.ask = ask
        self.victim = shown.knowledge.victims.get(shown.knowledge.day)
        self._shown = shown
        self._words = shown.words

    @property
    def buttons(self) -> list[Choice]:
        """The choices that are no seat, barred ones too, with passing last."""
        ask = self.ask
        barred = [choice for choice, _ in ask.barred if isinstance(choice, Act)]
        plain = (x for x in (*barred, *ask.options) if x not in ask.targets)
        choices = [] if ask.takes_speech else [x for x in plain if not isinstance(x, tuple)]
        return sorted(choices, key=lambda choice: choice is None)

    def news(self) -> list[str]:
        """What the seat should know before it answers."""
        ask = self.ask
        if ask.takes_speech:
            return list(self._questions())
        lines = [self._antidote_news()] if Act.HEAL in (*ask.options, *dict(ask.barred)) else []
        if ask.kind is AskKind.SLEEP and (sleeper := self._last_sleeper):
            lines.append(self.say("again", seat=self._shown.narrator.seat(sleeper)))
        return lines

    def why_not(self, seat: Seat) -> str:
        rule = self.ask.rule_against_seat(seat)
        return self._words(f"game.rule.{rule}") if rule else ""

    def rule(self) -> str:
        """A night power's rule is its role's, since several roles may be asked in one way."""
        role, rules, kind = self._shown.role, self._shown.board.rules, self.ask.kind
        if role and role.spec.night and role.spec.night.ask is kind:
            return self._words(f"roles.{role}.power")
        variants = {
            (AskKind.WOLF_TALK, "peaceful_rule"): not rules.allows_attack(
                self._shown.knowledge.day
            ),
            (AskKind.WOLF_TALK, "open_rule"): rules.open_floor,
            (AskKind.ATTACK, "lone_rule"): not self._shown.knowledge.pack,
            (AskKind.WITHDRAW, "final_rule"): rules.withdrawn_never_vote,
        }
        found = (key for (asked, key), applies in variants.items() if asked is kind and applies)
        return self.say(next(found, "rule"))

    def label(self, choice: Choice) -> str:
        if isinstance(choice, int):
            return str(choice)
        if choice is Act.HEAL and choice in self.ask.options:
            return self.say("heal_victim", seat=self._shown.narrator.seat(self.victim))
        if choice in (Act.LEFT, Act.RIGHT):
            start = "dead" if len(self._shown.knowledge.last_dawn) == 1 else "sheriff"
            return self.say(f"{start}.{choice}", seat=self._first_speaker(choice))
        return self.say(str(choice or "pass"))

    def _first_speaker(self, direction: Choice) -> str:
        knowledge, sheriff = self._shown.knowledge, self.ask.seat
        order = sheriff_order(
            knowledge.alive, sheriff, knowledge.last_dawn, clockwise=direction is Act.LEFT
        )
        return self._shown.narrator.seat(order[0])

    def say(self, key: str, **values: object) -> str:
        return self._words(f"decisions.{self.ask.kind}.{key}", **values)

    def _questions(self) -> Iterator[str]:
        """The latest that await the person's answer, in the asker's words where they show."""
        shown = self._shown
        questions = [] if shown.is_among_wolves else shown.claims.questions_to(self.ask.seat)
        by_speech = {said.moment: said for said in questions}
        for said in sorted(by_speech.values(), key=lambda said: said.stance.seat is not None)[-2:]:
            spoke = shown.events[said.moment]
            asked = _QUESTION.findall(spoke.speech.text) if isinstance(spoke, Spoke) else []
            words = (
                asked[0] if len(asked) == 1 else self._words(f"saying.topic.{said.stance.topic}")
            )
            key = "decisions.asks_you" if said.stance.seat else "decisions.asks_all"
            question = shortened(printable(words).strip(), LONGEST_QUESTION)
            yield self._words(key, seat=shown.narrator.seat(said.speaker), question=question)

    @property
    def _last_sleeper(self) -> Seat | None:
        now = self._shown.knowledge.situation(self.ask.seat)
        return next((seat for seat in now.last_targets if seat in now.alive), None)

    def _antidote_news(self) -> str:
        victim = self._shown.narrator.seat(self.victim)
        news = self.say("victim", seat=victim) if self.victim else ""
        rule = self.ask.rule_against(Act.HEAL)
        return f"{news} {self._words(f'game.rule.{rule}') if rule else ''}".strip()


def interrupt_wording(act: Act, shown: ShownSoFar) -> tuple[str, str]:
    """The name of an act out of turn, and the warning with which the seat is asked to confirm."""
    power = shown.role.spec.day if shown.role else None
    warning = "own_warning" if power and power.act is act else "warning"
    key = f"composer.interrupt.{act}"
    return shown.words(f"{key}.name"), shown.words(f"{key}.{warning}")
