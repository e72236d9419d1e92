import pytest

from moonhollow.journey.set_up import set_up
from moonhollow.progress.par import Topic
from moonhollow.progress.practice import practice_of, topic_practised, verdict_on
from moonhollow.progress.wording import beside_par, my_choice
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.text.catalogue import Language, Words


@pytest.mark.parametrize("topic", Topic)
def test_a_practice_asks_for_just_its_topic_and_judges_the_first_choice(topic):
    recorder = Recorder.restore(set_up(practice_of(topic, open_floor=False), 0))
    assert topic_practised(recorder.header) is topic
    assert verdict_on(recorder.record) == []
    [ask] = [ask for ask in recorder.game.pending if ask.seat == recorder.header.user_seat]
    recorder.submit(ask, Answer(None))
    verdict = verdict_on(recorder.record)
    assert topic in {each.topic for each in verdict}
    for words in map(Words, Language):
        assert words(f"progress.topic.{topic}.task")
        assert all(my_choice(each, words) and beside_par(each, words) for each in verdict)
