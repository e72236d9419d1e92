"""Writing a lesson, or rewording one. The sheet stays until the words are safely stored."""

from zlib import crc32

from PySide6.QtWidgets import QWidget

from moonhollow.learning.lessons.editing import add_lesson, edit_lesson
from moonhollow.learning.lessons.text_checks import tidy
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import MAX_LESSON_LENGTH, Lesson
from moonhollow.rules.boards import Role
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademySession
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, prose, row
from moonhollow_desktop.widgets.sheet import Sheet
from moonhollow_desktop.widgets.text_box import TextBox


class LessonEditor(Sheet):
    def __init__(self, session: AcademySession, role: Role, lesson: Lesson | None = None) -> None:
        words, key = session.words, f"academy.editor.{'edit' if lesson else 'add'}"
        title = words(f"{key}.title", role=words(f"roles.{role}.name"))
        name = crc32(lesson.id.encode()) if lesson else "new"  # An id may be no name for a file.
        kept = Draft(session.context, f"lesson-{role}-{name}", str)
        stored = lesson.text_in(words.language) if lesson else ""
        box = TextBox(title, words("academy.editor.example"))
        box.setPlainText(kept.read() or stored)
        box.setFixedHeight(150)
        box.moveCursor(box.textCursor().MoveOperation.End)
        problem, length = prose("", theme.RED, 13), Label("", theme.MUTED, theme.body_font(12))
        save = Button(words("app.save"), kind="primary")
        body = column(hint(words(f"{key}.hint")), box, row(problem, length, grow=[1]))
        # Cancel puts a stored lesson's words back. A new lesson's are kept for next time.
        cancel = Button(words("app.cancel"), (lambda: kept.keep(None)) if lesson else None)
        super().__init__(session.screen, title, body, [cancel, save], 620)
        self._kept = kept
        self._session, self._role, self._lesson = session, role, lesson
        self.box, self.problem, self._length = box, problem, length
        save.clicked.disconnect(self.dismiss)
        save.clicked.connect(lambda: session.context.spawn(self._save(), owner=self))
        box.textChanged.connect(self._count)
        box.textChanged.connect(lambda: kept.keep(box.toPlainText() or None))
        self._count()

    def open(self, focus: QWidget | None = None) -> None:
        super().open(focus or self.box)

    def mousePressEvent(self, event: object) -> None:
        """A stray click must not throw the words away."""

    def _count(self) -> None:
        length = len(tidy(self.box.toPlainText()))
        self._length.setText(f"{length} / {MAX_LESSON_LENGTH}")
        self._length.set_colour(theme.RED if length > MAX_LESSON_LENGTH else theme.MUTED)
        self.problem.clear()

    async def _save(self) -> None:
        session, role, lesson, text = (
            self._session,
            self._role,
            self._lesson,
            self.box.toPlainText(),
        )

        def write(store: Store) -> Lesson:
            if lesson:
                return edit_lesson(store, role, lesson.id, text, session.words.language)
            return add_lesson(store, role, text, session.words.language)

        try:
            await session.learning.with_store(write)
        except (InputError, OSError) as error:
            self.problem.setText(explain(error, session.words))
        else:
            self._kept.keep(None)
            session.refresh()
            self.dismiss()
