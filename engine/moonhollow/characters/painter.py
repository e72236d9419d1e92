"""Painting a character in the house style, and having a second model check the result."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeVar

import json_repair
from PIL.Image import Image
from pydantic import BaseModel
from tenacity import (
    AsyncRetrying,
    RetryError,
    Retrying,
    retry_if_exception,
    retry_if_exception_type,
    stop_after_attempt,
    stop_after_delay,
    wait_exponential,
    wait_fixed,
)

from moonhollow.background import in_background
from moonhollow.characters import pictures
from moonhollow.characters.character import MAX_PARAGRAPH
from moonhollow.characters.pictures import Crop
from moonhollow.characters.roster import GalleryChoices, PictureKind, Roster
from moonhollow.characters.zhipu import Zhipu, ZhipuError, painter_at
from moonhollow.providers.failures import REMEDIES, Remedy, Trouble
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError

T = TypeVar("T")

_SIZES = {"avatar": "1024x1024", "art": "864x1152"}
_GLM_IMAGE_SIZES = {"avatar": "1280x1280", "art": "1152x1536"}
_RETRIED = tuple(trouble for trouble, remedy in REMEDIES.items() if remedy is Remedy.RETRY)
_NOT_BEGUN = (Trouble.BUSY,)
"""After any other failure the picture may have been painted, and would be paid for twice."""


class PictureFlaw(StrEnum):
    """What the vision model found wrong with a painting."""

    FACES = auto()
    OFF_CENTRE = auto()
    TEXT = auto()
    UNCHECKED = auto()


@dataclass(frozen=True, slots=True)
class Painting:
    picture: bytes
    flaws: tuple[PictureFlaw, ...]


class _PictureCheck(BaseModel):
    faces: int
    centred: bool
    text: bool


def stops_the_batch(error: Exception) -> bool:
    """Whether the next character would only fail in the same way."""
    return not (isinstance(error, ZhipuError) and REMEDIES[error.trouble] is Remedy.LOSE_MOVE)


@dataclass(frozen=True, slots=True)
class Painter:
    """Has Zhipu paint and check a character's pictures."""

    zhipu: Zhipu
    roster: Roster
    choices: GalleryChoices
    words: Words
    pause: float = 2
    """Seconds before the first retry, if the service is busy."""

    async def paint(self, key: str, kind: PictureKind, appearance: str) -> Painting:
        """Every picture is kept for the character as it arrives. None replaces anything."""
        prompt = self.words(f"characters.prompt.{kind}", appearance=appearance)
        prompt += self.words("phrases.gap") + self.words("characters.prompt.style")
        best = await self._attempt(key, kind, prompt)
        if best.flaws not in ((), (PictureFlaw.UNCHECKED,)):
            with suppress(ZhipuError):  # A picture that fails its check is painted once more.
                again = await self._attempt(key, kind, prompt)
                best = min(again, best, key=lambda painting: len(painting.flaws))
        return best

    async def describe(self, image: Image) -> str:
        """Uploads the picture, so ask the user first."""
        question = self.words("characters.prompt.describe")
        answer = await self._with_retries(
            lambda: self.zhipu.look(self.choices.viewer, pictures.as_upload(image), question)
        )
        return " ".join(answer.split())[:MAX_PARAGRAPH]

    async def _attempt(self, key: str, kind: PictureKind, prompt: str) -> Painting:
        picture = await self._with_retries(lambda: self._fetch(key, kind, prompt), _NOT_BEGUN)
        return Painting(picture, await self._check(picture))

    def _fetch(self, key: str, kind: PictureKind, prompt: str) -> bytes:
        """One step, so that a picture already paid for is kept even if the user cancels."""
        model = painter_at(self.zhipu.profile, self.choices.painter)
        sizes = _GLM_IMAGE_SIZES if model.startswith("glm-image") else _SIZES
        image = self._download(self.zhipu.paint(model, prompt, sizes[kind]))
        is_round = kind == "avatar"
        picture = pictures.as_avatar(image, Crop()) if is_round else pictures.as_art(image)
        self.roster.keep_picture(key, kind, picture)
        return picture

    def _download(self, url: str) -> Image:
        """Asking again is free, unlike painting again."""
        retrying = Retrying(
            retry=retry_if_exception_type(InputError),
            wait=wait_fixed(self.pause / 2),
            stop=stop_after_attempt(3) | stop_after_delay(self.zhipu.seconds / 2),
        )
        try:
            return retrying(lambda: pictures.decode(self.zhipu.download(url), url))
        except RetryError:
            raise ZhipuError(Trouble.SPOILED, "characters.zhipu.bad_download") from None

    async def _check(self, picture: bytes) -> tuple[PictureFlaw, ...]:
        def ask() -> _PictureCheck:
            upload = pictures.as_upload(pictures.decode(picture, self.choices.painter))
            question = self.words("characters.prompt.check")
            answer = self.zhipu.look(self.choices.viewer, upload, question)
            return _PictureCheck.model_validate(json_repair.loads(answer))

        try:
            verdict = await self._with_retries(ask)
        except (ZhipuError, ValueError):
            return (PictureFlaw.UNCHECKED,)
        found = {
            PictureFlaw.FACES: verdict.faces != 1,
            PictureFlaw.OFF_CENTRE: not verdict.centred,
            PictureFlaw.TEXT: verdict.text,
        }
        return tuple(flaw for flaw, is_there in found.items() if is_there)

    async def _with_retries(
        self, work: Callable[[], T], retried: tuple[Trouble, ...] = _RETRIED
    ) -> T:
        async def once() -> T:
            try:
                # The SDK's timeout restarts with every byte that arrives.
                return await asyncio.wait_for(in_background(work), 2.5 * self.zhipu.seconds)
            except TimeoutError:
                raise ZhipuError(Trouble.TOO_SLOW) from None

        retrying = AsyncRetrying(
            retry=retry_if_exception(lambda e: isinstance(e, ZhipuError) and e.trouble in retried),
            wait=wait_exponential(self.pause),
            stop=stop_after_attempt(3),
            reraise=True,
        )
        return await retrying(once)
