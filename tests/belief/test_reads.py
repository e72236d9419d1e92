"""What the bots have learned of reading each other says nothing of a person."""

import numpy as np

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.speech import Speech, Stance, StanceKind

PERSON = 1
LEARNED = bot_tells().with_reads([("suspect:wolf>any", 1.0)])


def wolf_chances(tells, accusers):
    said = Speech("", (Stance(StanceKind.SUSPECT, 9),))
    day = ev.MatchBegan(DEFAULT_BOARD), ev.NightFell(1), ev.DayBroke(1), ev.Dawn(())
    events = [*day, *(ev.Spoke(seat, AskKind.SPEAK, said) for seat in accusers)]
    return np.array([*Belief.public(events, tells.with_people([PERSON])).wolf.values()])


def test_a_read_weighs_a_bots_act_and_not_a_persons():
    assert np.allclose(wolf_chances(LEARNED, [PERSON]), wolf_chances(bot_tells(), [PERSON]))
    assert wolf_chances(LEARNED, [2])[1] > wolf_chances(bot_tells(), [2])[1] + 0.1


def test_a_read_that_makes_nearly_every_bot_more_suspect_does_not_clear_the_person():
    before, after = (wolf_chances(tells, range(2, 9))[0] for tells in (bot_tells(), LEARNED))
    assert abs(after - before) < 0.03
