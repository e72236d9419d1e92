"""Gets the machine ready for what was asked, then hands over to it.

The launcher runs before the game's texts can be read, so it says everything in both languages.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import launch_system as system
from launch_environment import Environment

ROOT = Path(__file__).resolve().parents[1]


def main(arguments: list[str]) -> int:
    environment = Environment(ROOT)
    testing = arguments[:1] == ["test"]
    libraries = system.OFFSCREEN if testing else system.CORE if arguments else system.WINDOW
    try:
        # Libraries come first: installing the project runs Qt's resource compiler.
        system.provide(libraries, venv=not environment.python.exists())
        environment.prepare(dev=testing)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up stopped at this step / 安装停在了这一步: {shlex.join(error.cmd)}")
    except (OSError, system.MissingPackagesError) as error:
        sys.exit(f"Moonhollow cannot be set up / 无法安装: {error}")
    except KeyboardInterrupt:
        sys.exit("\nInterrupted; run the same command to carry on / 已中断，重新运行即可继续")

    if testing:
        os.chdir(ROOT)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        in_parallel = ["-n", "2", "--dist", "worksteal"]
        return hand_over([str(environment.python), "-m", "pytest", *in_parallel, *arguments[1:]])
    # -P keeps files in the user's current folder from shadowing modules.
    return hand_over([str(environment.python), "-P", "-m", "moonhollow", *arguments])


def hand_over(command: list[str]) -> int:
    """Becomes the command where the system can, so that signals reach it directly."""
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.run(command).returncode
