"""Remakes the pictures, icons and fonts of the friends' page, from the window's own.

The server has no Qt to paint with, so the results are committed. Run it after a change to the
cast's looks, the valley or assets/icons. It needs the `dev` extra.
"""

import io
import re
from pathlib import Path

from fontTools.subset import Options, Subsetter  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from PIL import Image
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication, QPixmap

from moonhollow.party.saved import FACES
from moonhollow.players.cast import CAST
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.art.tabletop import round_table
from moonhollow_desktop.art.valley import scenery

ROOT = Path(__file__).resolve().parents[1]
ASSETS, ART = ROOT / "assets", ROOT / "engine/moonhollow/party/page/art"
FONTS = ("Cinzel-Bold", "NunitoSans-Regular", "NunitoSans-Bold")
LATIN = [*range(0x20, 0x180), *range(0x2010, 0x2040), *range(0x2190, 0x2194)]
"""Chinese is left to the phone's own fonts, since one would outweigh the whole page."""


def save(pixmap: QPixmap, name: str) -> None:
    buffer = QBuffer()
    pixmap.save(buffer, "PNG")
    Image.open(io.BytesIO(buffer.data().data())).save(ART / f"{name}.webp", quality=82, method=6)


def icon_sheet() -> str:
    def symbol(path: Path) -> str:
        body = re.sub(r"</?svg[^>]*>", "", path.read_text("utf-8")).strip()
        body = body.replace('"#000"', '"currentColor"')
        return f'<symbol id="{path.stem}" viewBox="0 0 512 512">{body}</symbol>\n'

    symbols = "".join(map(symbol, sorted((ASSETS / "icons").glob("*.svg"))))
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}</svg>\n'


def main() -> None:
    _application = QGuiApplication(["", "-platform", "offscreen"])
    ART.mkdir(parents=True, exist_ok=True)
    for key in (*CAST, *FACES):
        save(portrait(key, 176, 1), key)
    for name, night in (("day", False), ("night", True)):
        save(scenery(1600, 1000, 1, night=night), f"valley-{name}")
        save(round_table(1000, 640, 1, night=night), f"table-{name}")
    (ART / "icons.svg").write_text(icon_sheet(), "utf-8")
    for name in FONTS:
        font = TTFont(ASSETS / "fonts" / f"{name}.ttf", recalcTimestamp=False)
        subsetter = Subsetter(Options(name_IDs=["*"]))
        subsetter.populate(unicodes=LATIN)
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(ART / f"{name}.woff2")


if __name__ == "__main__":
    main()
