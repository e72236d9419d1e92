"""`python -m moonhollow`, the same as the `moonhollow` command."""

import sys
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the current folder first on the path, where a stray file would be run.
    with suppress(FileNotFoundError):
        if not sys.flags.safe_path and Path(sys.path[0]) == Path.cwd() != Path(__file__).parents[1]:
            del sys.path[0]

    from moonhollow.cli.app import main

    main()
