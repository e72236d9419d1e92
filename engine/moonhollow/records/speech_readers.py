"""The stances of a recorded speech: from its annotations, or heard from its text."""

from functools import lru_cache

from moonhollow.records.table_records import RecordedSpeech
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, Speech, reporters_of
from moonhollow.talk.hearing import hear


def from_annotations_or_text(speech: RecordedSpeech, board: Board) -> Speech:
    """From the annotations if there are any, or else from the text.

    Annotations do not tell a reported check from an opinion, so reports still come from the text.
    """
    text = speech.text or speech.text_en or ""
    if not speech.is_annotated:
        return heard_speech(text, speech.seat, board)
    stances = [stance for stance in speech.annotated_stances() if stance.fits(board)]
    claims = set(speech.claim or ())
    if any(claim.has_power for claim in claims):
        heard = heard_speech(text, speech.seat, board).stances
        stances += [stance for stance in heard if claims.intersection(reporters_of(stance.kind))]
    return Speech(text, tuple(stances[:MAX_STANCES]))


@lru_cache(maxsize=512)
def heard_speech(text: str, speaker: Seat, board: Board) -> Speech:
    return Speech(text, hear(text, speaker, board) if text else ())
