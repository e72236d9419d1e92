// The log: everything that has been shown. It does not scroll while someone reads back.

import { byId, chip, el, face, fill, icon } from "./dom.js";
import { isInSight, own, state, t } from "./state.js";

const GESTURE_MS = 1000;

const log = byId("log");
const newLines = byId("new-lines");
let drawn = { lines: null, count: 0, sight: "" };
let follows = true;
let touchedAt = -Infinity;

export function drawLog() {
  const { lines, match } = state;
  const sight = [own.showsSecrets, match.is_all_shown, match.night].join();
  if (drawn.lines !== lines || drawn.sight !== sight) {
    follows ||= drawn.lines !== lines;
    fill(log);
    drawn = { lines, count: 0, sight };
  }
  const added = lines.slice(drawn.count).filter(isInSight).map((line) => logLine(line, match.players));
  drawn.count = lines.length;
  log.setAttribute("aria-label", t("table.log"));
  newLines.textContent = t("table.new_lines");
  log.append(...added.filter(Boolean));
  if (added.some(Boolean)) {
    if (follows) showLatest();
    else newLines.hidden = false;
  }
}

export function logLine(line, players) {
  const secrecy = line.is_secret ? "secret" : "";
  if (line.kind === "call") return null;
  if (line.kind === "title") return el("h2", {}, icon(line.icon, line.colour), line.text);
  if (line.kind === "speech") return el(`article.speech.${secrecy}`, {}, speechParts(line, players));
  const rows = line.rows?.map((row) => el("span.row", {}, row));
  const emblem = line.kind !== "aside" && icon(line.icon, line.colour);
  return el(`p.news.${secrecy}`, {}, emblem, el("span", {}, line.text, rows));
}

export function speechParts(line, players = state.match.players) {
  return [
    face(players[line.seat - 1].face),
    el("header", {}, el("b", {}, line.speaker), line.replies && el("small", {}, line.replies)),
    el("p", { dir: "auto" }, line.text),
    line.gist && el("p.gist", {}, line.gist),
    el("div.chips", {}, line.chips.map(chip)),
  ];
}

/** A speech that is taller than the log is shown from its start. */
function showLatest() {
  log.scrollTop = Math.min(log.scrollHeight, (log.lastElementChild?.offsetTop ?? 0) - 4);
  follows = newLines.hidden = true;
}

// The log also scrolls by itself as the page changes shape, which is not someone reading back.
for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  log.addEventListener(gesture, () => (touchedAt = performance.now()), { passive: true });
}
log.addEventListener("scroll", () => {
  const isAtTheEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
  follows = isAtTheEnd || (follows && performance.now() - touchedAt > GESTURE_MS);
  newLines.hidden ||= follows;
});
newLines.addEventListener("click", showLatest);
new ResizeObserver(() => follows && showLatest()).observe(log);
