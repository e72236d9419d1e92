"""The sheet of a model's requests and replies for one move, attempt by attempt."""

import json

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from moonhollow.analysis.moves import PlayedMove
from moonhollow.match.model_matches import rebuild_request
from moonhollow.players.llm.calls import PROMPT_VERSION
from moonhollow.players.llm.prompt import digest
from moonhollow.records.entries import Source
from moonhollow.records.stored_events import blaming_the_file
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, column, hint, named, tabs
from moonhollow_desktop.widgets.sheet import Sheet


class CallsSheet(Sheet):
    def __init__(self, screen: QWidget, analysis: StudioAnalysis, played: PlayedMove) -> None:
        self._record = analysis.record
        self._words = words = analysis.words
        attempts = []
        for attempt, number in enumerate(played.calls, 1):
            outcome = words(f"studio.flaw.{self._record.calls[number - 1].flaw or 'none'}")
            text = words(
                "studio.calls.attempt", n=attempt, count=len(played.calls), outcome=outcome
            )
            attempts.append((number, text))
        self.attempt = DropDown(words("studio.calls.attempts"), attempts)
        self.about = hint()
        self.request, self.reply = QPlainTextEdit(readOnly=True), QPlainTextEdit(readOnly=True)
        boxes = {
            words("studio.calls.reply"): self.reply,
            words("studio.calls.request"): self.request,
        }
        for name, box in boxes.items():
            named(box, name).setFont(theme.body_font(13))
            box.setTabChangesFocus(True)
        pages = tabs(words("studio.calls.attempts"), boxes.items())
        pages.setFixedHeight(min(620, screen.height() - 320))
        body = column(self.attempt, self.about, pages)
        if played.source is not Source.PLAYER:
            body.addWidget(Label(words(f"studio.source.{played.source}"), theme.RED, wrap=True))
        title = words(
            "studio.calls.title", seat=played.seat, kind=words(f"studio.kind.{played.kind}")
        )
        super().__init__(screen, title, body, [Button(words("app.close"))], 860)
        self.attempt.currentIndexChanged.connect(self._show_attempt)
        self._show_attempt()

    def _show_attempt(self) -> None:
        words, number = self._words, self.attempt.value
        call = self._record.calls[number - 1]
        usage = call.usage
        about = [
            words(
                "studio.calls.usage", profile=call.profile, sent=usage.prompt, got=usage.completion
            )
        ]
        self.reply.setPlainText(call.reply.text)
        self.request.clear()
        try:
            with blaming_the_file(self._record):
                _, request = rebuild_request(self._record, number)
        except InputError as error:
            about.append(error.message(words))
        else:
            schema = ("schema", json.dumps(request.schema, ensure_ascii=False))
            parts = [*((message.role, message.content) for message in request.messages), schema]
            self.request.setPlainText("\n\n".join(f"== {n} ==\n{text}" for n, text in parts))
            differs = words("llm.prompt_differs", then=call.draft.version, now=PROMPT_VERSION)
            about.append(words("studio.calls.exact") if digest(request) == call.digest else differs)
        self.about.setText(words("phrases.gap").join(about))
