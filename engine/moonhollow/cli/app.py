"""The `moonhollow` command. It imports nothing until it knows what is wanted."""

import io
import pkgutil
import sys

INTERRUPTED = 130
"""The exit status after Ctrl+C."""

COMMANDS = {
    "simulate": "simulate:simulate",
    "play": "play:play",
    "host": "host:host",
    "replay": "replay:replay",
    "import": "import_records:import_records",
    "advise": "advise:advise",
    "hear": "hear:hear",
    "puzzle": "puzzle:puzzle",
    "arena": "runs:arena",
    "leaderboard": "runs:leaderboard",
    "calibrate": "tells:calibrate",
    "fit": "tells:fit",
    "evolve": "evolve:evolve",
    "mcp": "mcp:mcp",
    "skills": "skills:skills",
}
"""Each is `module:name` in this folder: a function, or a `Typer` of subcommands."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        if arguments := sys.argv[1:]:
            from moonhollow.cli.dispatch import dispatch

            sys.exit(dispatch(arguments, COMMANDS))
        # By name, so that the engine never imports Qt.
        pkgutil.resolve_name("moonhollow_desktop.app:main")()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
