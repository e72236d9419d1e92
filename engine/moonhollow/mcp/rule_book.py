"""The rules of one board, by topic, for an agent that asks."""

import re

from moonhollow.rules.boards import Board, Role
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded


def look_up(question: str, board: Board, words: Words) -> dict[str, str]:
    """The topics that the question touches, in either language, or else all of them."""
    asked = folded(question)
    book = _topics(board)
    touched = [topic for topic in book if _touches(asked, topic)]
    gap = words("phrases.gap")
    rounds = board.rules.talk_rounds
    return {
        topic: gap.join(words(key, rounds=rounds) for key in book[topic])
        for topic in touched or book
    }


def _touches(asked: str, topic: str) -> bool:
    cues = (cue for language in Language for cue in Words(language).templates(f"mcp.cue.{topic}"))
    return any(re.search(rf"(?<![a-z]){re.escape(cue)}", asked) for cue in cues)


def _topics(board: Board) -> dict[str, list[str]]:
    """The catalogue's keys for each topic."""
    rules = board.rules
    return {
        "winning": [
            "mcp.rule.village_wins",
            f"prompt.rule.{rules.wolves_win}",
            *["prompt.rule.outnumbering"] * rules.wolves_win_by_outnumbering,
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
        "stances": ["mcp.tool.act.stances"],
    }


def _role(role: Role, board: Board) -> list[str]:
    if role not in board.roles:
        return ["errors.no_such_role"]
    keys = [f"roles.{role}.power"]
    if role in (Role.WEREWOLF, Role.WITCH):
        keys.append(f"mcp.rule.{role}")
    if role is Role.WITCH:
        keys.append(f"prompt.rule.self_save.{board.rules.witch_self_save}")
    if role in (Role.WITCH, Role.GUARD) and {Role.WITCH, Role.GUARD} <= set(board.roles):
        keys.append("prompt.rule.clash")
    return keys
