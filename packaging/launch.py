# coding: utf-8  # noqa: UP009
"""Starts Moonhollow on a machine that has only Python.

launch.py                opens the game
launch.py test [ARGS]    runs the tests, passing ARGS to pytest
launch.py ARGS           runs the `moonhollow` command
"""

import sys

# This file keeps to old syntax, so that an old Python gets as far as the message.
if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        found = " (Python " + sys.version.split()[0] + ")"
        sys.exit("Moonhollow needs Python 3.11 or later / 需要 Python 3.11 或更新的版本" + found)

    from launch_command import main

    sys.exit(main(sys.argv[1:]))
