"""`moonhollow import`: bring table records into the library."""

from pathlib import Path
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import CHECK_FAILED, mistakes_reported, say, say_json, warn
from moonhollow.records.importing import Imported, Refused, import_file
from moonhollow.records.library import Library
from moonhollow.records.settings import load_settings
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import explain
from moonhollow.text.typed import one_line


def import_records(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Table records, as JSON.")],
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Play recorded games through the rules, into the replay library."""
    with mistakes_reported(language) as words:
        library = Library(load_settings().data_path)
        count = total = 0
        for result in import_file(file, library):
            count, total = count + isinstance(result, Imported), total + 1
            if as_json:
                say_json(_as_json(result, words))
            else:
                say(one_line(_as_text(result, words)))
        warn(words("cli.import_total", count=count, total=total, folder=library.folder))
    if count < total:
        raise typer.Exit(CHECK_FAILED)


def _as_json(result: Imported | Refused, words: Words) -> dict[str, object]:
    if isinstance(result, Imported):
        return {"id": result.id, "ok": True, "winner": result.winner, "file": result.path.name}
    error = explain(result.error, words)
    return {"id": result.id, "ok": False, "error": error, "line": result.line}


def _as_text(result: Imported | Refused, words: Words) -> str:
    if isinstance(result, Imported):
        return words("cli.imported", id=result.id, winner=words(f"game.winner.{result.winner}"))
    name = result.id or words("cli.line", line=result.line)
    return words("cli.refused", id=name, error=explain(result.error, words))
