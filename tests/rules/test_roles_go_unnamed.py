"""Code asks a role for its properties, so that a new role needs no change elsewhere."""

import re
from pathlib import Path

from moonhollow.rules.boards import Role

ROOT = Path(__file__).parents[2]


def test_only_the_boards_the_packs_call_the_colours_and_the_scenarios_name_a_role():
    member = re.compile(rf"\bRole\.({'|'.join(role.name for role in Role)})\b")
    sources = [*ROOT.glob("engine/**/*.py"), *ROOT.glob("desktop/**/*.py")]
    naming = {path.name for path in sources if member.search(path.read_text("utf-8"))}
    assert naming == {"boards.py", "night.py", "emblems.py", "evenings.py", "practice.py"}
