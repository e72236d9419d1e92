import pytest

from moonhollow.match.names import check_person_name
from moonhollow.match.plan import MatchPlan
from moonhollow.match.seating import cast_table
from moonhollow.players.spec import PERSON
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

TWELVE = BOARDS["classic12"]


@pytest.mark.parametrize(
    "name",
    [
        *("Seer", "预言家", "預言家", "3号", "Seat 3", "Vote", "查杀", "Not"),
        *("Sheriff", "警长", "今天", "Today", "肯定"),
    ],
)
def test_nobody_sits_down_under_a_word_of_the_game(name):
    with pytest.raises(InputError, match="misheard"):
        cast_table(Setup(), Language.EN, {1: PERSON}, name)


@pytest.mark.parametrize("name", ["", "Will", "May", "张三", "小七", "Neo99", "Zoë", "阿月"])
def test_a_real_name_that_holds_a_word_or_a_number_is_welcome(name):
    check_person_name(name)


@pytest.mark.parametrize("name", ["Pell", " pell", "ＰＥＬＬ"])
def test_a_character_with_my_name_stays_at_home(name):
    for seed in range(8):
        header = cast_table(Setup(TWELVE, seed), Language.EN, {1: PERSON}, name)
        assert "pell" not in [each.character for each in header.occupants]
        assert len(set(header.names.values())) == 12


@pytest.mark.parametrize("name", ["Knight", "Jester", "丘比特", "Duel"])
def test_a_saved_name_that_has_become_a_word_of_the_game_still_plays(name):
    assert MatchPlan(seat=1).header(name).names[1].startswith(name)
