"""What the viewer has been shown so far. The table, the copilot and the studio draw from it."""

from collections.abc import Iterable, Mapping

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import Decided, Event
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Lens, View, Viewpoint
from moonhollow.talk.claims import Claims
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words


class ShownSoFar:
    def __init__(
        self,
        board: Board,
        names: Mapping[Seat, str],
        words: Words,
        viewpoint: Viewpoint,
        log: Iterable[Event] = (),
        *,
        among_bots: bool = False,
    ) -> None:
        self._among_bots = among_bots
        self.board = board
        self.names = names
        self.words = words
        self.viewpoint = viewpoint
        self.narrator = Narrator(words, names)
        self.events: list[Event] = []
        self.knowledge = Knowledge(board)
        self.claims = Claims()
        self.motives: dict[Seat, str] = {}
        """Each seat's latest, where the viewpoint may see it."""
        self._lens = Lens(viewpoint, stays=True)
        for event in log:
            self.offer(event)

    @property
    def seat(self) -> Seat | None:
        return self.viewpoint if isinstance(self.viewpoint, int) else None

    @property
    def role(self) -> Role | None:
        return self.knowledge.roles.get(self.seat) if self.seat else None

    @property
    def is_out(self) -> bool:
        """Whether the seat's last act is done, so that it sees only what is public."""
        return self._lens.has_departed

    @property
    def view(self) -> View | None:
        """The seat's view, while it is still in the match."""
        if self.seat is None or self.is_out:
            return None
        return View(self.seat, tuple(self.events), self._among_bots)

    def offer(self, event: Event) -> bool:
        """Take in the log's next event, if it is for this viewer."""
        if not self._lens.admits(event):
            return False
        self.events.append(event)
        self.knowledge.learn(event)
        self.claims.learn(event)
        if isinstance(event, Decided):
            self.motives[event.seat] = event.motive
        return True
