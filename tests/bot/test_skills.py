"""A bot plays by the skills that it is handed: its side's tactics and tells, and habits."""

from dataclasses import replace

from moonhollow.belief.tells import bot_tells
from moonhollow.players.bot import Bot
from moonhollow.players.habits import Habits, Trait, habit_name
from moonhollow.players.skills import Playbook, Skills
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from tests.bot.table import sample, says
from tests.bot.test_listening import NO_FALSE_SEER, SEEDS, VILLAGER, first_days, votes_on


def replayed(kind, skills):
    """Each side's moves in the sample, and what they would have been with these skills."""
    moves = {side: [] for side in Side}
    for table in sample()[:4]:
        for play in table.plays:
            if play.turn.ask.kind is kind:
                move = Bot(replace(play.seating, skills=skills)).decide(play.turn).move
                moves[table.setup.roles[play.seat - 1].side].append((play.answer.move, move))
    return moves


def test_tactics_change_the_play_of_their_own_side_alone():
    playbook = Playbook({"runs_plain": 1.0, "of_another_version": 0.5})
    moves = replayed(AskKind.RUN, Skills(playbooks={Side.WOLVES: playbook}))
    assert all(after is Act.RUN for _, after in moves[Side.WOLVES][:3])
    assert any(before != after for before, after in moves[Side.WOLVES])
    assert all(before == after for before, after in moves[Side.VILLAGE])


def test_tells_change_the_play_of_their_own_side_alone():
    backwards = {name: -weight for name, weight in bot_tells().as_dict().items()}
    moves = replayed(AskKind.VOTE, Skills(playbooks={Side.VILLAGE: Playbook(tells=backwards)}))
    assert any(before != after for before, after in moves[Side.VILLAGE])
    assert all(before == after for before, after in moves[Side.WOLVES])


def against_a_habit(claim, *, is_streak=False):
    """The person is known to claim villager as a wolf, and now opens with this claim."""
    habit = habit_name(Trait.CLAIM, Role.VILLAGER, Role.WEREWOLF)
    habits = Habits(VILLAGER, {habit: 4.0}, (habit,) * is_streak)
    script = {(VILLAGER, AskKind.SPEAK): says(*[("claim", None, claim)] * bool(claim))}
    return first_days(script, [VILLAGER], replace(NO_FALSE_SEER, habits=habits))


def test_a_known_trick_draws_votes_only_when_it_is_played():
    played, not_played = against_a_habit(Role.VILLAGER), against_a_habit(None)
    assert votes_on(VILLAGER, played) > votes_on(VILLAGER, not_played) + 3 * len(SEEDS)


def test_one_bot_says_so_if_the_trick_is_a_streak():
    def remarks(table):
        return sum(line.key == "habits.said" for play in table.speeches for line in play.lines)

    assert max(map(remarks, against_a_habit(Role.VILLAGER, is_streak=True))) == 1
    assert max(map(remarks, against_a_habit(Role.VILLAGER))) == 0
