"""The user's settings."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum, auto
from itertools import count
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, field_validator, model_validator

from moonhollow.files import default_data_folder, move, read_text, settings_folder, write_atomically
from moonhollow.providers.profiles import OTHER_WORDS_FOR_A_CAP, Profile, same_name
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded_if_text
from moonhollow.text.user_files import UserModel, first_problem

VERSION = 1
MAX_FILE_MB = 1
MAX_NAME = 12
TEXT_PERCENTS = (90, 100, 110, 125)
CLOCK_SECONDS = range(5, 3601)

_Seconds = Annotated[int, Field(ge=CLOCK_SECONDS[0], le=CLOCK_SECONDS[-1])]
_Speed = Literal[1, 2, 4]


class Pace(StrEnum):
    MANUAL = auto()
    """Each speech waits for the reader."""
    RELAXED = auto()
    NORMAL = auto()
    BRISK = auto()


class Settings(UserModel):
    model_config = ConfigDict(extra="allow")
    mistaken_keys: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(OTHER_WORDS_FOR_A_CAP, "spending_cap"),
        **dict.fromkeys(("datadir", "datadirectory", "datapath"), "data_folder"),
        **dict.fromkeys(("lang", "locale"), "language"),
        **dict.fromkeys(("price", "prices"), "profiles[].prices"),
        **dict.fromkeys(("provider", "preset"), "profiles[].preset"),
        "model": "profiles[].model",
        "baseurl": "profiles[].base_url",
        "defaultmodel": "default_profile",
    }

    version: int = Field(default=VERSION, le=VERSION)
    language: Language | None = None
    """None follows the system."""
    name: str = Field(default="", max_length=MAX_NAME)
    pace: Pace = Pace.NORMAL
    level: Literal["novice", "club", "master"] = "club"
    """Of the bots in a new match. A `Level`, spelt out so that Home need not load the players."""
    open_floor: bool = True
    """Whether the window's matches have one, or keep to league order."""
    nudge_seconds: _Seconds = 60
    skip_seconds: _Seconds = 180
    timed_turns: bool = False
    """Whether the clock runs on the person's turns too."""
    speed: _Speed = 1
    replay_speed: _Speed = 1
    always_advise: bool = False
    """Whether the copilot's advice is shown at the table without being asked for."""
    reduce_motion: bool = False
    sounds: bool = True
    music: bool = True
    volume: int = Field(default=70, ge=0, le=100)
    """Of the sounds and the music, in percent."""
    voices: bool = False
    """Whether speeches are read aloud."""
    text_percent: int = Field(default=100, ge=TEXT_PERCENTS[0], le=TEXT_PERCENTS[-1])
    is_new_to_werewolf: bool | None = None
    """What the person said at the welcome. None if they have not been asked."""
    tips_seen: frozenset[str] = frozenset()
    data_folder: Path | None = None
    profiles: tuple[Profile, ...] = ()
    default_profile: str | None = None
    """The name of the profile that `llm` means. None is the first."""
    spending_cap: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Dollars a match."""
    second_opinion: bool = False
    model_hearing: bool = False

    _in_any_case = field_validator("language", "pace", "level", mode="before")(folded_if_text)

    @field_validator("speed", "replay_speed", mode="before")
    @classmethod
    def _also_as_text(cls, speed: object) -> object:
        return int(speed) if isinstance(speed, str) and speed.strip().isdecimal() else speed

    @field_validator("data_folder", mode="before")
    @classmethod
    def _blank_is_the_default(cls, folder: object) -> object:
        return (folder.strip() or None) if isinstance(folder, str) else folder

    @model_validator(mode="after")
    def _nudge_comes_first(self) -> Self:
        if self.nudge_seconds >= self.skip_seconds:
            raise ValueError("nudge_seconds must be less than skip_seconds")
        return self

    @model_validator(mode="after")
    def _profile_names_differ(self) -> Self:
        if any(self.profile_named(profile.name) is not profile for profile in self.profiles):
            raise ValueError("each profile needs a name of its own")
        return self

    def profile_named(self, name: str) -> Profile | None:
        return next((each for each in self.profiles if same_name(each.name, name)), None)

    @property
    def usual_profile(self) -> Profile | None:
        return self.profile_named(self.default_profile or "") or next(iter(self.profiles), None)

    @property
    def is_veteran(self) -> bool:
        """As is anyone who was playing before the welcome asked."""
        return not self.is_new_to_werewolf

    @property
    def needs_welcome(self) -> bool:
        """Not someone who has played under an earlier version, which did not ask."""
        has_played = self.name or self.tips_seen or (self.data_path / "matches").exists()
        return self.is_new_to_werewolf is None and not has_played

    @property
    def data_path(self) -> Path:
        """The same folder wherever the program is started from."""
        if not self.data_folder:
            return default_data_folder()
        return settings_folder() / Path(os.path.expandvars(self.data_folder)).expanduser()


def settings_path() -> Path:
    return settings_folder() / "settings.json"


def load_settings() -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    try:
        settings = Settings.model_validate_json(read_text(path, MAX_FILE_MB))
    except ValidationError as error:
        raise InputError("errors.settings", path=path, reason=first_problem(error)) from None
    if (name := settings.default_profile) and not settings.profile_named(name):
        known = ", ".join(profile.name for profile in settings.profiles) or "-"
        reason = InputError("errors.default_profile", name=name, known=known)
        raise InputError("errors.settings", path=path, reason=reason)
    return settings


def save_settings(settings: Settings) -> None:
    write_atomically(settings_path(), settings.model_dump_json(indent=2).encode())


def save_changes(settings: Settings, changed: Iterable[str]) -> None:
    """Save these fields over the file's, in which another running copy may have changed others."""
    if settings_path().exists():
        changes = {field: getattr(settings, field) for field in changed}
        try:
            with suppress(ValidationError):
                settings = Settings.model_validate(dict(load_settings()) | changes)
        except InputError:
            set_settings_aside()
    save_settings(settings)


def set_settings_aside() -> Path:
    """Keep an unreadable settings file, so that saving new settings does not destroy it."""
    path = settings_path()
    places = (path.with_suffix(f".unreadable{f'-{n}' if n > 1 else ''}.json") for n in count(1))
    return move(path, next(place for place in places if not place.exists()))
