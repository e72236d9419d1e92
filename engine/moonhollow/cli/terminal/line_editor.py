"""Reading a line: with an editor at a terminal, and plainly from a pipe."""

import asyncio
import sys

PROMPT = "> "
_A_DAY = 24 * 3600


class LineEditor:
    """Its methods raise `EOFError` at the end of the input."""

    def __init__(self) -> None:
        self.can_edit = sys.stdin.isatty() and sys.stdout.isatty()

    def read(self, draft: str = "") -> str:
        """A paste of several lines comes whole. A line that can be edited starts as the draft."""
        if not self.can_edit:
            return _tidy(input(PROMPT))
        from prompt_toolkit import prompt  # Slow to import, and a pipe has no use for it.

        return _tidy(prompt(PROMPT, default=draft and f"{draft} "))

    def read_if_begun(self, hint: str, seconds: float) -> str:
        """Empty unless typing begins in time, and always from a pipe. It leaves nothing behind."""
        if not self.can_edit:
            return ""
        from prompt_toolkit import PromptSession

        session = PromptSession[str](PROMPT, placeholder=[("italic", hint)], erase_when_done=True)

        async def give_up() -> None:
            await asyncio.sleep(min(seconds, _A_DAY))
            if not session.app.is_done:
                session.app.exit(result="")

        def start_timer() -> None:
            timer = session.app.create_background_task(give_up())

            def stop(_: object) -> None:
                timer.cancel()

            session.default_buffer.on_text_changed += stop

        return _tidy(session.prompt(pre_run=start_timer))


def _tidy(typed: str) -> str:
    return typed.strip().lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
