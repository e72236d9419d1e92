import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from moonhollow.learning.equipping import equip
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.hints import add_hints
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, MatchMoment, TrialOutcome
from moonhollow.learning.store.lessons import LessonOrigin, for_prompt
from moonhollow.learning.training import trainer
from moonhollow.learning.training.stages import training_in
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.plays import Origin, Play
from moonhollow.records.entries import Answered
from moonhollow.records.library import Library
from moonhollow.rules.boards import Board, Role, Rules
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language
from moonhollow.workers import open_pool
from moonhollow_desktop.academy import learning_controller
from moonhollow_desktop.academy.learned_panel import LearnedPanel
from moonhollow_desktop.academy.learning_controller import (
    JobPhase,
    LearningController,
    LearningJob,
    backlog,
)
from moonhollow_desktop.academy.lessons_page import LessonCard
from moonhollow_desktop.academy.screen import PAGES, AcademyScreen
from moonhollow_desktop.home.screen import HomeScreen
from moonhollow_desktop.studio.screen import StudioScreen
from tests.learning.stock import EVIDENCE, contents, lesson, policy, stock
from tests.window.dialogs import open_sheet, pick_file, reply, tap
from tests.window.hands import click, played_offline, press, random_table, until, visible_text

FIVE = Board("five", (Role.WEREWOLF, Role.SEER, *[Role.VILLAGER] * 3), Rules(sheriff=False))


@pytest.fixture(autouse=True)
def threads_for_workers(monkeypatch):
    """The real ones get little time on a busy computer."""
    monkeypatch.setattr(trainer, "is_on_battery", lambda: False)
    monkeypatch.setattr(trainer, "GAMES_A_MATCH", 4)
    for module in (trainer, learning_controller):
        monkeypatch.setattr(module, "open_pool", lambda workers, polite: open_pool(1))


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def visit(open_window):
    async def visit(page, **settings):
        window = open_window(**settings)
        await tap(window, window.context.words("home.academy"))
        await until(lambda: window.page.snapshot)
        await tap(window, window.context.words(f"academy.{page}.tab"))
        return window, window.page

    return visit


async def told(window, text):
    await until(lambda: text in visible_text(window))


async def card(window, text):
    def find():
        cards = [each for each in window.findChildren(LessonCard) if each.isVisible()]
        return next((each for each in cards if text in visible_text(each)), None)

    return await until(find)


def seers_prompt(store):
    return for_prompt(store.lessons(Role.SEER), Language.EN)


@pytest.mark.parametrize(("language", "is_stocked"), [("en", True), ("zh", True), ("zh", False)])
def test_every_page_fits_the_smallest_window_and_looking_changes_nothing(
    run, visit, store, home, language, is_stocked
):
    if is_stocked:
        stock(store)
    before = contents(store.folder)

    async def scenario():
        window, screen = await visit("strength", language=language)
        words = window.context.words
        for page in PAGES:
            await tap(window, words(f"academy.{page.name}.tab"))
            assert words(f"academy.{page.name}.title") in visible_text(window)
            assert screen.minimumSizeHint().expandedTo(window.size()) == window.size()
        press(window, Qt.Key.Key_Escape)
        assert isinstance(window.page, HomeScreen)
        assert window.notices == []

    run(scenario())
    assert contents(store.folder) == before


def test_a_released_store_is_shown_with_its_strength_marked(run, visit, home):
    shutil.copytree(Path(__file__).parents[1] / "formats/v1-trained/skills", home / "skills")

    async def scenario():
        window, _ = await visit("strength")
        assert "600 matches [earlier bot]" in visible_text(window)
        assert "an earlier bot measured: 0, 1, 2, 3, 4, 5 and 6" in visible_text(window)
        assert window.notices == []

    run(scenario())


def test_strength_and_trials_show_what_the_store_holds(run, visit, store):
    stock(store)

    async def scenario():
        window, screen = await visit("strength")
        village, wolves = screen.page.chart.series
        assert [(p.x, p.y) for p in wolves.points] == [(0, 0.5), (1, 0.58), (2, 0.58)]
        assert village.points[-1].interval == pytest.approx((0.59, 0.65), abs=0.005)
        assert "59% to 65% (95%), 1,000 matches" in visible_text(window)
        await tap(window, "Trials")
        assert "1 rejected" in visible_text(window)
        assert "1. Wolves: tactics" in visible_text(window)

    run(scenario())


