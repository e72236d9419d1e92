"""A party: who has come, what the host has chosen, and one match after another."""

import asyncio
import logging
import secrets
import unicodedata
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from moonhollow.learning.store import Store
from moonhollow.match.names import check_person_name, same_to_the_ear
from moonhollow.party.afterwards import add_to_library, forget_guest, note_guests
from moonhollow.party.dealing import deal, obstacle
from moonhollow.party.match import PartyMatch
from moonhollow.party.presence import Presence
from moonhollow.party.saved import (
    Member,
    Options,
    SavedParty,
    hashed,
    new_secret,
    read_party,
    set_aside,
    write_party,
)
from moonhollow.records.board_files import SavedBoards
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import locked
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import MAX_NAME
from moonhollow.rules.boards import BOARDS, Board
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow.text.typed import one_line

GRACE_SECONDS = 45.0
"""Before someone who is gone stops running the lobby and, unless all sit in one room, has a bot
mind their seat. In a room, phones lie asleep while their people talk."""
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
        self.presence = Presence()
        self._gone: set[str] = set()
        self._minded: set[str] = set()
        """These two are members' ids as the table is told them, which waits for the day."""
        self._is_waiting_for_someone = False
        self._path = data_folder / "party" / "party.json"
        self._match_path = self._path.with_name("match.jsonl")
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
        there = (member for member in self.members if member.id not in self._gone)
        return None if self.has_window else next(there, None)

    @property
    def minded_seats(self) -> list[Seat]:
        """As the table is told of them."""
        here = {member.id for member in self.members} - self._minded
        seated = self.match.deal.members if self.match else {}
        return sorted(seat for seat, id in seated.items() if id not in here)

    @property
    def is_paused(self) -> bool:
        return self.match is not None and self.match.session.clock.paused

    @property
    def handovers(self) -> list[tuple[Member, Member]]:
        """Each member whose seat a bot minds, with each who has come since the deal."""
        seated = self.saved.deal.members.values() if self.saved.deal else ()
        minded = [each for each in self.members if each.id in self._minded and each.id in seated]
        return [(old, new) for old in minded for new in self.members if new.id not in seated]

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
                is_empty = not any(self.presence.is_connected(m.key_hash) for m in self.members)
                self._is_waiting_for_someone = is_empty and bool(self.members)
                self.carry_on()
            while True:
                self._follow_presence()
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
        key_hash = hashed(key)
        return next((each for each in self.members if each.key_hash == key_hash), None)

    def join(self, key: str, name: str, face: str, *, is_remembered: bool) -> None:
        """Or, for one who has joined, change these. They count from the next deal."""
        name, earlier = one_line(name), self.member_with(key)
        others = [each for each in self.members if each is not earlier]
        is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in name)
        if not is_visible or len(name) > MAX_NAME:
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
            forget_guest(self._store, earlier.name)

    def leave(self, id: str) -> None:
        """A seat in a match stays theirs, and a bot minds it until they connect again."""
        if self.saved.deal and id in self.saved.deal.members.values():
            self.save(left=sorted({*self.saved.left, id}))
        else:
            self.save(members=[each for each in self.members if each.id != id])
        self._follow_presence()

    def hand_over(self, seated: str, newcomer: str) -> None:
        """For someone whose browser has lost its key, and who has had to join afresh."""
        for old, new in self.handovers:
            if (old.id, new.id) == (seated, newcomer):
                moved = old.model_copy(update={"key_hash": new.key_hash, "is_remembered": False})
                members = [moved if m is old else m for m in self.members if m is not new]
                self.save(members=members, left=[id for id in self.saved.left if id != seated])
        self._follow_presence()

    def remove(self, id: str) -> None:
        keys = [each.key_hash for each in self.members if each.id == id]
        removed = [*self.saved.removed, *keys][-_MOST_REMOVED:]
        self.save(members=[each for each in self.members if each.id != id], removed=removed)
        self._follow_presence()

    def mark_user(self, id: str | None) -> None:
        self.save(members=[m.model_copy(update={"is_user": m.id == id}) for m in self.members])

    def renew_invitation(self) -> None:
        """Members keep their places. Anyone else needs the new link, and may use it."""
        self.save(invitation=new_secret(), removed=[])

    def note_connection(self, key: str, *, is_open: bool) -> None:
        self.presence.note(hashed(key), is_open=is_open)
        if is_open and (member := self.member_with(key)):
            with suppress(OSError):
                self.save(left=[id for id in self.saved.left if id != member.id])
            if self._is_waiting_for_someone:
                self._is_waiting_for_someone = False
                self._run_or_pause()
        self._follow_presence()
        self.changed()

    def _follow_presence(self) -> None:
        match, left = self.match, {*self.saved.left}
        seconds = {each.id: self.presence.seconds_gone(each.key_hash) for each in self.members}
        gone = left | {id for id, length in seconds.items() if length > GRACE_SECONDS}
        is_halted = self.trouble or not match or match.session.clock.paused
        minded = left if self.options.is_aloud else gone
        minded = left | (minded & self._minded) if is_halted else minded
        if match:
            seated = match.deal.members.items()
            here = {each.id for each in self.members if self.presence.is_connected(each.key_hash)}
            match.session.offline = {seat for seat, id in seated if id not in here}
            match.session.mind({seat for seat, id in seated if id in minded or id not in seconds})
        # A phone that wakes in the night would tell whose call it is.
        is_secret = match and match.is_night and not (is_halted or match.is_over)
        if (gone, minded) != (self._gone, self._minded) and not is_secret:
            self._gone, self._minded = gone, minded
            self.changed()
        if match and match.again and all(id in match.again | gone for id in seconds):
            match.again.clear()
            with suppress(InputError, OSError):  # The host is told why, on pressing it.
                self.start()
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
        if self.match and self.match.is_over:
            self.match.again.add(member.id)
            self._follow_presence()
            self.changed()

    def pause(self, *, is_paused: bool) -> None:
        """Time for which the match stands still counts towards nobody's absence."""
        if self.is_in_play and is_paused != self.is_paused:
            self.save(is_paused=is_paused)
            self._is_waiting_for_someone = False
            self._run_or_pause()

    def _run_or_pause(self) -> None:
        if match := self.match:
            if self.saved.is_paused or self._is_waiting_for_someone:
                match.session.clock.pause()
            elif match.session.clock.paused:
                self.presence.count_afresh()
                match.session.clock.resume()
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
                self.save(deal=None, left=[], is_paused=False)
            else:
                self.trouble = InputError("party.error.disk")  # Unless the next line works.
                self._shelve(record)
        self.match = self.trouble = None
        self._is_waiting_for_someone = False
        self.changed()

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
        self._playing = asyncio.create_task(play())
        self._run_or_pause()
        self._follow_presence()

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
        note_guests(self._store, record, name, match.deal, self.members)
        self.on_finished(record, name)

    def _shelve(self, record: MatchRecord) -> str:
        name = add_to_library(self.data_folder, record)
        last = name if record.result else self.saved.last_match
        members = [each for each in self.members if each.id not in self.saved.left]
        self.save(deal=None, last_match=last, members=members, left=[], is_paused=False)
        self._match_path.unlink(missing_ok=True)
        return name
