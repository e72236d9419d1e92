"""Matches with models on disk: kept call by call, since they cost money, and read back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from moonhollow.match.seating import seating_for
from moonhollow.players.llm.calls import Called
from moonhollow.players.llm.prompt import request_for
from moonhollow.players.llm.voice import voice_request
from moonhollow.providers.chat import Request
from moonhollow.records.entries import Header, MatchRecord, Seated
from moonhollow.records.library import Journal, Library
from moonhollow.records.match_file import read_match
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import load_settings
from moonhollow.rules.events import RoleDealt
from moonhollow.rules.views import View, seen_from
from moonhollow.text.errors import InputError


def unfinished_of_models(library: Library, like: Header | None = None) -> Path | None:
    """The latest, or the latest that has this header and was played by the same models."""
    for path in library.unfinished():
        with suppress(InputError, OSError):
            record = read_match(path)
            is_paid = record.header.calls_a_service and not record.header.user_seat
            if is_paid and (like is None or _is_the_same(record, like)):
                return path
    return None


@contextmanager
def kept(library: Library, journal: Journal) -> Iterator[Recorder]:
    """Afterwards the match is with the replays if it ended, and gone if nothing was paid for."""
    recorder = journal.recorder
    with closing(journal):
        try:
            yield recorder
        finally:
            if recorder.game.result:
                library.shelve(journal)
            elif recorder.header.calls_a_service and not recorder.record.calls:
                journal.path.unlink(missing_ok=True)


def _is_the_same(record: MatchRecord, header: Header) -> bool:
    settings = load_settings()
    seated = (entry for entry in record.entries if isinstance(entry, Seated))
    return record.header == header and all(
        each.profile
        and each.profile.identity == profile_for(each.player, settings).without_secrets().identity
        for each in seated
    )


def rebuild_request(record: MatchRecord, number: int) -> tuple[Called, Request]:
    """Requests count from 1, in the order in which their replies arrived."""
    calls = record.calls
    if not 1 <= number <= len(calls):
        raise InputError("llm.no_such_call", count=len(calls), number=number)
    *before, call = calls[:number]
    seat = call.draft.ask.seat
    if call.draft.script:
        public = seen_from("public", record.events)
        return call, voice_request(seating_for(record.header, seat), public, call.draft)
    view = View(seat, seen_from(seat, record.events))
    own = [earlier for earlier in before if earlier.draft.ask.seat == seat]
    dealt = next((i for i, e in enumerate(view.events) if isinstance(e, RoleDealt)), None)
    if dealt is None or not all(dealt < c.draft.seen <= len(view.events) for c in [*own, call]):
        raise InputError("llm.call_differs", number=number)
    return call, request_for(seating_for(record.header, seat), view, own, call.draft)