def test_lessons_are_disabled_reworded_added_and_deleted(run, visit, store):
    store.add_lessons(Role.SEER, [lesson()])
    mine = "<b>Claim</b> {early} & loudly."

    async def scenario():
        window, _ = await visit("lessons")
        (await card(window, "quiet ones")).switch.click()
        await until(lambda: "models read it" not in visible_text(window))
        assert seers_prompt(store) == ()
        await tap(window, "Add a lesson")
        sheet = await open_sheet(window)
        sheet.box.setPlainText("a" * 401)
        await tap(sheet, "Save")
        await until(lambda: "400" in sheet.problem.text())
        sheet.box.setPlainText(mine)
        await tap(sheet, "Save")
        await tap(await card(window, mine), "Edit")
        assert seers_prompt(store) == (mine,)
        (await open_sheet(window)).box.setPlainText("Claim late.")
        await reply(window, "Save")
        await tap(await card(window, "Claim late."), "Delete")
        assert seers_prompt(store) == ("Claim late.",)
        await reply(window, "Delete it")
        await until(lambda: "Claim late." not in visible_text(window))
        assert [(x.origin, x.disabled) for x in store.lessons(Role.SEER)] == [
            (LessonOrigin.REVIEW, True)
        ]

    run(scenario())


def test_a_lesson_leads_to_its_moment_in_the_replay(run, open_window, store, home):
    path = Library(home).add(played_offline(random_table(seed=1)))
    kept = lesson("a", "Kept.", sources=(MatchMoment(path.stem, 12),))
    store.add_lessons(Role.SEER, [kept, lesson("b", "Lost.", sources=(MatchMoment("gone", 3),))])

    async def scenario():
        window, wanted = open_window(), []
        window.show_page(AcademyScreen(window.context, window.routes.learning))
        window.page.show_page("lessons")
        window.page.replay_wanted.connect(lambda *where: wanted.append(where))
        await tap(await card(window, "Kept."), "Replay")
        assert wanted == [(path, 12)]
        assert "no longer in your library" in visible_text(await card(window, "Lost."))

    run(scenario())


def test_a_lesson_is_tried_on_a_model_within_a_budget(run, visit, store):
    store.add_lessons(Role.SEER, [lesson()])

    async def scenario():
        window, screen = await visit("lessons")
        await tap(window, "Test")
        sheet = await open_sheet(window)
        sheet.games.setValue(2)
        sheet.dollars.setText("0")
        await tap(sheet, "Start the trial")
        assert (sheet.trial, "more than 0" in sheet.status.text()) == (None, True)
        sheet.dollars.setText("1")
        await tap(sheet, "Start the trial")
        (trial,) = await until(lambda: screen.snapshot.history.trials)
        assert (trial.lesson, trial.outcome) == ("a", TrialOutcome.UNDECIDED)
        assert trial.evidence.score.pairs == 1

    run(scenario())


def test_generations_are_compared_and_rolled_back_and_forward(run, visit, store):
    stock(store)

    async def scenario():
        window, screen = await visit("generations")
        page = screen.page
        assert all(figure in visible_text(page) for figure in ("→ 0.30", "→ 0.05"))
        page.before.choose(1)
        assert ("→ 0.30" in visible_text(page), "→ 0.05" in visible_text(page)) == (False, True)
        click(page.restore)
        press(window, Qt.Key.Key_Return)
        assert await window.routes.learning.with_store(lambda s: s.current().number) == 2
        for number in (1, 2):
            page.before.choose(number)
            click(page.restore)
            await reply(window, "Go back")
            await until(lambda: not page.restore.isEnabled())
            assert store.current().number == number

    run(scenario())


def test_training_shows_progress_outlasts_the_screen_and_is_saved_when_stopped(run, visit, store):
    async def scenario():
        window, screen = await visit("strength")
        await tap(window, "Train")
        await until(lambda: screen.training.meter.value())
        assert "of 10,000 matches" in screen.training.status.text()
        for name in ("Back", "Academy", "Strength", "Stop"):
            await tap(window, name)
        await told(window, "Training is saved")
        games = training_in(store).read().games
        assert 0 < games < 10_000
        await told(window, f"Practice matches: {games:,}")

    run(scenario())


def test_habits_are_shown_switched_off_and_wiped(run, visit, store):
    book, record = HabitBook(store), played_offline(MatchPlan(seed=3, role=Role.WEREWOLF))
    for number in range(12):
        book.learn(replace(record, header=replace(record.header, seed_chosen=False)), f"m{number}")

    async def scenario():
        window, screen = await visit("habits")
        assert "12 times out of 12" in visible_text(window)
        screen.page.switch.click()
        await until(lambda: not screen.snapshot.habits_are_on)
        assert (book.for_bots(1), book.matches) == (None, 12)
        await tap(window, "Wipe…")
        await reply(window, "Wipe it all")
        await until(lambda: "out of 12" not in visible_text(window))
        assert (book.is_on, book.matches) == (False, 0)

    run(scenario())


