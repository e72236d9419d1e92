"""`moonhollow replay`: show a saved match, verify or analyse it, or rebuild a model request."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.analysis import analysis_lines
from moonhollow.cli.output import CHECK_FAILED, fail, mistakes_reported, say, say_json, warn
from moonhollow.cli.output_files import check_transcript
from moonhollow.match.model_matches import rebuild_request
from moonhollow.players.llm.calls import PROMPT_VERSION
from moonhollow.players.llm.prompt import digest
from moonhollow.records.entries import MatchRecord
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.stored_events import blaming_the_file
from moonhollow.records.transcript import as_document, as_text, write_transcript
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match file.")],
    view: options.ViewOption = "god",
    verify: Annotated[
        bool, typer.Option("--verify", help="Run the answers again and compare the events.")
    ] = False,
    analyse: Annotated[
        bool, typer.Option("--analyse", help="Add the turning points and what mattered.")
    ] = False,
    prompt: Annotated[
        int | None,
        typer.Option("--prompt", metavar="N", help="Show only the Nth model request, from 1."),
    ] = None,
    language: Annotated[
        Language | None,
        typer.Option("--lang", case_sensitive=False, help="Default: the match's own."),
    ] = None,
    transcript: options.TranscriptOption = None,
    force: options.ForceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Show a saved match."""
    with mistakes_reported(language or Language.EN):
        record = read_match(file)
        words = Words(language or record.header.language)
        viewpoint = options.choose_view(view, record.header.setup.board)
        if verify:
            try:
                Recorder.restore(record)
            except InputError as difference:
                fail(difference.message(words), CHECK_FAILED)
        if transcript:
            check_transcript(transcript, force=force, source=record, inputs=[file])
            write_transcript(transcript, record, viewpoint, words)
        if prompt is not None:
            _show_request(record, prompt, words, as_json)
            return
        seat = viewpoint if isinstance(viewpoint, int) else record.header.user_seat
        analysis = list(analysis_lines(record, seat, words)) if analyse else []
        if as_json:
            asked = {"verified": verify, "analysis": analysis}
            say_json(as_document(record, viewpoint) | {k: v for k, v in asked.items() if v})
        else:
            say("\n\n".join([as_text(record, viewpoint, words), *analysis]))
            if verify:
                say(words("cli.verified", count=len(record.events)))
        if record.cut_off or not record.result:
            warn(words("errors.cut_off" if record.cut_off else "errors.unfinished"))


def _show_request(record: MatchRecord, number: int, words: Words, as_json: bool) -> None:
    with blaming_the_file(record):
        call, request = rebuild_request(record, number)
    ask, is_exact = call.draft.ask, digest(request) == call.digest
    about = {"seat": ask.seat, "kind": ask.kind, "profile": call.profile}
    if as_json:
        outcome = {"reply": call.reply.text, "flaw": call.flaw, "exact": is_exact}
        say_json({**about, **asdict(request), **outcome})
    else:
        count, room = len(record.calls), request.max_tokens
        warn(words("llm.request", number=number, count=count, room=room, **about))
        parts = [
            *((message.role, message.content) for message in request.messages),
            ("schema", json.dumps(request.schema, ensure_ascii=False)),
            (f"reply: {call.flaw}" if call.flaw else "reply", call.reply.text),
        ]
        say("\n\n".join(f"== {title} ==\n{text}" for title, text in parts))
    if not is_exact:
        versions = {"then": call.draft.version, "now": PROMPT_VERSION}
        fail(words("llm.prompt_differs", **versions), CHECK_FAILED)
