"""How to get a Zhipu key, and a place to paste it."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from moonhollow.background import in_background
from moonhollow.characters.zhipu import zhipu_profile
from moonhollow.providers.keys import keys_path, save_key
from moonhollow_desktop import theme
from moonhollow_desktop.gallery.page import Page
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, named
from moonhollow_desktop.widgets.link import Link
from moonhollow_desktop.widgets.sheet import Sheet

SITE = "https://open.bigmodel.cn"


def ask_for_key(page: Page) -> None:
    words, settings = page.words, page.company.context.settings
    field = named(QLineEdit(), words("gallery.key.field"))
    field.setPlaceholderText(words("gallery.key.field"))
    field.setEchoMode(QLineEdit.EchoMode.Password)

    async def keep(pasted: str) -> None:
        place = await in_background(lambda: save_key(zhipu_profile(settings).url, pasted))
        page.tell(words(f"gallery.key.saved_in_{place}", path=keys_path()))

    save = Button(words("app.save"), lambda: page.run(keep(field.text())), "primary")
    save.setEnabled(False)
    field.textChanged.connect(lambda text: save.setEnabled(bool(text.strip())))
    field.returnPressed.connect(save.click)
    body = column(
        Label(words("gallery.key.how"), wrap=True),
        Link(SITE, lambda: QDesktopServices.openUrl(QUrl(SITE)), theme.BLUE, 14),
        field,
        hint(words("gallery.key.note")),
        spacing=10,
    )
    buttons = [Button(words("app.close")), save]
    Sheet(page.whole_screen, words("gallery.key.title"), body, buttons, 520).open(field)
