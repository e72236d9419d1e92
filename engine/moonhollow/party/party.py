"""A party: who has come, what the host has chosen, and one match after another."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path

from moonhollow import background
from moonhollow.learning.guests import GuestBook
from moonhollow.learning.store import Store
from moonhollow.match.names import check_person_name, same_to_the_ear
from moonhollow.party.dealing import deal, obstacle
from moonhollow.party.match import PartyMatch
from moonhollow.party.saved import (
    Member,
    Options,
    SavedParty,
    Way,
    hashed,
    new_secret,
    read_party,
    set_aside,
    write_party,
)
from moonhollow.records.board_files import SavedBoards
from moonhollow.records.entries import GaveUp, Header, MatchRecord
from moonhollow.records.library import Library, locked
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import MAX_NAME
from moonhollow.rules.boards import BOARDS, Board
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow.text.typed import one_line

GRACE_SECONDS = {Way.TYPED: 45, Way.ROOM: 600, Way.MODERATOR: 600}
"""Before a bot minds an empty seat. In one room, phones lie asleep while people talk."""
_MOST_REMOVED = 200

logger = logging.getLogger(__name__)


class Party:
    """A data folder has one at a time. Whatever changes is on disk before anyone is told."""

    def __init__(self, data_folder: Path, options: Options, most_people: int = MAX_SEATS) -> None:
        """It carries on the party that was left in the folder, if there is one."""
        self.data_folder, self.most_people = data_folder, most_people
        self.listeners: set[Callable[[], None]] = set()
        """Called after anything has changed, for anyone."""
        self.on_finished: Callable[[MatchRecord, str], None] = lambda record, name: None
        self.has_window = False
        """If so it runs the lobby, and no guest does."""
        self.link = ""
        """The address of the page, without the invitation."""
        self.match: PartyMatch | None = None
        self.trouble: InputError | OSError | None = None
        """What has stopped the match."""
        self.away: set[str] = set()
        """The members whose seats a bot minds. It is left as it is at night."""
        self._path = data_folder / "party" / "party.json"
        self._match_path = self._path.with_name("match.jsonl")
        self._connections: Counter[str] = Counter()
        self._gone_since: dict[str, float] = {}
        self._playing: asyncio.Task[None] | None = None
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as opening:
            try:
                opening.enter_context(locked(self._path))
            except InputError:
                raise InputError("party.error.hosting_already") from None
            self.saved = read_party(self._path) or SavedParty(options=options)
            self._lock = opening.pop_all()
        own = (*SavedBoards(data_folder).all()[0], self.options.board)
        self.boards: dict[str, Board] = {**BOARDS, **{board.name: board for board in own}}

    @property
    def options(self) -> Options:
        return self.saved.options

    @property
    def members(self) -> list[Member]:
        return self.saved.members

    @property
    def invitation(self) -> str:
        """The token is in the fragment, which a browser sends to no proxy and no log."""
        return f"{self.link}#{self.saved.invitation}"

    @property
    def is_in_play(self) -> bool:
        return self.saved.deal is not None

    @property
    def leader(self) -> Member | None:
        """The first to have come, of those who are still there."""
        there = (member for member in self.members if member.id not in self.away)
        return None if self.has_window else next(there, None)

    @property
    def minded_seats(self) -> list[Seat]:
        """As the table is told of them."""
        here = {member.id for member in self.members} - self.away
        seated = self.match.deal.members if self.match else {}
        return sorted(seat for seat, id in seated.items() if id not in here)

    @property
    def obstacle(self) -> InputError | None:
        return obstacle(self.options, len(self.members), len(self.saved.agent_tokens))

    def changed(self) -> None:
        for listener in list(self.listeners):
            listener()

    def save(self, **changes: object) -> None:
        """A disk that fails changes nothing."""
        saved = self.saved.model_copy(update=changes)
        if saved != self.saved or not self._path.exists():
            write_party(self._path, saved)
        self.saved = saved
        self.changed()

    async def run(self) -> None:
        """Until it is cancelled. Only a party with a match in play is then kept."""
        try:
            if self.is_in_play:
                self.carry_on()
            while True:
                self._mind_empty_seats()
                await asyncio.sleep(1)
        finally:
            if playing := self._stop_match():
                await asyncio.wait([playing])

    def close(self) -> None:
        if not self.is_in_play:
            self._path.unlink(missing_ok=True)
        self._lock.close()

    # Who is here.

    def member_with(self, key: str) -> Member | None:
        return next((each for each in self.members if each.key_hash == hashed(key)), None)

    def join(self, key: str, name: str, face: str, *, is_remembered: bool) -> None:
        """Or, for one who has joined, change these. They count from the next deal."""
        name, earlier = one_line(name), self.member_with(key)
        others = [each for each in self.members if each is not earlier]
        if not 0 < len(name) <= MAX_NAME:
            raise InputError("party.error.name_length", most=MAX_NAME)
        check_person_name(name)
        if any(same_to_the_ear(name, each.name) for each in others):
            raise InputError("party.error.name_taken", name=name)
        if len(others) >= self.most_people:
            raise InputError("party.error.full")
        told = {"name": name, "face": face, "is_remembered": is_remembered}
        if earlier:
            edited = earlier.model_copy(update=told)
            self.save(members=[edited if each is earlier else each for each in self.members])
        else:
            new = Member.model_validate(
                {"id": secrets.token_hex(4), "key_hash": hashed(key)} | told
            )
            self.save(members=[*others, new])
        if earlier and earlier.is_remembered and not is_remembered:
            background.start(partial(GuestBook(self._store).forget, [earlier.name]), "guests")

    def leave(self, member: Member) -> None:
        """A seat in a match stays theirs, to come back to."""
        if self.is_in_play and self.match and member.id in self.match.viewers:
            self._gone_since[member.key_hash] = -inf
            self._mind_empty_seats()
        else:
            self.save(members=[each for each in self.members if each.id != member.id])

    def remove(self, id: str) -> None:
        keys = [each.key_hash for each in self.members if each.id == id]
        removed = [*self.saved.removed, *keys][-_MOST_REMOVED:]
        self.save(members=[each for each in self.members if each.id != id], removed=removed)
        self._mind_empty_seats()

    def mark_user(self, id: str | None) -> None:
        self.save(members=[m.model_copy(update={"is_user": m.id == id}) for m in self.members])

    def renew_invitation(self) -> None:
        """Members keep their places. Anyone else needs the new link."""
        self.save(invitation=new_secret())

    def note_connection(self, key: str, *, is_open: bool) -> None:
        key_hash = hashed(key)
        self._connections[key_hash] += 1 if is_open else -1
        self._connections = +self._connections
        if is_open:
            self._gone_since.pop(key_hash, None)
        self._mind_empty_seats()
        self.changed()

    def is_connected(self, member: Member) -> bool:
        return member.key_hash in self._connections

    def _mind_empty_seats(self) -> None:
        now, grace = time.monotonic(), GRACE_SECONDS[self.options.way]
        for member in self.members:
            if not self.is_connected(member):
                self._gone_since.setdefault(member.key_hash, now)
        since = {member.id: self._gone_since.get(member.key_hash, inf) for member in self.members}
        away = {id for id, gone in since.items() if now - gone > grace}
        if match := self.match:
            seated = match.deal.members.items()
            match.session.absent = {s for s, id in seated if since.get(id, -inf) < inf}
            match.session.mind({s for s, id in seated if id in away or id not in since})
        # In one room, a phone that wakes in the night would tell whose call it is.
        if away != self.away and not (self.is_in_play and match and match.is_night):
            self.away = away
            self.changed()

    # The matches.

    def choose(self, **changes: object) -> None:
        """Between matches."""
        if self.is_in_play:
            raise InputError("party.error.in_play")
        options = Options.model_validate(dict(self.options) | changes)
        self.boards[options.board.name] = options.board
        self.save(options=options)

    def start(self) -> None:
        """A second press does nothing."""
        if not self.is_in_play:
            header, seats = deal(
                self.options, self.members, len(self.saved.agent_tokens), self._store
            )
            self._stop_match()
            match = PartyMatch(self._match_path, header, seats, self.options, self.changed)
            with ExitStack() as undo:
                undo.callback(match.journal.close)
                self.save(deal=seats, deals=self.saved.deals + 1)
                undo.pop_all()
            self._play(match)

    def carry_on(self) -> None:
        """From the match's file, after a kill or a failing disk."""
        assert self.saved.deal
        self._stop_match()
        try:
            self._play(
                PartyMatch(self._match_path, None, self.saved.deal, self.options, self.changed)
            )
        except (InputError, OSError) as error:
            self._tell_trouble(error)

    def ask_for_another(self, member: Member) -> None:
        """It is dealt once everyone who is there has asked."""
        if (match := self.match) and match.is_over:
            match.again.add(member.id)
            self.changed()
            if all(each.id in match.again | self.away for each in self.members):
                self.start()

    def pause(self, *, is_paused: bool) -> None:
        if self.match and self.is_in_play:
            clock = self.match.session.clock
            clock.pause() if is_paused else clock.resume()
            self.changed()

    def to_lobby(self) -> None:
        """A match that is in play goes to the library unfinished."""
        if self.is_in_play:
            self._stop_match()
            try:
                record = read_match(self._match_path)
            except (InputError, FileNotFoundError):
                with suppress(FileNotFoundError):
                    set_aside(self._match_path)
                self.save(deal=None)
            else:
                self._shelve(replace(record, entries=(*record.entries, GaveUp())))
        self.match = self.trouble = None
        self.changed()

    def last_record(self) -> MatchRecord:
        """It blocks while the file is read."""
        if self.saved.last_match:
            with suppress(InputError, OSError):
                folder = Library(self.data_folder).folder
                return read_match(folder / f"{self.saved.last_match}.jsonl")
        raise InputError("party.error.no_story")

    @property
    def _store(self) -> Store:
        return Store(self.data_folder)

    def _play(self, match: PartyMatch) -> None:
        async def play() -> None:
            try:
                await match.session.run()
                match.journal.close()
                self._finish(match)
            except (InputError, OSError) as error:
                self._tell_trouble(error)
            except Exception:
                logger.exception("The match has stopped")
                self._tell_trouble(InputError("party.error.fault"))

        self.match, self.trouble = match, None
        self._mind_empty_seats()
        self._playing = asyncio.create_task(play())
        self.changed()

    def _tell_trouble(self, error: InputError | OSError) -> None:
        logger.warning(explain(error, Words()))
        self.trouble = error
        self.changed()

    def _stop_match(self) -> asyncio.Task[None] | None:
        playing, self._playing = self._playing, None
        if playing:
            playing.cancel()
        if self.match:
            self.match.journal.close()
        return playing

    def _finish(self, match: PartyMatch) -> None:
        record = match.journal.recorder.record
        name = self._shelve(record)
        match.is_over = True
        self.changed()
        if seats := self._remembered(record.header, match.deal.members):
            background.start(partial(GuestBook(self._store).learn, record, name, seats), "guests")
        self.on_finished(record, name)

    def _remembered(self, header: Header, seated: dict[Seat, str]) -> list[Seat]:
        agreed = {(m.id, m.name) for m in self.members if m.is_remembered and not m.is_user}
        return [seat for seat, id in seated.items() if (id, header.names[seat]) in agreed]

    def _shelve(self, record: MatchRecord) -> str:
        """A kill part-way does no harm, since the library keeps one copy."""
        name = Library(self.data_folder).add(record, f"{record.header.started:%Y%m%d-%H%M%S}").stem
        self.save(deal=None, last_match=name if record.result else self.saved.last_match)
        self._match_path.unlink(missing_ok=True)
        return name
