"""Which model a player's name stands for, by the saved settings and the environment."""

from collections.abc import Sequence

from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.providers.environment import Variables, read_environment
from moonhollow.providers.profiles import MOCK, Origin, Profile
from moonhollow.records.settings import Settings
from moonhollow.text.errors import InputError


def profile_for(player: str, settings: Settings) -> Profile:
    """For a model or a voice. The environment overrides only plain `llm` and `voice`.

    Refuses a model whose cost is unknown, if it would play under a spending cap.
    """
    spec = parse_player(parse_player(player).model or player)
    if spec.kind is PlayerKind.MOCK:
        return MOCK
    if spec.name == PlayerKind.LLM:
        profile = _configured(settings, read_environment())
    elif named := settings.profile_named(name := spec.profile or player):
        profile = named
    else:
        known = ", ".join(each.name for each in settings.profiles)
        key = "providers.unknown_profile" if known else "providers.no_profiles"
        raise InputError(key, name=name, known=known)
    if (cap := profile.spending_cap or settings.spending_cap) and profile.has_unknown_cost:
        raise cost_unknown(profile, cap, settings)
    return entrust(profile, settings)


def cost_unknown(profile: Profile, cap: float, settings: Settings) -> InputError:
    """It says where to give the prices, which for a model that variables chose is beside them."""
    is_saved = profile.model_dump() in (each.model_dump() for each in settings.profiles)
    key = "llm.cost_unknown.saved" if is_saved else "llm.cost_unknown.variables"
    return InputError(key, model=profile.model or profile.name, profile=profile.name, cap=cap)


def entrust(profile: Profile, settings: Settings) -> Profile:
    """Let a profile use a MOONHOLLOW_API_KEY that was given for its address.

    That is the service named in the same place. A key alone is for the default profile, unless
    another place names some other service: it may then be meant for either, and neither gets it.
    A profile read from a match file needs this again, since no file can grant it.
    """
    environment, usual = read_environment(), settings.usual_profile
    for place in environment:
        if not place.key:
            continue
        if place.service:
            meant = [_saved_for(place.service, settings)]
        else:
            named = (each.service for each in environment if each.service)
            meant = [usual, *(_saved_for(each, settings) for each in named)] if usual else []
        if {each.url for each in meant} == {profile.url}:
            return profile.entrusted(place.origin)
    return profile


def _configured(settings: Settings, environment: Sequence[Variables]) -> Profile:
    chooser = next((place for place in environment if place.service), None)
    named = chooser and chooser.service
    profile = _saved_for(named, settings) if named else settings.usual_profile
    if not profile:
        raise InputError("providers.no_profile")
    is_new = all(
        (each.preset, each.url) != (profile.preset, profile.url) for each in settings.profiles
    )
    # What one place says about its own service does not carry over to another.
    places = [place for place in environment if place.service in (None, named)]
    saved = profile
    for place in reversed(places):
        # A file that came with some folder must not lift the cap on the user's own key.
        pays_its_way = place is chooser and place.key
        if place.money and place.origin is Origin.CURRENT_FOLDER and not pays_its_way:
            raise InputError("providers.env_money")
        model = place.model or profile.model
        if place is chooser or model != profile.model:
            profile = profile.changed(
                model=model, prices=saved.prices if model == saved.model else None
            )
        profile = profile.changed(**place.money)
    is_cap_chosen = settings.spending_cap or any("spending_cap" in place.money for place in places)
    if is_new and not (is_cap_chosen or profile.spending_cap):
        return profile.changed(spending_cap=profile.starting_cap)
    return profile


def _saved_for(named: Profile, settings: Settings) -> Profile:
    """The named service, with what is saved about it. Prices and headers stay with an address."""
    saved = (settings.usual_profile, *settings.profiles)
    alike = [each for each in saved if each and each.preset == named.preset]
    here = [each for each in alike if each.url == named.url or not named.base_url]
    if here:
        return here[0].changed(base_url=named.base_url) if named.query else here[0]
    if alike:
        return alike[0].changed(base_url=named.base_url, prices=None, headers={}, extra_fields={})
    return named
