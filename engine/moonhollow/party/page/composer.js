// Saying something: the draft, what the table will hear of it, and lines that are tapped.

import { button, byId, chip, draw, el, toast } from "./dom.js";
import { answer, onMessage, send } from "./link.js";
import { closeSheet, confirm, openSheet } from "./sheets.js";
import { change, kept, own, seatName, secondsLeft, state, t } from "./state.js";

const HEARING_MS = 450;
const LAST_SECONDS = 2;

const box = byId("draft");
const blank = () => ({ text: "", lines: [], accepted: [], removed: [], sentFor: null });
/** The pack's is apart from the table's, so that night talk is never said by day. */
let draft = blank();
let draftName = "";
let heard = { typed: "", sure: [], unsure: [] };
let isQueued = false;
let hearingTimer, triedFor;

export const mayWrite = () => {
  const { turn, ask, match } = state;
  if (!turn || turn.is_out) return false;
  return ask ? Boolean(ask.longest) : match.night === null || Boolean(turn.floor);
};
const tapped = () => draft.lines.filter((line) => draft.text.includes(line.text));
const typed = () => tapped().reduce((text, line) => text.replace(line.text, " "), draft.text).trim();
const added = () => [...tapped().flatMap((line) => line.chips), ...draft.accepted];
const excess = () => [...draft.text.trim()].length - (state.ask?.longest || state.party.longest);

export function drawComposer() {
  const { ask, turn, match, party } = state;
  const isPack = Boolean(turn?.is_among_wolves);
  const name = `${state.me?.id}/${match.number}/${isPack ? `night ${match.night}` : "day"}`;
  if (name !== draftName) {
    draftName = name;
    isQueued = false;
    setDraft(kept.get(isPack ? "pack" : "draft")?.[name] ?? blank());
  }
  if (draft.sentFor && draft.sentFor === state.taken) setDraft(blank());
  if (isQueued && ask?.is_remark && (isPack || !party.is_aloud)) queueMicrotask(speak);
  isQueued &&= !ask && Boolean(turn?.floor);

  byId("composer").hidden = !mayWrite();
  box.placeholder = t(isPack ? "say.pack" : party.is_aloud ? "say.aloud" : "say.table");
  box.setAttribute("aria-label", t("say.draft"));
  const isAloud = party.is_aloud && !isPack;
  const hasWords = Boolean(draft.text.trim());
  const mayCutIn = !ask && turn?.floor?.remarks > 0;
  const label = t(ask ? (isAloud ? "say.done" : "say.speak") : isQueued ? "say.queued" : mayCutIn ? "say.cut_in" : "say.speak");
  const isReady = (ask ? own.answered !== ask.id : mayCutIn) && (hasWords || isAloud) && excess() <= 0;
  draw(byId("speak"), [label, isReady], () => button(label, submit, "primary", { disabled: !isReady }));
  draw(byId("heard"), [own.language, draft, heard, isPack, isQueued, excess()], () => heardParts(isPack));
}

function heardParts(isPack) {
  const hasTyped = typed() !== "";
  const all = [...(hasTyped ? heard.sure : []), ...added()];
  const sure = [...new Map(all.map((each) => [each.code, each])).values()].filter(
    ({ code }) => !draft.removed.includes(code),
  );
  const unsure = hasTyped ? heard.unsure.filter(({ code }) => !sure.some((each) => each.code === code)) : [];
  const toggle = (stance, text, label, kind, changes) =>
    button(text, () => edit(changes), `chip.${kind}`, {
      "--colour": stance.colour,
      "aria-label": t(label, { stance: stance.text }),
    });
  return [
    excess() > 0 && el("span.warning", {}, t("say.too_long", { count: excess() })),
    isQueued && el("small", {}, t("say.queued_hint")),
    draft.text.trim() && !isQueued && [
      el("small", {}, t(isPack ? "say.pack_hears" : "say.table_hears")),
      !sure.length && heard.typed === typed() && el("small", {}, t("say.hears_nothing")),
    ],
    sure.map((each) => toggle(each, `${each.text} ×`, "say.remove", "sure", { removed: [...draft.removed, each.code] })),
    unsure.map((each) =>
      toggle(each, `${each.text}?`, "say.accept", "unsure", {
        accepted: [...draft.accepted, each],
        removed: draft.removed.filter((code) => code !== each.code),
      }),
    ),
  ];
}

