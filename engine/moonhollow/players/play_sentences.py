"""A play as a sentence, in either language, and the note that a bot leaves when it uses one."""

import re

from moonhollow.players.plays import Credit, Play, Target, Verb
from moonhollow.players.skills import Playbook
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import one_line

_DATED_NAME = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})-([0-9]{2})([0-9]{2})[0-9]{2}-")
_OF_A_POWER = (Verb.CHECK, Verb.PROTECT, Verb.SAVE, Verb.POISON, Verb.SHOOT, Verb.REVEAL)
_OF_ONE_ROLE = (Verb.DUEL, Verb.SLEEP, Verb.CHARM, Verb.INSPECT)


def sentence(play: Play, side: Side, words: Words) -> str:
    """Advice to whoever holds the seat: "As a wolf, on the first day: claim the witch"."""
    if not play.is_known:
        return words("learning.retired_name", name=one_line(play.name))
    if play.tell:
        return _read(play, words)
    is_for_a_power = (
        side is Side.VILLAGE and play.verb in _OF_A_POWER
    ) or play.verb in _OF_ONE_ROLE
    who = words(f"plays.who.{play.verb if is_for_a_power else side}")
    when = words("plays.aside", when=_situation(play, words)) if play.situation else ""
    return words(f"plays.advice.{_way(play)}", who=who, when=when, act=_act(play, words))


def what_you_did(play: Play, words: Words) -> str:
    """To the person whom the play copies: "in the first round, you chose to claim the witch"."""
    key = f"plays.you.{_way(play)}{'_when' if play.situation else ''}"
    return words(key, act=_act(play, words), when=_situation(play, words))


def whence(credit: Credit, words: Words) -> str:
    if dated := _DATED_NAME.match(credit.match or ""):
        date = "{}-{}-{} {}:{}".format(*dated.groups())
        return words("plays.dated", source=words(f"plays.from.{credit.origin}"), date=date)
    return words(f"plays.from.{credit.origin}")


def use_noted(play: Play, side: Side, credit: Credit, words: Words) -> str:
    return words("plays.used", source=whence(credit, words), play=sentence(play, side, words))


def sources_of(motive: str, playbook: Playbook, side: Side, words: Words) -> list[str]:
    """The matches behind the plays that a bot's motive says it used."""
    credited = ((play, playbook.credits.get(play.name)) for play in playbook.plays)
    return [
        credit.match
        for play, credit in credited
        if credit and credit.match and use_noted(play, side, credit, words) in motive
    ]


def _way(play: Play) -> str:
    return "more" if play.weight > 0 else "less"


def _act(play: Play, words: Words) -> str:
    if not play.target:
        return words(f"plays.act.{play.verb}")
    if play.deed == (Verb.ATTACK, Target.ONESELF):
        return words("plays.aimed.bait")
    return words(f"plays.aimed.{play.verb}", target=words(f"plays.target.{play.target}"))


def _situation(play: Play, words: Words) -> str:
    return words("plays.comma").join(words(f"plays.cue.{cue}") for cue in play.situation)


def _read(play: Play, words: Words) -> str:
    """A setting says more of the actor, of the other seat, or of how it was done."""
    sign, _, setting = play.situation[0].partition(".")
    part = {"by": "actor", "of": "other"}.get(setting.partition("_")[0], "how")
    parts = {name: words(f"plays.{name}.any") for name in ("actor", "other")} | {"how": ""}
    if setting:
        parts[part] = words(f"plays.{part}.{setting}")
    verdict = words(f"plays.verdict.{play.target.replace('>', '_')}.{_way(play)}")
    return words("plays.read", sign=words(f"plays.sign.{sign}", **parts), verdict=verdict)
