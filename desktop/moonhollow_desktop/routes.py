"""The routes between screens: which one each signal opens."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from moonhollow.analysis.forks import ForkPoint
from moonhollow.background import THINKING, in_background
from moonhollow.characters.chosen_seats import seat_chosen_characters
from moonhollow.characters.roster import Roster
from moonhollow.journey.evenings import Evening, evening_of
from moonhollow.journey.set_up import Scenario, set_up
from moonhollow.learning.equipping import equip, skills_for
from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.seating import check_models, fresh_seed
from moonhollow.players.skills import Level
from moonhollow.progress.par import Topic
from moonhollow.progress.practice import practice_of, topic_practised
from moonhollow.records.advisor_games import AdvisorGame, AdvisorGames, read_game
from moonhollow.records.entries import Header, MatchRecord, Watching
from moonhollow.records.library import Journal, delete, give_up
from moonhollow.records.match_file import read_match
from moonhollow.rules.events import MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError
from moonhollow_desktop.about.sheet import about_sheet
from moonhollow_desktop.academy.learned_panel import LearnedPanel
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.academy.screen import AcademyScreen
from moonhollow_desktop.advisor.screen import AdvisorScreen
from moonhollow_desktop.advisor.setup import AdvisorSetup
from moonhollow_desktop.arena.screen import ArenaScreen
from moonhollow_desktop.art.portraits import use_characters_in
from moonhollow_desktop.context import Context, LatestTask, words_in
from moonhollow_desktop.gallery.screen import GalleryScreen
from moonhollow_desktop.game_over.screen import GameOverScreen, pictures_for
from moonhollow_desktop.home.screen import Destination
from moonhollow_desktop.journey.screen import JourneyScreen
from moonhollow_desktop.new_match.screen import NewMatchScreen
from moonhollow_desktop.puzzles.screen import PuzzleScreen, Tab
from moonhollow_desktop.record.keeper import Appraisal, ProgressKeeper
from moonhollow_desktop.record.screen import RecordScreen
from moonhollow_desktop.replays.screen import ReplaysScreen
from moonhollow_desktop.replays.share_sheet import ShareSheet
from moonhollow_desktop.settings.screen import SettingsScreen, name_problem
from moonhollow_desktop.studio.analysis import Study
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.table.brief import WayOut
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.welcome.screen import WelcomeScreen
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.idle_queue import IdleQueue
from moonhollow_desktop.widgets.rules_sheet import rules_sheet

if TYPE_CHECKING:
    from moonhollow_desktop.friends.screen import FriendsScreen

B = TypeVar("B", bound=Backdrop)


class PageHolder(Protocol):
    page: QWidget | None

    def show_page(self, page: QWidget) -> None: ...

    def show_home(self) -> None: ...


class Routes:
    def __init__(self, window: PageHolder, context: Context) -> None:
        self._window = window
        self._context = context
        self._match: tuple[TableScreen, Journal] | None = None
        self._friends: FriendsScreen | None = None
        self._hosting: asyncio.Task[None] | None = None
        self._preparing = LatestTask(context, context)
        self.learning = LearningController(self._context)
        self.keeper = ProgressKeeper(self._context)
        self._context.before_closing.append(self.learning.close)
        self._context.data_moved.connect(self._find_portraits)
        self._find_portraits()

    def go(self, destination: Destination) -> None:
        board = usual_board(open_floor=self._context.settings.open_floor)
        language, level = self._context.words.language, Level(self._context.settings.level)
        plan = partial(MatchPlan, board=board, language=language, level=level)
        ways: dict[Destination, Callable[[], None]] = {
            Destination.PLAY: partial(self.start, plan()),
            Destination.FRIENDS: self.show_friends,
            Destination.JOURNEY: self.show_journey,
            Destination.PUZZLE: self.show_puzzles,
            Destination.RECORD: self.show_record,
            Destination.WATCH: partial(self.start, plan(watch="public")),
            Destination.NEW_MATCH: self.show_new_match,
            Destination.RULES: self.show_rules,
            Destination.GALLERY: self.show_gallery,
            Destination.REPLAYS: self.show_replays,
            Destination.ACADEMY: self.show_academy,
            Destination.ARENA: self.show_arena,
            Destination.ADVISOR: self.show_advisor,
            Destination.SETTINGS: self.show_settings,
            Destination.ABOUT: self.show_about,
        }
        ways[destination]()

    def show_welcome(self, name: str = "") -> None:
        def enter() -> None:
            self._find_portraits()
            if self._context.settings.is_new_to_werewolf:
                self.show_journey()
            else:
                self._window.show_home()

        screen = WelcomeScreen(self._context, name)
        screen.restyled.connect(self.show_welcome)
        screen.done.connect(enter)
        self._window.show_page(screen)

    def show_journey(self, first: Evening | None = None) -> None:
        async def show() -> None:
            screen = self._show(JourneyScreen(self._context, await self.keeper.journey(), first))
            screen.wanted.connect(lambda evening: self.sit_down_to(evening, screen.offer_again))

        self._context.spawn(show(), self._window.page)

    def show_puzzles(self, tab: Tab = Tab.DAILY) -> None:
        screen = self._show(PuzzleScreen(self._context, tab))
        back = partial(self.show_puzzles, Tab.MISTAKES)
        screen.replay_wanted.connect(partial(self.open_studio, back=back))

    def show_record(self) -> None:
        self._show(RecordScreen(self._context, self.keeper)).practice_wanted.connect(self.practise)

    def practise(self, topic: Topic) -> None:
        self.sit_down_to(practice_of(topic, open_floor=self._context.settings.open_floor))

    def show_new_match(self) -> None:
        self._show(NewMatchScreen(self._context)).chosen.connect(self.start)

    def show_friends(self) -> None:
        from moonhollow_desktop.friends.screen import FriendsScreen  # Only it needs the server.

        screen = FriendsScreen(self._context)
        screen.back.connect(self._window.show_home)
        screen.finished.connect(self.learning.learn_from)
        screen.finished.connect(self.keeper.catch_up)
        self._window.show_page(screen)
        self._friends, self._hosting = screen, self._context.spawn(screen.host(self._hosting))
        self._hosting.add_done_callback(self._forget_hosting)

    def _forget_hosting(self, task: asyncio.Task[None]) -> None:
        """A cancelled task holds on to its screen."""
        if self._hosting is task:
            self._hosting = None

    def show_rules(self) -> None:
        if page := self._window.page:
            board = usual_board(open_floor=self._context.settings.open_floor)
            rules_sheet(page, self._context.words, board).open()

    def show_gallery(self, key: str = "") -> None:
        screen = self._show(GalleryScreen(self._context, key))
        screen.replay_wanted.connect(
            lambda path: self.open_studio(path, back=partial(self.show_gallery, screen.key))
        )

    def show_replays(self) -> None:
        screen = self._show(ReplaysScreen(self._context))
        screen.opened.connect(lambda path: self.open_studio(path, back=self.show_replays))
        screen.resumed.connect(self.resume)

    def show_academy(self) -> None:
        screen = self._show(AcademyScreen(self._context, self.learning))
        screen.replay_wanted.connect(partial(self.open_studio, back=self.show_academy))

    def show_arena(self) -> None:
        screen = self._show(ArenaScreen(self._context))
        screen.replay_wanted.connect(partial(self.open_studio, back=self.show_arena))

    def show_settings(self, *, models: bool = False) -> None:
        screen = self._show(SettingsScreen(self._context))
        screen.restyled.connect(lambda: self.show_settings())
        if models:
            screen.show_models()

    def show_about(self) -> None:
        if page := self._window.page:
            about_sheet(page, self._context).open()

    def show_advisor(self) -> None:
        """With the latest game entered there, if there is one."""
        with self._context.reporting():
            if path := AdvisorGames(self._context.settings.data_path).latest():
                return self._advise_on(read_game(path), path)
        return self._set_up_advisor()

    def start(self, plan: MatchPlan) -> None:
        context = self._context
        settings, store = context.settings, context.store
        if plan.watch is None and not self._has_a_good_name():
            return
        with context.reporting():
            header = seat_chosen_characters(plan.header(settings.name), Roster(settings.data_path))
            check_models(header, lambda: settings)
            journal = context.library.start(equip(header, store))
            if plan.watch is not None:
                journal.recorder.note(Watching(plan.watch))
            self._show_table(journal, plan)
        for damage in store.take_notices():
            context.report(damage)

    def sit_down_to(self, scenario: Scenario, if_not: Callable[[], None] = lambda: None) -> None:
        """An evening or a practice. Finding its position may take a few seconds."""
        settings, language = self._context.settings, self._context.words.language
        dress = partial(seat_chosen_characters, roster=Roster(settings.data_path))
        if self._has_a_good_name():
            work = partial(set_up, scenario, fresh_seed(), language, settings.name, dress)
            self._play_when_ready(work, if_not)

    def _play_when_ready(
        self, prepare: Callable[[Callable[[], bool]], MatchRecord], if_not: Callable[[], None]
    ) -> None:
        """`prepare` is told when it is called off: by another such wish, or by leaving the page."""

        async def play() -> None:
            called_off = Event()
            try:
                record = await in_background(partial(prepare, called_off.is_set))
                self.resume(self._context.library.start_fork(record))
            except (InputError, OSError) as error:
                self._context.report(error)
                if_not()
            finally:
                called_off.set()

        self._preparing.start(play())

    def _has_a_good_name(self) -> bool:
        """An earlier version let any name be saved."""
        if problem := name_problem(self._context.settings.name, self._context.words):
            self.show_settings()
            self._context.notice.emit(problem)
        return not problem

    def resume(self, path: Path) -> None:
        async def reopen(page: object) -> None:
            journal = await in_background(lambda: Journal(path), THINKING)
            if self._window.page is page:
                self._show_table(journal, MatchPlan.like(journal.recorder.header))
            else:
                journal.close()

        self._context.spawn(reopen(self._window.page))

    def open_studio(self, path: Path, moment: int = 0, *, back: Callable[[], None]) -> None:
        context = self._context

        def show(study: Study) -> None:
            screen = StudioScreen(context, study, path, moment)
            screen.back.connect(back)
            screen.share_wanted.connect(lambda *what: ShareSheet(screen, context, *what).open())
            screen.forked.connect(self._play_fork)
            screen.give_up_wanted.connect(lambda: self._give_up(path, back))
            screen.original_wanted.connect(partial(self.open_studio, back=back))
            self._window.show_page(screen)

        context.run_blocking(lambda: Study.of(read_match(path)), show, self._window.page, THINKING)

    def _play_fork(self, record: MatchRecord) -> None:
        with self._context.reporting():
            self.resume(self._context.library.start_fork(record))

    def _retry(self, record: MatchRecord, path: Path, moment: int, seat: Seat) -> None:
        learned = partial(skills_for, store=self._context.store)

        def fork(_: object) -> MatchRecord:
            return ForkPoint(record, path.stem, moment).fork(seat, None, learned)

        self._play_when_ready(fork, lambda: None)

    def _give_up(self, path: Path, back: Callable[[], None]) -> None:
        with self._context.reporting():
            self.open_studio(give_up(self._context.library, path), back=back)

    def _set_up_advisor(self) -> None:
        games = AdvisorGames(self._context.settings.data_path)
        screen = self._show(AdvisorSetup(self._context))
        screen.begun.connect(lambda game: self._advise_on(game, games.new_path()))

    def _advise_on(self, game: AdvisorGame, path: Path) -> None:
        self._show(AdvisorScreen(self._context, game, path)).new_game.connect(self._set_up_advisor)

    def _show_table(self, journal: Journal, plan: MatchPlan) -> None:
        try:
            table = TableScreen(self._context, journal.recorder, journal.path.stem)
        except BaseException:
            journal.close()
            raise
        table.left.connect(self._window.show_home)
        table.model_settings_wanted.connect(lambda: self.show_settings(models=True))
        table.finished.connect(partial(self._show_game_over, journal, plan))
        if table.brief:
            table.brief.practice_left.connect(partial(self._leave_practice, journal))
        self._window.show_page(table)
        self._match = table, journal
        table.start()
        last_page = pictures_for(journal.recorder.record.header, table.devicePixelRatioF())
        IdleQueue(table, gap_ms=500, is_busy=lambda: table.table.is_animating).replace(last_page)

    def _leave_practice(self, journal: Journal, way: WayOut) -> None:
        """It is not kept for Continue."""
        library, header = self._context.library, journal.recorder.header
        self.show_record()
        with self._context.reporting():
            if way is WayOut.ANSWER and header.evening:
                path, moment = give_up(library, journal.path), header.evening.event
                self.open_studio(path, moment, back=self.show_record)
            else:
                delete(library, journal.path)
        if way is WayOut.ANOTHER:
            self._again(MatchPlan.like(header), header)

    def _again(self, plan: MatchPlan, header: Header) -> None:
        if evening := evening_of(header):
            self.sit_down_to(evening)
        elif topic := topic_practised(header):
            self.practise(topic)
        else:
            self.start(plan.again())

    def _show_game_over(self, journal: Journal, plan: MatchPlan, result: MatchEnded) -> None:
        context, record, path = self._context, journal.recorder.record, journal.path
        with context.reporting():
            path = context.library.shelve(journal)
            self.learning.learn_from(path.stem)
        appraisal = self.keeper.count(record, path.stem) if record.header.user_seat else None
        self._show_result(record, path, plan, result, appraisal)

    def _show_result(
        self,
        record: MatchRecord,
        path: Path,
        plan: MatchPlan,
        result: MatchEnded,
        appraisal: asyncio.Task[Appraisal] | None,
        tab: int = 0,
    ) -> None:
        def study(moment: int = 0) -> None:
            again = record, path, plan, result, appraisal, screen.tabs.currentIndex()
            self.open_studio(path, moment, back=partial(self._show_result, *again))

        context, header = self._context, record.header
        learned = LearnedPanel(self.learning, path.stem, header, words_in(header.language))
        screen = self._show(GameOverScreen(context, record, result, learned, appraisal))
        screen.again.connect(lambda: self._again(plan, header))
        screen.journey_wanted.connect(self.show_journey)
        screen.retry_wanted.connect(partial(self._retry, record, path))
        screen.replay.connect(study)
        screen.moment_wanted.connect(study)
        screen.tabs.setCurrentIndex(tab)
        screen.share.connect(lambda: ShareSheet(screen, context, record, "god").open())

    def _show(self, screen: B) -> B:
        screen.back.connect(self._window.show_home)
        self._window.show_page(screen)
        return screen

    def _find_portraits(self) -> None:
        use_characters_in(self._context.settings.data_path)

    def leave_match(self) -> None:
        self._context.audio.leave_table()
        self._preparing.cancel()
        if self._hosting and self._friends:
            self._hosting.cancel()
        if self._friends:
            self._friends.stop()
            self._friends = None
        if self._match:
            table, journal = self._match
            table.stop()
            journal.close()
            self._match = None