function setDraft(next) {
  draft = next.text.trim() || next.sentFor ? next : { ...blank(), text: next.text };
  if (box.value !== draft.text) box.value = draft.text;
  box.style.height = "";
  if (draft.text) box.style.height = `${box.scrollHeight + 2}px`;
  kept.set(state.turn?.is_among_wolves ? "pack" : "draft", { [draftName]: draft });
  clearTimeout(hearingTimer);
  if (typed() && typed() !== heard.typed && [...typed()].length <= state.party.longest) {
    hearingTimer = setTimeout(() => send("hear", { typed: typed() }), HEARING_MS);
  }
}

/** Editing takes back a remark that was waiting. */
function edit(changes) {
  if (isQueued) send("hand_down");
  isQueued = false;
  setDraft({ ...draft, ...changes, sentFor: own.answered ? draft.sentFor : null });
  change();
}

function submit() {
  if (state.ask) return speak();
  isQueued = !isQueued;
  send(isQueued ? "hand_up" : "hand_down");
  change();
}

function speak(isSure = false) {
  if (!state.ask?.longest || excess() > 0) return;
  const codes = added().map(({ code }) => code);
  setDraft({ ...draft, sentFor: state.ask.id });
  answer("speak", { text: draft.text.trim(), typed: typed(), added: codes, removed: draft.removed, is_sure: isSure });
  if (!isSure && matchMedia("(pointer: coarse)").matches) box.blur();
}

// Ready-made lines.

export function openSayings(seat, path = []) {
  if (mayWrite()) return send("menu", { seat, path });
  const tags = seat ? state.seats[seat - 1].tags : [];
  if (seat) toast([seatName(seat), ...tags.map(({ text }) => text)].join(" · "));
}

onMessage("menu", ({ seat, path, options }) => {
  const take = (line) => {
    const gap = draft.text.trim() && own.language === "en" ? " " : "";
    const removed = draft.removed.filter((code) => !line.chips.some((each) => each.code === code));
    closeSheet();
    edit({ text: draft.text.trimEnd() + gap + line.text, lines: [...tapped(), line], removed });
  };
  const entry = ({ label, opens, line }) => {
    if (opens) return button(label, () => openSayings(seat, [...path, label]), "entry.opens");
    return line ? button(label, () => take(line), "entry") : el("p.hint", {}, label);
  };
  // These show only in here, since the offer alone tells the role.
  const acts = path.length || (seat && seat !== state.match.seat) ? [] : (state.turn?.interrupts ?? []);
  const interrupt = ({ act, name, warning }) => {
    const go = () => send("interrupt", { act, deal: state.match.number });
    return button(name, () => confirm(name, [warning], name, go), "entry.danger");
  };
  const tags = seat && !path.length && el("div.chips", {}, state.seats[seat - 1].tags.map(chip));
  const back = path.length && button(t("back"), () => openSayings(seat, path.slice(0, -1)));
  openSheet(path.at(-1) ?? (seat ? seatName(seat) : t("say.menu")), [tags, options.map(entry), acts.map(interrupt)], back);
});

onMessage("heard", (hearing) => {
  heard = hearing;
  change();
});

box.addEventListener("input", () => edit({ text: box.value }));
box.addEventListener("keydown", (event) => {
  // Safari ends an input method's composition before it tells of the Enter that did so.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("speak").firstChild.click();
});
// The keyboard closing would move the button from under the finger.
byId("speak").addEventListener("mousedown", (event) => event.preventDefault());

// As in the window, a draft is said as it stands when time is about to run out.
setInterval(() => {
  const { ask, deadline } = state;
  const isLate = ask?.longest && deadline && secondsLeft(deadline) < LAST_SECONDS;
  if (isLate && draft.text.trim() && triedFor !== ask.id) {
    triedFor = ask.id;
    closeSheet();
    speak(true);
  }
}, 500);
