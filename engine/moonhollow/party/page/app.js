// The page's frame: which screen is up, the bar above it, and news of the connection.

import { readAloud } from "./aloud.js";
import { drawDock } from "./dock.js";
import { button, byId, draw, el, icon } from "./dom.js";
import { connect, send } from "./link.js";
import { drawLog } from "./log.js";
import { drawPorch } from "./porch.js";
import { openMenu, switchLanguage } from "./sheets.js";
import { change, loadTexts, onChange, own, secondsLeft, state, t } from "./state.js";
import { drawTable } from "./table.js";

const URGENT_SECONDS = 10;
const clock = el("span.clock", { role: "timer" });

function drawPage() {
  const isConnected = ["open", "lost"].includes(own.link) && Boolean(state.party);
  own.isEditing &&= !state.card || Boolean(state.result);
  const isInside = isConnected && (state.me || own.isWatching) && !own.isEditing;
  const isAtTable = Boolean(isInside && state.match);
  document.documentElement.lang = own.language === "zh" ? "zh-Hans" : "en";
  document.body.classList.toggle("day", isAtTable && state.match.night === null);
  byId("table").hidden = !isAtTable;
  byId("porch").hidden = isAtTable;
  drawTop(isAtTable, isInside);
  drawBanner(isConnected);
  if (isAtTable) {
    drawDock();
    drawTable();
    drawLog();
    readAloud();
  } else {
    drawPorch(isConnected, isInside);
  }
  drawClock();
}

function drawTop(isAtTable, isInside) {
  const title = isAtTable ? state.match.phase : t("title");
  draw(byId("top"), [own.language, title, isAtTable, isInside], () => [
    icon("logo", "var(--gold)"),
    el("h1", {}, title),
    clock,
    !isAtTable && button(t("other_language"), switchLanguage, "quiet"),
    isInside && button(icon("cog"), openMenu, "quiet", { "aria-label": t("menu") }),
  ]);
}

function drawBanner(isConnected) {
  const isStopped = isConnected && state.party.is_stopped;
  const isPaused = isConnected && state.match?.is_paused;
  const leads = state.me?.is_leader;
  draw(byId("banner"), [own.language, own.link, isStopped, isPaused, leads], () => {
    if (own.link === "lost" && isConnected) return t("link.lost");
    if (isStopped) return [t("link.stopped"), leads && command("link.carry_on", "carry_on")];
    return isPaused && [t("table.paused"), leads && command("more.resume", "resume")];
  });
}

const command = (text, type) => button(t(text), () => send(type), "quiet");

/** One's own time if one is asked, and otherwise the table's. */
function drawClock() {
  const time = !byId("table").hidden && (state.deadline ?? state.timer);
  clock.hidden = !time;
  if (!time) return;
  const left = Math.ceil(secondsLeft(time));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("urgent", Boolean(state.deadline) && left <= URGENT_SECONDS);
}

await loadTexts();
onChange(drawPage);
setInterval(drawClock, 250);
change();
connect();
