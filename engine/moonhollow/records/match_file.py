"""The match file: versioned JSON Lines, one entry a line, tagged by `type`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter

from moonhollow.files import append, write_atomically
from moonhollow.migration.matches import upgrade_entry
from moonhollow.migration.skills import upgrade_skills
from moonhollow.players.llm.calls import Called
from moonhollow.records import entries
from moonhollow.records.entries import Entry, Header, MatchRecord
from moonhollow.records.jsonl import numbered_lines, parse_line
from moonhollow.rules import events as ev
from moonhollow.text.errors import InputError

FORMAT = "moonhollow-match"
VERSION = 7

TAGS: Mapping[type, str] = {
    ev.MatchBegan: "match_began",
    ev.RoleDealt: "role_dealt",
    ev.PackMet: "pack_met",
    ev.Decided: "decided",
    ev.NightFell: "night_fell",
    ev.RoleCalled: "role_called",
    ev.WolfSpoke: "wolf_spoke",
    ev.PackVoted: "pack_voted",
    ev.Checked: "checked",
    ev.VictimShown: "victim_shown",
    ev.Healed: "healed",
    ev.Poisoned: "poisoned",
    ev.Protected: "protected",
    ev.Attacked: "attacked",
    ev.Examined: "examined",
    ev.Lulled: "lulled",
    ev.Charmed: "charmed",
    ev.Inspected: "inspected",
    ev.Bound: "bound",
    ev.LoversMet: "lovers_met",
    ev.DayBroke: "day_broke",
    ev.Dawn: "dawn",
    ev.RoleShown: "role_shown",
    ev.ElectionOpened: "election_opened",
    ev.CandidatesStood: "candidates_stood",
    ev.CandidatesWithdrew: "candidates_withdrew",
    ev.SteppedDown: "stepped_down",
    ev.ElectionResumed: "election_resumed",
    ev.SheriffElected: "sheriff_elected",
    ev.ElectionPutOff: "election_put_off",
    ev.BadgeLost: "badge_lost",
    ev.BadgePassed: "badge_passed",
    ev.BidsShown: "bids_shown",
    ev.FloorOpened: "floor_opened",
    ev.Spoke: "spoke",
    ev.BallotCounted: "ballot_counted",
    ev.Exiled: "exiled",
    ev.NobodyExiled: "nobody_exiled",
    ev.Shot: "shot",
    ev.SelfDestructed: "self_destructed",
    ev.Taken: "taken",
    ev.Pardoned: "pardoned",
    ev.Challenged: "challenged",
    ev.Duelled: "duelled",
    ev.Followed: "followed",
    ev.Departed: "departed",
    ev.MatchEnded: "match_ended",
    entries.Answered: "answered",
    entries.Interrupted: "interrupted",
    entries.Nudged: "nudged",
    entries.Shown: "shown",
    entries.Watching: "watching",
    entries.Marked: "marked",
    entries.Guessed: "guessed",
    entries.Advised: "advised",
    entries.GaveUp: "gave_up",
    entries.Seated: "seated",
    entries.Consulted: "consulted",
    Called: "called",
}
"""Written out, so that renaming a class cannot lock anyone out of their matches."""

_KINDS = {tag: kind for kind, tag in TAGS.items()}
_OBJECT = TypeAdapter(dict[str, Any])


class _Versioned(BaseModel):
    version: int


_VERSIONED = TypeAdapter(_Versioned)


@cache
def _shape(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def as_json(item: Header | Entry) -> dict[str, Any]:
    kind: type = type(item)
    fields = _shape(kind).dump_python(item, mode="json")
    if isinstance(item, Header):
        if item.started is None:  # Left out, so that a match's name by content stays the same.
            del fields["started"]
        return {"format": FORMAT, "version": VERSION, **fields}
    return {"type": TAGS[kind], **fields}


def as_lines(items: Iterable[Header | Entry]) -> bytes:
    lines = (json.dumps(as_json(item), ensure_ascii=False) + "\n" for item in items)
    return "".join(lines).encode()


def as_file(record: MatchRecord) -> bytes:
    return as_lines([record.header, *record.entries])


def write_match(path: Path, record: MatchRecord) -> None:
    write_atomically(path, as_file(record))


def append_entries(path: Path, added: Iterable[Entry]) -> None:
    append(path, as_lines(added))


def read_match(path: Path) -> MatchRecord:
    """Read a match, up to the cut if its last line was left half written."""
    with closing(numbered_lines(path)) as lines:
        return _parse_match(path, lines)


def read_header(path: Path) -> Header:
    with closing(numbered_lines(path)) as lines:
        return _parse_header(path, *next(lines))[0]


def _parse_match(path: Path, lines: Iterator[tuple[int, str]]) -> MatchRecord:
    header, version = _parse_header(path, *next(lines))
    read: list[Entry] = []
    for number, line in lines:
        try:
            fields = parse_line(_OBJECT, number, line)
        except InputError:
            if next(lines, None) is None:
                return MatchRecord(header, tuple(read), cut_off=True)
            raise
        kind = _KINDS.get(str(fields.get("type")))
        if kind is None:
            raise InputError("errors.unknown_entry", line=number)
        if version == 1 and (upgraded := upgrade_entry(fields, header.user_seat)) != fields:
            line = json.dumps(upgraded)
        read.append(parse_line(_shape(kind), number, line, strict=True))
    return MatchRecord(header, tuple(read))


def _parse_header(path: Path, number: int, line: str) -> tuple[Header, int]:
    try:
        fields = parse_line(_OBJECT, number, line)
    except InputError as error:
        raise InputError("errors.unreadable_match", path=path, cause=error) from None
    if fields.get("format") != FORMAT:
        raise InputError("errors.not_a_match", path=path)
    version = parse_line(_VERSIONED, number, line, strict=True).version
    if version > VERSION:
        raise InputError("errors.newer_format", path=path, version=version)
    if (upgraded := upgrade_skills(fields)) != fields:
        line = json.dumps(upgraded)
    header: Header = parse_line(_shape(Header), number, line, strict=True)
    return header, version
