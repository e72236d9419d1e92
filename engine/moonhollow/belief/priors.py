"""Every tell, with the weights that it has before any fitting.

A weight is named `tell:actor>target`. It adds to the log-odds of each deal in which the actor
and the target hold such roles. A tell with a dot refines the one before the dot. The roles in a
name stand for all that are like them (`likeness_of`), so a new role needs no weights of its own.
"""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect

_SETTINGS = (
    *("by_seer", "by_power", "of_seer", "of_power", "of_rival", "of_dead", "of_unheard"),
    *("of_accuser", "of_backer", "of_accused", "of_backed", "of_named_wolf", "of_cleared", "later"),
)
_CLAIM_SETTINGS = (
    *("counter", "crowded", "opening", "closing", "late", "off_race"),
    *("named_wolf", "cleared", "accused", "after_silent_death"),
)


def _alone(**weights: float) -> dict[str, float]:
    """Weights on the actor's role."""
    return {f"{role}>any": weight for role, weight in ({"wolf": 0.0} | weights).items()}


def _aimed(at_wolf: float = 0, between_wolves: float = 0, **more: float) -> dict[str, float]:
    """Weights on two roles. `seer_wolf` stands for `seer>wolf`."""
    weights = {"wolf>any": 0.0, "any>wolf": at_wolf, "wolf>wolf": between_wolves}
    return weights | {name.replace("_", ">"): weight for name, weight in more.items()}


def _refined(
    tell: str, settings: tuple[str, ...], weights: dict[str, float]
) -> dict[str, dict[str, float]]:
    return {f"{tell}.{setting}": weights for setting in settings}


_TELLS: dict[str, dict[str, float]] = {
    # Claims
    "claim": _alone(wolf=2, named=4),
    "claim_seer": _alone(wolf=1, named=1.5),
    "claim_witch": _alone(named=0),
    "claim_hunter": _alone(named=0),
    "claim_guard": _alone(named=0),
    "claim_villager": _alone(named=0.5, seer=-2, witch=-1, hunter=0, protector=0),
    "claim_werewolf": _alone(wolf=3),
    **_refined("claim", _CLAIM_SETTINGS, _alone(named=0)),
    **_refined("seer_claim", _CLAIM_SETTINGS, _alone(named=0)),
    **_refined("power_claim", _CLAIM_SETTINGS, _alone(named=0)),
    "retract": _alone(wolf=-1.5, named=-5),
    "rival": _aimed(0, -1, named_any=0, any_named=0),
    "no_claim": _alone(seer=-1.5, witch=0, hunter=0, protector=0),
    "no_counter": _alone(named=-1.5),
    # Reports
    "checked_wolf": _aimed(0, -0.5, seer_good=-5, seer_any=1),
    "checked_good": _aimed(0, 0, seer_wolf=-5, seer_any=0.3),
    **_refined("checked_wolf", _SETTINGS[1:], _aimed()),
    **_refined("checked_good", _SETTINGS[1:], _aimed()),
    "too_many_checks": _alone(seer=-1.5),
    "saved": _aimed(named_wolf=-1, named_any=0.3),
    "poisoned": _aimed(named_wolf=0.3, named_any=0),
    "protected": _aimed(named_wolf=0, named_any=0),
    # Opinions
    "suspect": _aimed(0.3, -0.6, seer_wolf=0.3, witch_wolf=0, any_power=0),
    "trust": _aimed(-0.3, 0.5, seer_wolf=-0.3, witch_wolf=0, any_power=0),
    "read": _aimed(-0.3, 0.6, any_named=0.3, named_any=-2, seer_wolf=0),
    "urge": _aimed(0.2, -0.6, seer_wolf=0, any_power=0),
    "hedge": _aimed(),
    "suspect_again": _aimed(0.05, -0.1),
    "trust_again": _aimed(-0.05, 0.1),
    "read_again": _aimed(-0.05, 0.1),
    **_refined("suspect", (*_SETTINGS, "turned"), _aimed()),
    **_refined("trust", (*_SETTINGS, "turned"), _aimed()),
    **_refined("read", (*_SETTINGS, "turned"), _aimed()),
    **_refined("urge", _SETTINGS, _aimed()),
    "suspect.by_seer": _aimed(seer_wolf=0),
    "trust.by_seer": _aimed(seer_wolf=0),
    "read.by_seer": _aimed(seer_wolf=0),
    # Ballots
    "vote": _aimed(0.3, -0.9, seer_wolf=0.2, any_power=0),
    **_refined("vote", (*_SETTINGS, "as_urged", "against_word", "with_most", "alone"), _aimed()),
    "revote": _aimed(0.1, -0.5),
    "abstain": _alone(),
    # Deaths
    "died": _alone(wolf=-1.5, seer=0, witch=0, hunter=0, protector=0, named=0),
    "first_victim": _alone(wolf=-1, witch=0, protector=0),
    "died.together": _alone(wolf=1.5, witch=0),
    "died.first_together": _alone(witch=0),
    "died.seer": _alone(named=0),
    "died.power": _alone(named=0),
    "died_with": {"wolf>wolf": -1.5},
    "died_quietly": _alone(hunter=-2),
    "died_quietly_together": _alone(hunter=-0.7),
    "exiled_quietly": _alone(hunter=-3),
    "was_shot": _alone(),
    "fired": {"wolf>wolf": -3},
    "quiet_night": _alone(witch=-1, protector=-1),
    "spared": _alone(named=-0.3),
    **_refined("spared", ("seer", "witch", "quiet", "rivalled"), _alone(named=0)),
    "spared.guarded": _alone(named=0.3),
    # The sheriff and the floor
    "stood": _alone(wolf=0.3, seer=2),
    "withdrew": _alone(seer=-2.5),
    "withdrew.seer": _alone(),
    "stayed": _alone(wolf=0.3),
    "elect": _aimed(-0.2, 0.8, any_seer=0),
    "elect.of_seer": _aimed(),
    "passed_badge": _aimed(-0.3, 1, seer_wolf=-1.5),
    "tore_badge": _alone(wolf=0.3),
    "bid_high": _alone(seer=0.3),
    # Known to one seat alone
    "seen_attacked": {"any>wolf": -1},
    "ward_on_quiet_night": {"any>wolf": -0.5},
}

