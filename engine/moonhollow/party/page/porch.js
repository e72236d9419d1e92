// The screens before a match: a message, the door where one gives a name, and the lobby.

import { button, byId, chip, draw, el, face, icon, linkBox } from "./dom.js";
import { connect, send } from "./link.js";
import { confirmRemoval } from "./sheets.js";
import { change, kept, own, state, t, watch } from "./state.js";

const wish = { name: "", face: "", is_remembered: false, ...kept.get("wish") };
let hasKnocked = false;
let wasEditing = false;

export function drawPorch(isConnected, isInside) {
  const porch = byId("porch");
  const { me, party, lobby } = state;
  if (me && own.isEditing && !wasEditing) Object.keys(wish).forEach((part) => (wish[part] = me[part]));
  wasEditing = own.isEditing;
  if (hasKnocked && me && Object.keys(wish).every((part) => me[part] === wish[part])) {
    hasKnocked = false;
    byId("toast").hidden = true;
    if (own.isEditing) return change({ isEditing: false });
  }
  if (!isConnected) draw(porch, [own.language, own.link], notice);
  else if (isInside) draw(porch, [own.language, me, party, lobby], () => lobby && lobbyParts());
  else draw(porch, [own.language, me?.id, party.has_room, Boolean(state.match)], door);
}

function notice() {
  const mayReturn = ["left", "replaced", "full"].includes(own.link);
  return el(
    "section.card.centred",
    {},
    icon("logo", "var(--gold)"),
    el("p", { role: "status" }, t(`link.${own.link}`)),
    mayReturn && button(t("link.come_back"), connect, "primary"),
  );
}

function door() {
  const { me, party } = state;
  const free = party.faces.filter((key) => !party.members.some((each) => each.face === key));
  wish.face ||= free[Math.floor(Math.random() * free.length)] ?? party.faces[0];
  const input = (properties, take) =>
    el("input", { ...properties, oninput: ({ target }) => Object.assign(wish, take(target)) });
  const name = input(
    { name: "name", value: wish.name, required: true, maxLength: 40, autocomplete: "nickname" },
    ({ value }) => ({ name: value.trim().split(/\s+/).join(" ") }),
  );
  const faces = party.faces.map((key, place) => {
    const label = t("door.face_number", { number: place + 1 });
    const choice = { type: "radio", name: "face", checked: key === wish.face, "aria-label": label };
    return el("label", {}, input(choice, () => ({ face: key })), face(key));
  });
  const remember = input({ type: "checkbox", checked: wish.is_remembered }, ({ checked }) => ({
    is_remembered: checked,
  }));
  const onsubmit = (event) => {
    event.preventDefault();
    kept.set("wish", wish);
    hasKnocked = true;
    send("join", wish);
    change();
  };
  const action = t(me ? "door.save" : state.match ? "door.join_next" : "door.join");
  return el(
    "form.card",
    { onsubmit },
    el("p.tagline", {}, t("door.tagline")),
    (me || party.has_room) && [
      el("label.field", {}, t("door.name"), name),
      el("div.faces", { role: "radiogroup", "aria-label": t("door.face") }, faces),
      el("label.tick", {}, remember, t("door.remember")),
      el("button.primary.large", {}, action),
    ],
    button(t(me ? "back" : "door.watch"), () => watch(true), "quiet"),
  );
}

function lobbyParts() {
  const { lobby, party, me } = state;
  const leads = me?.is_leader;
  const others = ["bots", "agents"].filter((kind) => lobby[kind] && (kind !== "bots" || !lobby.obstacle));
  const people = el(
    "section.card",
    {},
    el("h2", {}, t("lobby.title")),
    el("ul.members", {}, party.members.map(member)),
    el("p.hint", {}, others.map((kind) => t(`lobby.${kind}`, { count: lobby[kind] })).join(" · ")),
    lobby.needs_a_screen && el("p.hint", {}, t("lobby.shared_screen")),
    lobby.obstacle && el("p.warning", {}, lobby.obstacle),
    leads
      ? button(t("lobby.start"), () => send("start"), "primary.large", { disabled: Boolean(lobby.obstacle) })
      : el("p.tagline", {}, t("lobby.waiting")),
  );
  const settings = el("section.card", {}, el("h2", {}, t("lobby.settings")), lobby.settings.map(setting));
  return [el("div.column", {}, people, lobby.invitation && invitation(lobby.invitation)), settings];
}

function member({ id, name, face: key }) {
  const { lobby, me } = state;
  const title = t("lobby.remove", { name });
  return el(
    "li",
    {},
    face(key),
    el("bdi", {}, name),
    id === me?.id && chip({ text: t("you"), colour: "var(--green)" }),
    id === lobby.leader && chip({ text: t("lobby.host"), colour: "var(--gold)" }),
    lobby.asleep.includes(id) && chip({ text: t("lobby.asleep"), colour: "var(--muted)" }),
    me?.is_leader && id !== me.id && button("×", () => confirmRemoval(id, name), "quiet", { "aria-label": title }),
  );
}

function setting({ name, title, value, choices, hint }) {
  const options = choices.map(([each, label]) => el("option", { value: each, selected: each === value }, label));
  const onchange = ({ target }) => send("set", { name, value: target.value });
  const shown = state.me?.is_leader
    ? el("select", { name, onchange }, options)
    : el("b", {}, new Map(choices).get(value));
  return [el("label.setting", {}, el("span", {}, title), shown), hint && el("p.hint", {}, hint)];
}

function invitation({ url, code }) {
  return el(
    "section.card.centred",
    {},
    el("img.code", { src: code, alt: t("lobby.code") }),
    el("p.hint", {}, t("lobby.invite")),
    linkBox(url, t("lobby.address")),
    button(t("lobby.renew"), () => send("renew"), "quiet"),
  );
}
