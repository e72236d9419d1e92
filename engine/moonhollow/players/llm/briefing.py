"""The system message. What every seat is told comes first, so that the seats share a cache."""

from collections.abc import Iterator

from moonhollow.players.llm.notation import quoted
from moonhollow.players.player import Seating
from moonhollow.rules.boards import HOUSE_SWITCHES, Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words


def briefing(seating: Seating, board: Board, role: Role) -> str:
    words = Words(seating.language)
    roles = list(dict.fromkeys(board.roles))
    deck = Narrator(words, {}).deck(board)
    powers = (
        words(
            "prompt.briefing.power", role=words(f"roles.{r}.name"), power=words(f"roles.{r}.power")
        )
        for r in roles
    )
    you = words(
        "prompt.briefing.you",
        seat=seating.seat,
        name=quoted(seating.names[seating.seat]),
        persona=words(f"prompt.persona.{seating.personality}"),
    )
    length = "short" if board.rules.open_floor else "usual"
    parts = [
        words("prompt.briefing.game", deck=deck, seats=len(board.seats)),
        "\n".join(words(f"prompt.rule.{rule}") for rule in _house_rules(board)),
        "\n".join(powers),
        words("prompt.briefing.conduct", length=words(f"prompt.length.{length}")),
        words("prompt.briefing.protocol"),
        stance_forms(board, words),
        words("prompt.briefing.names", names=quoted(seating.names)),
        you,
        words(f"roles.{role}.advice"),
    ]
    if lessons := seating.skills.lessons_for(role):
        parts.append(words("prompt.briefing.lessons", lessons=quoted(lessons)))
    return "\n\n".join(parts)


def stance_forms(board: Board, words: Words) -> str:
    return words("prompt.briefing.stances", roles=", ".join(dict.fromkeys(board.roles)))


def _house_rules(board: Board) -> Iterator[str]:
    rules = board.rules
    has_healer = bool(board.roles_that_can(Effect.HEAL))
    applies = {
        str(rules.wolves_win): True,
        "outnumbering": rules.wolves_win_by_outnumbering,
        "sheriff": rules.sheriff,
        "revealed" if rules.reveal_roles else "hidden": True,
        "last_words": rules.last_words,
        "self_destruct": rules.self_destruct,
        "bidding": rules.bidding,
        "open_floor": rules.open_floor,
        f"self_save.{rules.witch_self_save}": has_healer,
        "clash": bool(board.clashing_roles),
        "unnamed_shot": board.hides_shooter,
        "lovers": bool(board.roles_that_can(Effect.BIND)),
        **{name: getattr(rules, name) for name in HOUSE_SWITCHES},
    }
    return (rule for rule, is_on in applies.items() if is_on)
