"""What a first match would otherwise stop the window for. It blocks, so run it in a thread."""

from importlib import import_module

from threadpoolctl import threadpool_limits

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.spec import RANDOM
from moonhollow.records.match_file import as_file
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.talk.hearing import hear
from moonhollow.text.catalogue import Language
from moonhollow_desktop.context import words_in


def warm_up() -> None:
    # The matrices are small, and idle BLAS threads spin on the core that the window needs.
    threadpool_limits(1)
    import_module("moonhollow.providers.http_service")
    words_in(Language.EN).load_all()
    # Hearing's words and weights, and the shape of each kind of entry, are loaded on first use.
    hear("I doubt 2", 1, DEFAULT_BOARD)
    plan = MatchPlan(seed=0, players=dict.fromkeys(DEFAULT_BOARD.seats, RANDOM), watch="public")
    as_file(play_match(plan.header()))
