// What the page knows: the server's state, this browser's own choices, and the words for both.

/** Kept across reloads, where the browser allows it. */
export const kept = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`moonhollow.${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`moonhollow.${name}`, JSON.stringify(value));
    } catch {
      // Then the key in the address bar is all that finds the seat again: see link.js.
    }
  },
};

/** As the server last told it. */
export const state = { lines: [] };

export const own = {
  language: kept.get("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  /** "connecting", "open", "lost", or why the connection has ended for good. */
  link: "connecting",
  isWatching: kept.get("watching") === location.hash,
  isEditing: false,
  showsSecrets: false,
  readsAloud: false,
  picked: [],
  /** The ask whose answer is on its way. */
  answered: null,
};

const listeners = [];

export const onChange = (listener) => listeners.push(listener);

export function change(choices = {}) {
  Object.assign(own, choices);
  for (const listener of listeners) listener();
}

/** It lasts through a reload, for as long as the invitation does. */
export function watch(isWatching) {
  kept.set("watching", isWatching && location.hash);
  change({ isWatching, isEditing: false });
}

let texts;

export async function loadTexts() {
  texts = await (await fetch("texts.json")).json();
}

export const hasText = (key) => key in texts[own.language];

export const t = (key, values = {}) =>
  texts[own.language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const seatName = (seat) => t("seat", { seat, name: state.match.players[seat - 1].name });

/** By day a neighbour may be looking, so a secret shows only in its own night, unless asked for. */
export const isInSight = (line) =>
  !line.is_secret ||
  own.showsSecrets ||
  state.match.is_all_shown ||
  (line.night === state.match.night && line.night !== null && line.kind !== "aside");

/** Of a time that the server has given. */
export function secondsLeft(time) {
  const passed = state.match?.is_paused ? 0 : (performance.now() - time.toldAt) / 1000;
  return Math.max(0, time.left - passed);
}