TERMS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {tell: tuple(terms) for tell, terms in _TELLS.items()}
)
PRIORS: Mapping[str, float] = MappingProxyType(
    {f"{tell}:{term}": float(w) for tell, terms in _TELLS.items() for term, w in terms.items()}
)
CEILINGS: Mapping[str, float] = MappingProxyType(
    {"died:wolf>any": -0.3, "first_victim:wolf>any": -0.5, "died_quietly:wolf>any": 0.0}
)
"""No fit makes a lone victim suspect. Some tables attack their own, but most never would."""


POSES = ("claim", "seer_claim", "power_claim", "retract", "rival", "checked", "stood")
"""What these tells say of a wolf, they say of anyone else who has reason to lie."""

_LIKENESSES = {
    Effect.CHECK: "seer",
    Effect.HEAL: "witch",
    Effect.POISON: "witch",
    Effect.ATTACK: "witch",
    Effect.PROTECT: "guard",
}


@cache
def likeness_of(role: Role) -> str:
    """The role whose weights it shares. A power role that is not asked is like the hunter."""
    if not role.has_power:
        return "werewolf" if role.is_wolf else "villager"
    able = (name for effect, name in _LIKENESSES.items() if role.spec.night and role.can(effect))
    return next(able, "hunter")


def is_in_group(role: Role, group: str, tell: str, named: Role | None) -> bool:
    """Whether a weight that names this group of roles applies to the role."""
    if group == "hunter" and "quietly" in tell:
        return role.can(Effect.SHOOT)  # To die without a shot tells against any shooter.
    if group == "seer" and tell.startswith("checked"):
        return role.has_power and role.can(Effect.CHECK)
    return {
        "any": True,
        "liar": not role.is_good,
        "named": role is named,
        "wolf": role.is_wolf,
        "good": not role.is_wolf,
        "power": role.has_power,
        "protector": likeness_of(role) == "guard",
    }.get(group, likeness_of(role) == group)


def spread_of(weight: str) -> float:
    """How far from its prior a weight may be expected to lie."""
    tell, term = weight.split(":")
    if ">any" in term and not any(other != "any" for other in _targets(tell)):
        return _SPREADS["alone", "." in tell]
    return _SPREADS["aimed", "." in tell]


def _targets(tell: str) -> set[str]:
    return {term.split(">")[1] for term in TERMS[tell]}


_SPREADS = {
    ("alone", False): 1.0,
    ("alone", True): 0.15,
    ("aimed", False): 0.5,
    ("aimed", True): 0.06,
}
