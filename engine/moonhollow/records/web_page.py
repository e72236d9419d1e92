"""A match as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from moonhollow.records.entries import MatchRecord
from moonhollow.records.stored_events import events_seen
from moonhollow.rules import events as ev
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.talk.addressing import SECONDARY
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import printable


def as_web_page(
    record: MatchRecord, viewpoint: Viewpoint, words: Words, portraits: Mapping[Seat, bytes]
) -> str:
    """The portraits are PNG files."""
    narrator = Narrator(words, record.header.names)
    events = events_seen(record, viewpoint)
    pages = Environment(
        loader=PackageLoader("moonhollow.records", ""), autoescape=True, undefined=StrictUndefined
    )
    page = pages.get_template("web_page.html").render(
        words=words,
        narrator=narrator,
        secondary=SECONDARY,
        portraits={seat: b64encode(png).decode() for seat, png in portraits.items()},
        roles=Knowledge.of(events).roles,
        passages=[(_kind_of(e), isinstance(e, ev.Private), e) for e in events if narrator.tell(e)],
    )
    return printable(page)


def _kind_of(event: ev.Event) -> str:
    if isinstance(event, ev.NightFell | ev.DayBroke):
        return "heading"
    return "speech" if isinstance(event, ev.Spoke | ev.WolfSpoke) else "news"
