"""The bundle compiled from resources.qrc, and the fonts in it."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QDir, QResource
from PySide6.QtGui import QFontDatabase

BODY_FONTS = ("Nunito Sans", "Moonhollow Sans SC")
TITLE_FONTS = ("Cinzel", "Moonhollow Serif SC", "Moonhollow Sans SC")

_BUNDLE = Path(__file__).with_name("resources.rcc")


@cache
def load_resources() -> None:
    """Registers the bundle and its fonts, once. The application must already exist."""
    if not QResource.registerResource(str(_BUNDLE)):
        raise FileNotFoundError(
            f"{_BUNDLE} is missing or damaged; reinstall Moonhollow to build it"
        )
    for font in QDir(":/fonts").entryInfoList():
        # Given a path, Qt would keep another copy of the file each time that it opens the face.
        QFontDatabase.addApplicationFontFromData(QResource(font.filePath()).uncompressedData())


def read_resource(name: str) -> str:
    """A file in the bundle, such as "icons/moon.svg"."""
    load_resources()
    resource = QResource(f":/{name}")
    if not resource.isValid():
        raise KeyError(name)
    return bytes(resource.uncompressedData().data()).decode()
