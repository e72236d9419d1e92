// A watcher's browser as the room's shared screen: it calls the night, and reads the bots aloud.

import { toast } from "./dom.js";
import { change, own, state, t } from "./state.js";

let read = { lines: null, count: 0, timer: null };

export function readAloud() {
  const { lines, timer, match } = state;
  const isNew = own.readsAloud && read.lines === lines;
  for (const line of isNew ? lines.slice(read.count) : []) {
    const wasSaidAloud = state.party.is_aloud && match.people.includes(line.seat) && !match.minded.includes(line.seat);
    if (!wasSaidAloud && !line.is_secret) say(line.gist || line.text, line.seat);
  }
  if (isNew && timer !== read.timer && timer?.kind === "hush") say(t("timer.hush"));
  read = { lines, count: lines.length, timer };
}

/** Some browsers speak only if the first words come with a tap. */
export function toggleReadingAloud() {
  own.readsAloud = !own.readsAloud;
  if (own.readsAloud) say(t("title"));
  change();
}

// Some browsers list their voices only a while after first being asked.
globalThis.speechSynthesis?.getVoices();

function say(text, seat = 0) {
  // Some of a browser's voices send the text to a server.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(own.language));
  own.readsAloud &&= voices.length > 0;
  if (!voices.length) return toast(t("more.no_voice"));
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voices[0];
  utterance.pitch = seat ? 0.7 + ((seat * 5) % 8) / 10 : 1;
  // The night's calls must be on time, so the referee never waits for a speech to end.
  if (state.match.night !== null) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
