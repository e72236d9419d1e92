"""How to play: the rules of one board, as its roles and switches set them."""

from collections.abc import Iterator

from moonhollow.rules.boards import HOUSE_SWITCHES, Board
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Side
from moonhollow.showing.captions import capitalised
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words


def rule_sections(board: Board, words: Words) -> dict[str, list[str]]:
    """Paragraphs, by the key of their heading. Each role's own rule belongs after `roles`."""
    apart = board.roles_where(lambda role: role.is_wolf and not role.spec.in_pack)
    loners = (words("rules.lone_wolf", a_role=words(f"roles.{role}.a_name")) for role in apart)
    sections = {
        "goal": [words("rules.goal"), *loners, *(words(f"rules.{key}") for key in _endings(board))],
        "roles": [Narrator(words, {}).deck(board)],
        "night": list(_night(board, words)),
        "day": [words(f"rules.{key}", rounds=board.rules.talk_rounds) for key in _day(board)],
        "house": [words(f"prompt.rule.{x}") for x in HOUSE_SWITCHES if getattr(board.rules, x)],
    }
    return {heading: texts for heading, texts in sections.items() if texts}


def _endings(board: Board) -> Iterator[str]:
    yield f"wolves_win.{board.rules.wolves_win}"
    if board.rules.wolves_win_by_outnumbering:
        yield "outnumbering"
    if any(role.side is Side.WOLVES and not role.is_wolf for role in board.roles):
        yield "minion"
    if any(role.spec.wins_by_exile for role in board.roles):
        yield "jester"
    if board.roles_that_can(Effect.BIND):
        yield "lovers"
    if _has_night_killer(board):
        yield "both_fall"
    yield "draw"


def _has_night_killer(board: Board) -> bool:
    """Besides the pack."""
    effects = {ability.effect for role in board.roles for ability in role.spec.abilities}
    return not effects.isdisjoint({Effect.POISON, Effect.ATTACK})


def _night(board: Board, words: Words) -> Iterator[str]:
    yield words("rules.night")
    for healer in board.roles_that_can(Effect.HEAL):
        key = f"rules.antidote.{board.rules.witch_self_save}"
        yield capitalised(words(key, a_role=words(f"roles.{healer}.a_name")))
        for role in board.roles_where(lambda r: any(a.undone_by for a in r.spec.abilities)):
            yield words("rules.clash", a_role=words(f"roles.{role}.a_name"))
    if board.roles_that_can(Effect.POISON):
        yield words("rules.poison" if not board.roles_that_can(Effect.SLEEP) else "rules.dreamless")


def _day(board: Board) -> Iterator[str]:
    rules = board.rules
    if rules.sheriff:
        yield "sheriff"
    yield "bidding" if rules.bidding else "order"
    if rules.talk_rounds > 1:
        yield "rounds"
    if rules.open_floor:
        yield "open_floor"
    yield "vote"
    yield "revote_all" if rules.tied_players_vote else "revote_others"
    if rules.self_vote:
        yield "self_vote"
    if len(board.roles_that_can(Effect.SHOOT)) > 1:
        yield "unnamed_shot"
    yield "roles_shown" if rules.reveal_roles else "roles_hidden"
    if rules.last_words:
        yield "last_words"
    if rules.self_destruct:
        yield "self_destruct"
