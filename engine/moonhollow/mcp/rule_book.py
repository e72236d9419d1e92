"""The rules of one board, by topic, for an agent that asks."""

import re
from typing import Any

from moonhollow.rules.boards import HOUSE_SWITCHES, Board, Role
from moonhollow.rules.night import waking_order
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import Ground
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded


def rules_report(question: str, board: Board, words: Words) -> dict[str, Any]:
    return {"board": board.name, "rules": look_up(question, board, words)}


def look_up(question: str, board: Board, words: Words) -> dict[str, str]:
    """The topics that the question touches, in either language, or else all of them."""
    asked = folded(question)
    book = _topics(board)
    touched = [topic for topic in book if _touches(asked, topic)]
    # A role that is not in play is mentioned only if nothing else answers the question.
    absent = {str(role) for role in Role if role not in board.roles}
    touched = [topic for topic in touched if topic not in absent or topic == asked] or touched
    gap = words("phrases.gap")
    waking = words.listing(words(f"roles.{role}.name") for role in waking_order(board.roles))
    values = {"rounds": board.rules.talk_rounds, "waking": waking, "grounds": ", ".join(Ground)}
    return {
        topic: gap.join(words(key, **values) for key in book[topic]) for topic in touched or book
    }


def _touches(asked: str, topic: str) -> bool:
    """A role is asked about by its names, or by the words for what it can do."""
    keys = [f"mcp.cue.{topic}"]
    if topic in list(Role):
        keys = [f"roles.{topic}.{name}" for name in ("name", "spoken", "other_names")]
        keys += [f"mcp.cue.{effect}" for effect in Role(topic).effects]
    cues = (cue for language in Language for key in keys for cue in Words(language).templates(key))
    return any(re.search(rf"(?<![a-z]){re.escape(folded(cue))}", asked) for cue in (topic, *cues))


def _topics(board: Board) -> dict[str, list[str]]:
    """The catalogue's keys for each topic."""
    rules = board.rules
    house = [f"prompt.rule.{name}" for name in HOUSE_SWITCHES if getattr(rules, name)]
    return {
        "winning": [
            "mcp.rule.village_wins",
            f"prompt.rule.{rules.wolves_win}",
            *["prompt.rule.outnumbering"] * rules.wolves_win_by_outnumbering,
            *["prompt.rule.lovers"] * bool(board.roles_that_can(Effect.BIND)),
            "mcp.rule.draw",
        ],
        "night": ["mcp.rule.night"],
        **{str(role): _role(role, board) for role in Role},
        "sheriff": ["prompt.rule.sheriff", "mcp.rule.election"]
        if rules.sheriff
        else ["mcp.rule.no_sheriff"],
        "speaking": [
            "prompt.rule.bidding" if rules.bidding else "mcp.rule.order",
            "mcp.rule.rounds",
        ],
        "open_floor": ["prompt.rule.open_floor", "mcp.rule.floor"]
        if rules.open_floor
        else ["mcp.error.no_open_floor"],
        "voting": [
            "mcp.rule.vote",
            *["game.rule.no_self_vote"] * (not rules.self_vote),
            "mcp.rule.revote_all" if rules.tied_players_vote else "mcp.rule.revote_others",
        ],
        "death": [
            "prompt.rule.revealed" if rules.reveal_roles else "prompt.rule.hidden",
            "prompt.rule.last_words" if rules.last_words else "mcp.rule.no_last_words",
        ],
        "self_destruct": [
            "prompt.rule.self_destruct" if rules.self_destruct else "mcp.rule.no_self_destruct"
        ],
        **({"house": house} if house else {}),
        "stances": ["mcp.tool.act.stances", "mcp.rule.because"],
    }


def _role(role: Role, board: Board) -> list[str]:
    if role not in board.roles:
        return ["errors.no_such_role"]
    shoots_unnamed = role.can(Effect.SHOOT) and board.hides_shooter
    applies = {
        f"roles.{role}.power": True,
        "mcp.rule.open_pack" if board.rules.open_floor else "mcp.rule.pack": role.spec.in_pack,
        "mcp.rule.heal": role.can(Effect.HEAL),
        "mcp.rule.poison": role.can(Effect.POISON),
        f"prompt.rule.self_save.{board.rules.witch_self_save}": role.can(Effect.HEAL),
        "prompt.rule.clash": role in board.clashing_roles,
        "prompt.rule.unnamed_shot": shoots_unnamed,
        "prompt.rule.lovers": role.can(Effect.BIND),
        "mcp.rule.duel": role.can(Effect.DUEL),
    }
    return [key for key, is_so in applies.items() if is_so]
