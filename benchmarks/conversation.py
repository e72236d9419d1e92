"""How well bots hold a conversation on the open floor of classic9.

python -m benchmarks.conversation [--matches 200] [--seed 0] [FIGURES ...]

A guest's seat is played by a bot, except that it cuts in with typed English, which is heard.
"""

import argparse
import re
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean, stdev

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.match.pacing import seconds_on_stage, takes_the_stage
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seating_for, turn_for
from moonhollow.players.bot import Bot
from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.rules.views import seen_from
from moonhollow.stats import rate_interval
from moonhollow.talk.hearing import hear
from moonhollow.talk.phrasing import sentences
from moonhollow.text.catalogue import Language

OPEN = DEFAULT_BOARD.with_rules(replace(DEFAULT_BOARD.rules, open_floor=True))
QUESTIONS = (
    "{name}, what is your role?",
    "{name}, who do you suspect?",
    "Which seer do you believe, {name}?",
    "{name}, what did you do last night?",
    "{name}, explain your vote.",
)


class Evening:
    """A match with one guest."""

    def __init__(self, seed):
        self.guest = 1 + seed % 9
        self.header = cast_table(Setup(OPEN, seed), Language.EN, {self.guest: "person"})
        self.game = Game(self.header.setup)
        self.bots = {s: Bot(seating_for(self.header, s, prose=False)) for s in OPEN.seats}

    @property
    def known(self):
        return Knowledge.of(self.game.events)

    def reach_floor(self, day):
        """Whether the guest is alive when that day's floor opens."""
        self._play_until(lambda ask: ask.kind is AskKind.HAND and self.known.day == day)
        return bool(self.game.pending) and self.guest in self.known.alive

    def talk(self, *remarks):
        """Cut in with these as soon as may be, and play on to the ballot. Returns what followed."""
        start, left = len(self.game.events), list(remarks)

        def guest(ask):
            if ask.kind is AskKind.HAND:
                return Act.CUT_IN if left else None
            text, view = left.pop(0), self.game.view(self.guest)
            return Speech(text, hear(text, self.guest, OPEN, self.header.names, view=view))

        self._play_until(lambda ask: ask.kind not in (AskKind.HAND, AskKind.REMARK), guest)
        return [event for event in self.game.events[start:] if isinstance(event, ev.Spoke)]

    def share_of_votes(self, target):
        asks = [a for a in self.game.pending if a.seat not in (self.guest, target)]
        return mean([self._decide(ask).move == target for ask in asks])

    def _decide(self, ask):
        return self.bots[ask.seat].decide(turn_for(self.game, ask))

    def _play_until(self, is_reached, guest=None):
        while (asks := self.game.pending) and not is_reached(asks[0]):
            for ask in asks:
                is_typed = guest and ask.seat == self.guest
                self.game.submit(ask, Answer(guest(ask)) if is_typed else self._decide(ask))


def questions(seeds):
    asked = answered = 0
    for seed in seeds:
        rng, evening = Random(seed), Evening(seed)
        if not evening.reach_floor(1 + seed % 2):
            continue
        seats = rng.sample([seat for seat in evening.known.alive if seat != evening.guest], 3)
        texts = [rng.choice(QUESTIONS).format(name=evening.header.names[seat]) for seat in seats]
        talk = evening.talk(*texts)
        for seat, text in zip(seats, texts, strict=True):
            put = [place for place, spoke in enumerate(talk) if spoke.speech.text == text]
            replies = (spoke for spoke in talk[put[0] :] if spoke.seat == seat) if put else ()
            stances = [stance for spoke in replies for stance in spoke.speech.stances]
            asked += bool(put)
            answered += any((s.kind, s.seat) == (StanceKind.ANSWER, evening.guest) for s in stances)
    _, low, high = rate_interval(answered, asked)
    print(
        f"answered before the ballot: {answered / asked:.1%} of {asked} ({low:.1%} to {high:.1%})"
    )


def reasons(seeds):
    """On day 2, the guest calls for a seat that voted against someone who now looks good."""
    shares = {}
    for seed in seeds:
        if case := _case(seed):
            target, wordings = case
            for name, remarks in wordings.items():
                evening = Evening(seed)
                evening.reach_floor(2)
                evening.talk(*remarks)
                shares.setdefault(name, []).append(evening.share_of_votes(target))
    print(f"the listeners' votes on the seat called, in {len(shares['true'])} positions:")
    for name, found in shares.items():
        gaps = [a - b for a, b in zip(shares["true"], found, strict=True)]
        margin = 1.96 * stdev(gaps) / len(gaps) ** 0.5
        print(f"  {name:9} {mean(found):6.1%}   true less this: {mean(gaps):+.1%} ± {margin:.1%}")


def _case(seed):
    evening, rng = Evening(seed), Random(seed)
    if not evening.reach_floor(2):
        return None
    known, names = evening.known, evening.header.names
    wolf = Belief.public(evening.game.events, bot_tells()).wolf
    ballots = [dict(ballot.votes) for _, ballot in known.ballots]
    votes = next((dict(b.votes) for _, b in known.ballots if b.kind is AskKind.VOTE), {})
    seats = [
        s for s in known.alive if s != evening.guest and votes.get(s) and wolf[votes[s]] < 0.33
    ]
    if not seats:
        return None
    target = rng.choice(seats)
    never = set(OPEN.seats) - {target, evening.guest, *(each.get(target) for each in ballots)}
    call = f"Vote {names[target]}."
    true, false = (
        f"{names[target]} voted for {names[seat]} yesterday. {call}"
        for seat in (votes[target], min(sorted(never), key=wolf.__getitem__))
    )
    return target, {"true": [true], "false": [false], "bare": [call], "repeated": [true] * 3}


def wording(seeds):
    """Over each run of ten matches, with names and seat numbers masked."""
    for language in Language:
        shares = []
        for start in range(0, len(seeds) - 9, 10):
            said = Counter()
            for seed in seeds[start : start + 10]:
                record = play_match(cast_table(Setup(OPEN, seed), language, {}))
                mask = re.compile("|".join([r"\d+号", *record.header.names.values()]))
                talk = (e for e in record.events if isinstance(e, ev.Spoke | ev.WolfSpoke))
                said.update(mask.sub("X", s) for e in talk for s in sentences(e.speech.text))
            shares.append(1 - len(said) / said.total())
        print(f"sentences heard before within ten matches ({language}): {mean(shares):.1%}")


def length(seeds):
    """What a living seat's stage shows at normal speed, without the time for its own decisions."""
    for language in Language:
        for name, board in (("league order", DEFAULT_BOARD), ("open floor", OPEN)):
            logs = [play_match(cast_table(Setup(board, s), language, {})).events for s in seeds]
            shown = [e for log in logs for e in seen_from("public", log) if takes_the_stage(e, 1)]
            seconds = sum(seconds_on_stage(event, Pace.NORMAL, None, {}) for event in shown)
            floors = sum(isinstance(e, ev.FloorOpened) and not e.order for e in shown)
            remarks = sum(isinstance(e, ev.Spoke) and e.kind is AskKind.REMARK for e in shown)
            each = f", {remarks / floors:.1f} remarks a floor" if floors else ""
            print(f"{name} ({language}): {seconds / len(logs):.0f} s a match{each}")


FIGURES = {figures.__name__: figures for figures in (questions, reasons, wording, length)}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("figures", nargs="*", default=list(FIGURES))
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.figures:
        FIGURES[name]([derive(options.seed, f"{name}/{n}") for n in range(options.matches)])


if __name__ == "__main__":
    main()
