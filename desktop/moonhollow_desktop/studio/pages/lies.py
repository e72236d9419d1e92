"""The Lies tab: every lie, with the truth and those who believed it."""

from collections.abc import Iterator
from functools import partial

from moonhollow.analysis.lies import Lie
from moonhollow.rules.speech import StanceKind
from moonhollow_desktop import theme
from moonhollow_desktop.studio.pages.page import TabPage, note
from moonhollow_desktop.widgets.basics import Label, Part, hint
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class LiesPage(TabPage):
    def parts(self) -> Iterator[Part]:
        lies = [lie for lie in self.analysis.lies if lie.is_new]
        yield hint(self.words("studio.lie.method" if lies else "studio.lie.none"))
        if self.analysis.record.header.source:
            yield hint(self.words("studio.lie.heard"))
        for lie in lies:
            title = f"{self.when(lie.place)} · {self.analysis.narrator.seat(lie.liar)}"
            link = Link(title, partial(self.reveal, lie.place), theme.INK, 14)
            yield note(self.beside_face(lie.liar, link, *lie_parts(self, lie)))


def lie_parts(page: TabPage, lie: Lie) -> Iterator[Part]:
    words, narrator = page.words, page.analysis.narrator
    yield FlowLayout(*(Chip(narrator.stance(stance), theme.RED) for stance in lie.stances), gap=4)
    role = page.analysis.timeline.roles[lie.liar]
    is_posing = any(stance.kind is StanceKind.CLAIM for stance in lie.stances)
    truth = words(
        "studio.lie.truth" if is_posing else "studio.lie.false_report",
        seat=narrator.seat(lie.liar),
        a_role=words(f"roles.{role}.a_name"),
    )
    yield Label(truth, font=theme.body_font(13), wrap=True)
    for believer in lie.believers:
        text = words(f"studio.lie.{believer.sign}", seat=narrator.seat(believer.seat))
        yield Link(text, partial(page.reveal, believer.place), theme.BLUE)
    if not lie.believers:
        yield Label(words("studio.lie.nobody"), theme.MUTED, theme.body_font(12), wrap=True)
