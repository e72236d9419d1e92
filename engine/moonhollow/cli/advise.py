"""The `advise` command: the copilot's read of positions in a file."""

from pathlib import Path
from typing import Annotated

import typer

from moonhollow.belief.contradictions import contradictions
from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, say, say_json
from moonhollow.copilot import advice as copilot
from moonhollow.copilot.advice import SeatAdvice, advice_lines
from moonhollow.records.jsonl import numbered_objects
from moonhollow.records.positions import parse_position
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import one_line


def advise(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Positions, as JSON.")],
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Give the copilot's read of positions from games between people."""
    with mistakes_reported(language) as words:
        positions = [parse_position(*each) for each in numbered_objects(file)]
        for position in positions:
            view = position.view()
            advice = copilot.advise(view, position.tells())
            if as_json:
                say_json({"id": position.id, **_as_json(advice, view, words)})
            else:
                a_role = words(f"roles.{position.role}.a_name")
                title = words("copilot.show.title", id=position.id, seat=view.seat, a_role=a_role)
                clashes = [clash.text(words) for clash in contradictions(view.events)]
                say("\n".join([one_line(title), *advice_lines(advice, words), *clashes, ""]))


def _as_json(advice: SeatAdvice, view: View, words: Words) -> dict[str, object]:
    return {
        "wolf": advice.wolf,
        "vote": advice.move and advice.move.choice,
        "claims": Claims(view.events).roles,
        "reasons": {
            seat: [{"text": r.text(words), "shift": round(r.shift, 7)} for r in reasons]
            for seat, reasons in advice.reasons.items()
        },
        "rationale": advice.move and advice.move.text(words),
        "dead": advice.dead,
        "table": advice.table,
        "teams": [{"seats": seats, "chance": chance} for seats, chance in advice.teams],
        "contradictions": [clash.text(words) for clash in contradictions(view.events)],
        "conflicts": [conflict.text(words) for conflict in advice.conflicts],
    }
