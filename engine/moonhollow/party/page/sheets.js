// What is laid over the page: the menu, a question, the rules, the copilot and the whole story.

import { toggleReadingAloud } from "./aloud.js";
import { button, byId, el, face, fill, icon, linkBox } from "./dom.js";
import { connect, onMessage, ownLink, send, stayAway } from "./link.js";
import { logLine } from "./log.js";
import { change, kept, own, seatName, state, t, watch } from "./state.js";

const sheet = byId("sheet");

export function openSheet(title, body, ...buttons) {
  const close = button(t(buttons.some((each) => each?.id === "yes") ? "cancel" : "close"), closeSheet);
  const content = el("div.content", { tabIndex: -1, autofocus: true }, body);
  fill(sheet, el("div.frame", {}, el("h2", {}, title), content, el("div.buttons", {}, close, buttons)));
  sheet.setAttribute("aria-label", title);
  if (!sheet.open) sheet.showModal();
  content.focus();
}

export const isMenuOpen = () => sheet.open && sheet.getAttribute("aria-label") === t("menu");

export function closeSheet() {
  if (sheet.open) sheet.close();
  fill(sheet);
}

export function confirm(title, paragraphs, yes, then) {
  const agree = () => {
    then();
    closeSheet();
  };
  openSheet(title, paragraphs.map((text) => el("p", {}, text)), button(yes, agree, "primary", { id: "yes" }));
}

export function confirmRemoval(id, name) {
  const title = t("lobby.remove", { name });
  confirm(title, [t("lobby.remove_warning")], title, () => send("remove", { name: id }));
}

export function switchLanguage() {
  const language = own.language === "zh" ? "en" : "zh";
  kept.set("language", language);
  change({ language });
  if (own.link === "open") connect();
}

export function openMenu() {
  const { me, party, match, turn, result } = state;
  const isInPlay = Boolean(match && !result) || party.is_stopped;
  const entry = (text, then) => {
    const go = () => {
      closeSheet();
      then();
    };
    return button(text, go, "entry");
  };
  const toggleSecrets = () => change({ showsSecrets: !own.showsSecrets });
  const nameOf = (id) => party.members.find((each) => each.id === id)?.name;
  const minding = ([seat, id]) =>
    id !== me.id && nameOf(id) && !match.minded.includes(Number(seat)) &&
    entry(t("more.mind", { name: nameOf(id) }), () => send("mind", { name: id }));
  const handover = ([seated, newcomer]) => {
    const title = t("more.hand_over", { name: nameOf(seated), newcomer: nameOf(newcomer) });
    return entry(title, () => send("hand_over", { name: seated, value: newcomer }));
  };
  const ending = () => confirm(t("more.end"), [t("more.end_warning")], t("more.end"), () => send("lobby", { deal: match?.number }));
  const removal = ({ id, name }) => entry(t("lobby.remove", { name }), () => confirmRemoval(id, name));
  openSheet(t("menu"), [
    party.copilot && turn && !turn.is_out && entry(t("more.copilot"), () => send("advice")),
    entry(t("more.rules"), () => send("rules")),
    match?.seat && entry(t(own.showsSecrets ? "more.hide_secrets" : "more.show_secrets"), toggleSecrets),
    match && !match.seat && "speechSynthesis" in window &&
      entry(t(own.readsAloud ? "more.stop_reading" : "more.read_aloud"), toggleReadingAloud),
    party.has_story && entry(t("result.story"), () => send("story")),
    entry(t("other_language"), switchLanguage),
    me && [
      !isInPlay && entry(t("more.edit"), () => change({ isEditing: true })),
      entry(t("more.own_link"), showOwnLink),
      entry(t("more.leave"), leave),
    ],
    me?.is_leader && isInPlay && [
      match && !match.is_paused && entry(t("more.pause"), () => send("pause")),
      party.handovers.map(handover),
      Object.entries(match?.members ?? {}).map(minding),
      party.members.filter(({ id }) => id !== me.id).map(removal),
      entry(t("more.end"), ending),
    ],
    el("p.credits", {}, t("more.credits")),
  ]);
}

function showOwnLink() {
  const title = t("more.own_link");
  openSheet(title, [el("p", {}, t("more.own_link_warning")), linkBox(ownLink(), title)]);
}

function leave() {
  send("leave");
  if (state.match?.seat && !state.result) stayAway("left");
  else watch(false);
}

onMessage("rules", ({ sections }) => {
  const role = ({ icon: emblem, colour, name, power }) =>
    el("p.news", {}, icon(emblem, colour), el("span", {}, el("b.fact", { "--colour": colour }, name), " ", power));
  const section = ({ title, texts, roles }) => [el("h3", {}, title), texts.map((text) => el("p", {}, text)), roles.map(role)];
  openSheet(t("more.rules"), sections.map(section));
});

onMessage("story", ({ players, lines }) =>
  openSheet(t("result.story"), el("div.story", {}, lines.map((line) => logLine(line, players)))),
);

onMessage("advice", ({ title, move, seats }) => {
  const suspect = ({ seat, chance, percent, colour, reasons }) =>
    el(
      "div.speech.suspect",
      { "--colour": colour, "--share": `${100 * chance}%` },
      face(state.match.players[seat - 1].face),
      el("header", {}, seatName(seat), el("b.fact", {}, percent)),
      el("div.bar"),
      reasons.map((reason) => el("p.hint", {}, reason)),
    );
  openSheet(t("more.copilot"), [move && el("p.note", {}, move), el("p.hint", {}, title), seats.map(suspect)]);
});

sheet.addEventListener("click", ({ target }) => target === sheet && closeSheet());
sheet.addEventListener("close", () => change());
