"""What is heard while a match is shown."""

from PySide6.QtCore import QObject

from moonhollow.rules.events import Event, Spoke, WolfSpoke
from moonhollow_desktop.sound.audio import Audio
from moonhollow_desktop.sound.cues import SoundCue, cue_for
from moonhollow_desktop.table.client import TableClient


class Soundtrack(QObject):
    def __init__(self, audio: Audio, client: TableClient, parent: QObject) -> None:
        super().__init__(parent)
        self._audio = audio
        self._client = client
        client.staged.connect(self._accompany)
        client.asked.connect(self._call_person)
        audio.speaking.connect(self._wait_for_voice)

    def _accompany(self, event: Event) -> None:
        client = self._client
        self._audio.stop_speaking()
        self._audio.play(cue_for(event))
        if isinstance(event, Spoke | WolfSpoke) and event.seat != client.seat:
            character = client.header.occupants[event.seat - 1].character or str(event.seat)
            self._audio.speak(event.speech.text, character, client.words.language)

    def _call_person(self) -> None:
        self._audio.stop_speaking()
        self._audio.play(SoundCue.TURN)

    def _wait_for_voice(self, is_reciting: bool) -> None:
        self._client.feed.linger(is_reciting)
