"""What the viewer has been shown so far. The table, the copilot and the studio draw from it."""

from collections.abc import Iterable, Mapping

from moonhollow.rules import events as ev
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge, Phase
from moonhollow.rules.night import PACK
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.proofs import ends_the_talk
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Lens, View, Viewpoint
from moonhollow.talk.claims import Claims
from moonhollow.talk.debate import Debate
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words


class ShownSoFar:
    def __init__(
        self,
        board: Board,
        names: Mapping[Seat, str],
        words: Words,
        viewpoint: Viewpoint,
        log: Iterable[ev.Event] = (),
        *,
        among_bots: bool = False,
    ) -> None:
        self._among_bots = among_bots
        self.board = board
        self.names = names
        self.words = words
        self.viewpoint = viewpoint
        self.narrator = Narrator(words, names)
        self.events: list[ev.Event] = []
        self.knowledge = Knowledge(board)
        self.claims = Claims()
        self.motives: dict[Seat, str] = {}
        """Each seat's latest, where the viewpoint may see it."""
        self.talk: list[ev.Spoke | ev.WolfSpoke] = []
        """Today's speeches, or tonight's."""
        self.is_floor_open = False
        """By day or among the pack. It seems so until the votes that follow are counted."""
        self._debate, self._debated = Debate(), 0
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

    @property
    def is_among_wolves(self) -> bool:
        """Whether it is the pack that would hear the seat."""
        return self.seat in self.knowledge.pack and self.knowledge.phase is Phase.NIGHT

    @property
    def exchange(self) -> Exchange:
        return Exchange.of(self.events)

    @property
    def remarks(self) -> list[ev.Spoke | ev.WolfSpoke]:
        """The talk of today's open floor, or tonight's."""
        return [spoke for spoke in self.talk if self.is_remark(spoke)]

    @property
    def debate(self) -> Debate:
        """It catches up only when wanted, since checking each citation would slow a seek."""
        for event in self.events[self._debated :]:
            self._debate.learn(event)
        self._debated = len(self.events)
        return self._debate

    def is_remark(self, event: ev.Event | None) -> bool:
        if isinstance(event, ev.WolfSpoke):
            return self.board.rules.open_floor
        return isinstance(event, ev.Spoke) and event.kind is AskKind.REMARK

    def offer(self, event: ev.Event) -> bool:
        """Take in the log's next event, if it is for this viewer."""
        if not self._lens.admits(event):
            return False
        self.events.append(event)
        self.knowledge.learn(event)
        self.claims.learn(event)
        match event:
            case ev.Decided() if event.kind not in HAND_KINDS:
                self.motives[event.seat] = event.motive
            case ev.Spoke() | ev.WolfSpoke():
                self.talk.append(event)
            case ev.NightFell() | ev.DayBroke():
                self.talk, self.is_floor_open = [], False
            case ev.FloorOpened():
                self.is_floor_open = event.kind is AskKind.REMARK
            case ev.RoleCalled():
                has_company = len(set(self.knowledge.pack) - self.knowledge.deaths.keys()) > 1
                is_packs = event.role is PACK and self.is_among_wolves and has_company
                self.is_floor_open = is_packs and self.board.rules.open_floor
            case ev.BallotCounted() | ev.PackVoted():
                self.is_floor_open = False
            case _ if ends_the_talk(event):
                self.is_floor_open = False
        return True
