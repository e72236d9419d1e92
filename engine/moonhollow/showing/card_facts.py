"""What a seat knows by its card: each fact, with its colour."""

from collections.abc import Iterator

from moonhollow.rules.boards import Role
from moonhollow.rules.events import Charmed, Checked, Inspected, Lulled
from moonhollow.rules.night import PACK
from moonhollow.rules.roles.spec import Effect
from moonhollow.showing import palette
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.shown import ShownSoFar


def card_facts(role: Role, shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    """The role's rule stands until there is something more particular to say."""
    facts = [*_pack(shown), *_abilities(role, shown)]
    if not facts or (role.is_wolf and role.spec.abilities):
        facts.append((shown.words(f"roles.{role}.power"), palette.MUTED))
    yield from _lovers(shown)
    yield from facts


def _lovers(shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    lovers = shown.knowledge.lovers
    if others := [seat for seat in lovers if seat != shown.seat]:
        key = "table.card.my_lover" if shown.seat in lovers else "table.card.lovers"
        yield shown.words(key, seats=shown.narrator.seats(others)), palette.PINK


def _pack(shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    words, knowledge = shown.words, shown.knowledge
    if knowledge.pack:
        yield words("table.card.pack" if knowledge.pack[1:] else "table.card.alone"), palette.MUTED
    for mate in knowledge.pack:
        name = shown.narrator.seat(mate)
        if mate in knowledge.deaths and mate != shown.seat:
            yield words("table.card.fallen", seat=name), palette.MUTED
        elif mate != shown.seat:
            yield name, ROLE_COLOURS[knowledge.roles.get(mate, PACK)]


def _abilities(role: Role, shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    words, knowledge, name = shown.words, shown.knowledge, shown.narrator.seat
    now = knowledge.situation(shown.seat or 0)
    for ability in reversed(role.spec.night.abilities if role.spec.night else ()):
        if ability.once and not ability.is_spent(now) and ability.effect is not Effect.BIND:
            yield words(f"table.card.ready.{ability.effect}"), palette.GREEN
    for night, use in knowledge.secrets:
        key, colour = str(use.effect), palette.BLUE
        if isinstance(use, Checked):
            key, colour = ("wolf", palette.RED) if use.is_wolf else ("good", palette.GREEN)
        elif isinstance(use, Lulled):
            key = Effect.SLEEP
        elif use.effect is not Effect.PROTECT:
            colour = palette.MUTED
        yield words(f"table.card.used.{key}", night=night, seat=name(use.target)), colour
    for night, secret in knowledge.unspoken_uses:
        seat = name(secret.target)
        if isinstance(secret, Inspected):
            card = words(f"roles.{secret.role}.name")
            yield words("table.card.used.inspect", seat=seat, role=card), ROLE_COLOURS[secret.role]
        elif isinstance(secret, Charmed) and night >= knowledge.day - 1:
            yield words("table.card.used.charm", night=night, seat=seat), palette.PINK
    for night, victim in knowledge.victims.items() if role.can(Effect.HEAL) else ():
        if victim:
            yield words("table.card.victim", night=night, seat=name(victim)), palette.INK
