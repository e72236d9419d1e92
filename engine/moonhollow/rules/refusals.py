"""Why the referee says no. Each rule has a sentence in the text catalogue."""

from enum import StrEnum, auto

from moonhollow.text.errors import ToldError


class Rule(StrEnum):
    BOARD_SIZE = auto()
    BOARD_DECIDED = auto()
    ONLY_ONE = auto()
    UNKNOWN_BOARD = auto()
    UNKNOWN_ROLE = auto()
    UNKNOWN_SWITCH = auto()
    SWITCH_VALUE = auto()
    WRONG_TYPE = auto()
    PARTY_SIZE = auto()
    TALK_ROUNDS = auto()
    DEAL = auto()

    NOT_ASKED = auto()
    NOT_AN_OPTION = auto()
    TEXT_TOO_LONG = auto()
    REMARK_TOO_LONG = auto()
    BAD_STANCE = auto()

    LIVING_TARGET = auto()
    SEAT_COUNT = auto()
    NOT_YOURSELF = auto()
    NO_SELF_VOTE = auto()
    NOT_A_CANDIDATE = auto()
    NOT_TIED = auto()
    GUARD_REPEAT = auto()
    CHARM_REPEAT = auto()
    ALREADY_SEEN = auto()
    MUST_CHOOSE = auto()
    NOT_PREY = auto()
    PARDONED = auto()
    POWER_USED = auto()
    ANTIDOTE_USED = auto()
    POISON_USED = auto()
    NO_VICTIM = auto()
    NO_SELF_SAVE = auto()
    SELF_DESTRUCT = auto()
    DUEL = auto()


class RuleError(ToldError, ValueError):
    """A board or an answer that the rules do not allow. Nothing has changed."""

    def __init__(self, rule: Rule, sentence: str = "", /, **values: object) -> None:
        """`sentence` names a text that tells the cause more exactly than the rule's own."""
        super().__init__(f"game.rule.{sentence or rule}", **values)
        self.args = (rule,)  # Unpickling calls the class with these.
        self.rule = rule


def wrong_type(what: str, wanted: str, given: object, rule: Rule = Rule.WRONG_TYPE) -> RuleError:
    kind = type(given)
    package = kind.__module__.partition(".")[0]
    name = kind.__name__ if package in ("builtins", "moonhollow") else f"{package}.{kind.__name__}"
    return RuleError(rule, Rule.WRONG_TYPE, what=what, wanted=wanted, given=name)