def test_opponents_are_exported_and_imported_even_during_training(run, visit, store, tmp_path):
    stock(store)
    folder = tmp_path / "导出"
    folder.mkdir()

    async def action(window, name, path, answer=None):
        await tap(window, name)
        await pick_file(window, path)
        if answer:
            await reply(window, answer)
        return (await until(lambda: window.notices)).pop()

    async def scenario():
        window, _ = await visit("files")
        await action(window, "Export these opponents", folder / "mine")
        await action(window, "Drift as CSV", folder / "drift")
        await action(window, "Lessons as Agent Skills", folder)
        assert (folder / "drift.csv").read_text().count("\n") == 7
        assert any("quiet ones" in p.read_text("utf-8") for p in folder.glob("*/SKILL.md"))
        store.put_in_force(0)
        refusal = await action(window, "Import opponents", folder / "drift.csv", "Replace them")
        assert ("drift.csv" in refusal, store.current().number) == (True, 0)
        await tap(window, "Train")
        await until(lambda: window.routes.learning.training.report.games)
        notice = await action(window, "Import opponents", folder / "mine.json", "Replace them")
        assert "skills-set-aside-1" in notice
        await until(lambda: not window.routes.learning.is_training)
        assert (store.current().number, training_in(store).read().games) == (2, 0)

    run(scenario())


def test_a_damaged_store_is_told_of_once_and_still_shown(run, visit, store):
    stock(store)
    (store.folder / "lessons" / "seer.json").write_text("{")

    async def scenario():
        window, screen = await visit("lessons")
        screen.page.models_write.click()
        await until(lambda: not screen.snapshot.models_write_lessons)
        (notice,) = window.notices
        assert "seer.json" in notice

    run(scenario())


def test_a_match_is_reviewed_and_trained_on_even_if_the_window_closed_first(
    run, open_window, store, home
):
    record = played_offline(MatchPlan(board=FIVE, seed=1))
    match = Library(home).add(record).stem
    LearningJob(match, store).put_on_backlog()

    async def scenario():
        window = open_window()
        learning = LearningController(window.context)
        window.show_page(
            panel := LearnedPanel(learning, match, record.header, window.context.words)
        )
        panel.layout().addWidget(panel.headline)
        await learning.catch_up()
        await until(lambda: learning.jobs[match].phase is JobPhase.DONE)
        assert "Reviewed and trained" in panel.status.text()
        assert learning.jobs[match].findings.lines(window.context.words)[0] in visible_text(window)
        assert (store.reviewed(), await learning.with_store(backlog)) == ((match,), [])

    run(scenario())


def test_training_that_is_owed_is_taken_up_when_the_window_opens(run, open_window, store):
    trainer.earn_training(store)

    async def scenario():
        await open_window().routes.learning.catch_up()
        await until(lambda: not trainer.is_owed_training(store))

    run(scenario())
    assert training_in(store).read().games == 4


def test_the_story_comes_first_and_leads_from_a_play_to_its_match_and_back(
    run, open_window, store, home
):
    mine = Library(home).add(played_offline(random_table(seed=1)))
    sources = (MatchMoment(mine.stem, 12), MatchMoment("deleted", 3))
    idea = Idea(Side.WOLVES, (Play("clear", "packmate", (), 3),), Origin.PERSON, sources[::-1])
    store.add_generation(Side.WOLVES, policy().taught([idea], EVIDENCE))
    add_hints(store, [Idea(Side.WOLVES, (Play("rally", "", (), 3),), Origin.PERSON, sources[1:])])
    later = (play_match(equip(MatchPlan(seed=n, watch="god").header(), store)) for n in range(20))

    def uses(record):
        return any(isinstance(e, Answered) and "[Learned" in e.motive for e in record.entries)

    path = Library(home).add(next(filter(uses, later)), "simulated")

    async def scenario():
        window = open_window()
        await tap(window, "Academy")
        await told(window, "As a wolf: fake a good check on a packmate.")
        assert all(text in visible_text(window) for text in ("From you", "From a player"))
        await tap(window, "Trial 1")
        await told(window, "Trials at the gate")
        await tap(window, "Plays")
        await tap(window, "Watch match 1")
        await until(lambda: isinstance(window.page, StudioScreen))
        first = window.page
        window.routes.open_studio(path, back=window.show_home)
        await until(lambda: window.page is not first)
        studio = window.page
        studio.playhead.watch("god")
        studio.playhead.seek(next(m.place for m in studio.analysis.moves if "[Learned" in m.motive))
        await told(window, "[Learned from the person's play] As a wolf: fake a good check")
        await tap(window, "Watch where they learned it")
        await until(lambda: window.page is not studio)
        assert window.page.analysis.record.header.setup.seed == 1

    run(scenario())


def test_a_wolf_king_is_shown_the_wolves_lessons_and_a_retired_tactic_is_named(run, visit, store):
    stock(store).add_generation(Side.WOLVES, policy(attacks_self=0.3, howls=0.25))

    async def scenario():
        window, screen = await visit("lessons")
        click(screen.page.roles[Role.WOLF_KING])
        await card(window, window.context.words("tactics.attacks_self.more"))
        await tap(window, "Generations")
        await told(window, "no longer used by the bots: howls 0.25")

    run(scenario())
