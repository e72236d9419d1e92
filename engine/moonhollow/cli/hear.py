"""The `hear` command: what the table would make of the speeches in a file."""

from pathlib import Path
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, say_json
from moonhollow.records.jsonl import numbered_objects
from moonhollow.records.speeches import parse_speech
from moonhollow.talk.hearing.acts import acts_of
from moonhollow.talk.notation import stance_code
from moonhollow.text.catalogue import Language


def hear(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Speeches, as JSON.")],
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Hear typed speeches, and print the acts in each as a line of JSON."""
    with mistakes_reported(language):
        for speech in [parse_speech(*each) for each in numbered_objects(file)]:
            heard = speech.heard()
            unsure = list(map(stance_code, heard.unsure))
            say_json({"id": speech.id, "acts": acts_of(heard.stances), "unsure": unsure})
