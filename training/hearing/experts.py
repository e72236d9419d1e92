"""The experts' first-day speeches as examples. Their annotations cover only some of the labels."""

from moonhollow.records.table_records import RecordedNight, RecordedSpeech
from moonhollow.rules.boards import Role
from moonhollow.talk.hearing.words import Card
from training.hearing.examples import Example
from training.hearing.lines import COLUMNS

_WEIGHT = 0.6
"""They mark what they believe, whether or not they said it."""
_UNANNOTATED = 0.01
_REPORTS = {
    Role.SEER: ["checked_good", "checked_wolf", "will_check"],
    Role.WITCH: ["saved", "poisoned"],
    Role.GUARD: ["protected"],
}
_OPINIONS = ["trust", "suspect", "read"]
_ANNOTATED = [*_OPINIONS, "vote", "claim", *(f"claim_{card}" for card in Card), "attack", "pose"]


def expert_examples(records, speller):
    for record in records:
        night = next(event for event in record.events if isinstance(event, RecordedNight))
        spoken = set()
        for speech in record.events:
            if isinstance(speech, RecordedSpeech) and speech.day == 1 and speech.is_annotated:
                for text in filter(None, (speech.text, speech.text_en)):
                    example = Example.of(text, speech.seat, record.played_board(), None, speller)
                    _teach_claim(example, speech)
                    _teach_reads(example, speech, record, None if speech.seat in spoken else night)
                    yield example
                spoken.add(speech.seat)


def _teach_claim(example, speech):
    claims, everywhere = speech.claim or [], list(range(len(example.words)))
    example.weights[:] = _UNANNOTATED
    example.weights[[COLUMNS[label] for label in _ANNOTATED]] = _WEIGHT
    for role, labels in _REPORTS.items():
        if role not in claims:
            example.weights[[COLUMNS[label] for label in labels]] = _WEIGHT
    for role in claims:
        places = [at for at in everywhere if example.words[at].role is role]
        example.excuse(places, ["claim"])
        example.excuse(everywhere, [f"claim_{Card.of(role)}"])
        example.want(places if len(claims) == 1 else [], ["claim"], _WEIGHT)


def _teach_reads(example, speech, record, night):
    """`night` is given with a seat's first speech, in which a true seer reports it."""
    is_a_seer = Role.SEER in (speech.claim or ())
    if is_a_seer and night and night.check and record.roles[speech.seat] is Role.SEER:
        result = _REPORTS[Role.SEER][record.roles[night.check].is_wolf]
        example.weights[[COLUMNS["checked_good"], COLUMNS["checked_wolf"]]] = _WEIGHT
        example.want(example.naming(night.check), [result], _WEIGHT)
    for seat in speech.urges or ():
        example.want(example.naming(seat), ["vote"], _WEIGHT)
    for seat, roles in (speech.reads or {}).items():
        places = example.naming(seat) if roles and seat != speech.seat else []
        if all(role.is_wolf for role in roles) and seat in (speech.urges or ()):
            # They mark whomever they vote for as a wolf, whether or not they say so.
            example.excuse(places, ["suspect"])
        elif all(role.is_wolf for role in roles):
            example.want(places, ["suspect", *["checked_wolf"] * is_a_seer], _WEIGHT)
        elif any(role.is_wolf for role in roles):
            example.excuse(places, _OPINIONS)
        elif len(roles) == 1 and roles[0].has_power:
            named = [at for at, word in enumerate(example.words) if word.role is roles[0]]
            is_a_side = roles[0] is Role.SEER
            example.want(places, ["read"], _WEIGHT, {} if is_a_side else {True: named})
            example.excuse(places, ["trust"])
        else:
            example.want(places, ["trust", *["checked_good"] * is_a_seer], _WEIGHT)
