"""A button that starts slow work, and cannot be pressed again until it is done."""

from collections.abc import Awaitable, Callable

from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, ButtonKind


class AsyncButton(Button):
    def __init__(
        self,
        context: Context,
        text: str,
        busy_text: str,
        work: Callable[[], Awaitable[object]],
        kind: ButtonKind = "plain",
    ) -> None:
        async def run() -> None:
            self.setEnabled(False)
            self.setText(busy_text)
            try:
                await work()
            except Exception as error:
                context.report(error)
            self.setEnabled(True)
            self.setText(text)

        super().__init__(text, lambda: context.spawn(run(), owner=self), kind)
