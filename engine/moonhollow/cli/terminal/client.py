"""The terminal as a feed's client. The match has a thread of its own, so models never stall."""

from queue import SimpleQueue

from anyio.from_thread import start_blocking_portal

from moonhollow.cli.output import say
from moonhollow.cli.terminal.prompt import Prompt
from moonhollow.match.feed import Asked, Closed, FeedItem, Happened, Joined
from moonhollow.match.session import MatchSession
from moonhollow.players.player import Turn
from moonhollow.records.recorder import Recorder
from moonhollow.records.transcript import plain_text
from moonhollow.rules.answers import Answer
from moonhollow.rules.events import Event
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View


def play_in_terminal(recorder: Recorder, seat: Seat, prompt: Prompt) -> None:
    """To the end of the match, or until the prompt raises."""
    items: SimpleQueue[FeedItem] = SimpleQueue()
    session = MatchSession(recorder)
    feed = session.open_feed(seat, items.put)
    seen: list[Event] = []

    def show(*events: Event) -> None:
        seen.extend(events)
        for event in events:
            if text := plain_text(event, prompt.narrator):
                say(text)

    with start_blocking_portal() as portal:
        playing = portal.start_task_soon(session.run)
        playing.add_done_callback(lambda _: items.put(Closed()))
        while not isinstance(item := items.get(), Closed):
            match item:
                case Joined(events=events):
                    show(*events)
                case Happened(event=event):
                    show(event)
                case Asked(ask=ask):
                    view = View(seat, tuple(seen), recorder.header.is_among_bots)
                    answer = Answer(prompt.ask(Turn(ask, view)))
                    if not playing.done():  # A model may have failed meanwhile.
                        portal.call(feed.answer, ask, answer)
        playing.result()
