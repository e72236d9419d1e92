"""Each role's lessons as an Agent Skills folder, for any agent that reads `SKILL.md`."""

import re
from pathlib import Path

import yaml

from moonhollow.files import write_atomically
from moonhollow.learning.reports.wording import tell_standing
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import Lesson, ranked
from moonhollow.records.seal import sealed
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words

SKILL_SEAL = "skill"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|!&~$]")


def skill_files(folder: Path) -> dict[Role, Path]:
    return {role: folder / f"moonhollow-{role}" / "SKILL.md" for role in Role}


def export_agent_skills(store: Store, folder: Path, words: Words) -> list[Path]:
    """A folder for every role, so that an export over an older one leaves nothing stale."""
    generation, files = store.current().number, skill_files(folder)
    for role, path in files.items():
        lessons = [lesson for lesson in ranked(store.lessons(role)) if lesson.is_active]
        text = _skill(path.parent.name, role, lessons, generation, words)
        write_atomically(path, sealed(text, SKILL_SEAL))
    return list(files.values())


def _skill(name: str, role: Role, lessons: list[Lesson], generation: int, words: Words) -> str:
    role_name = words(f"roles.{role}.name")
    front = {
        "name": name,
        "description": words("learning.skill.description", role=role_name),
        "metadata": {"generation": str(generation), "language": str(words.language)},
    }
    items = [
        f"{place}. {_as_text(lesson.text_in(words.language))} ({tell_standing(lesson, words)})"
        for place, lesson in enumerate(lessons, 1)
    ]
    parts = (
        f"---\n{yaml.safe_dump(front, allow_unicode=True, sort_keys=False)}---",
        f"# {words('learning.skill.title', role=role_name)}",
        words("learning.skill.lead" if items else "learning.skill.empty"),
        "\n".join(items),
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def _as_text(lesson: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(lesson.split()))
