// The connection to the host. It comes back by itself after a sleep or a change of network.

import { toast } from "./dom.js";
import { change, kept, own, state } from "./state.js";

const FAREWELLS = { 4001: "not_invited", 4002: "removed", 4003: "full", 4004: "replaced" };
const QUIET_MS = 8000;
const REPLY_MS = 4000;

const [linked = "", givenKey] = location.hash.slice(1).toLowerCase().split("/");
// A chat may have put a full stop after the link.
const invitation = linked.match(/^[0-9a-z]{0,64}/)[0] || kept.get("invitation") || "";
const handlers = { pong() {}, refused, state: update };
/** A key in the link is tried, but kept only if it has a seat: its sender knows it too. */
let keyOnTrial = givenKey?.match(/^[0-9a-f]{32}/)?.[0];
let key = keyOnTrial ?? ownKey();
let socket, watchdog, retry, unconfirmed;
let failures = 0;

function ownKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return keep(kept.get("key") ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

/** Where it can be stored, a key stays out of the address, which people copy to invite others. */
function keep(found) {
  kept.set("key", kept.get("key") ?? found);
  kept.set("invitation", invitation);
  history.replaceState(null, "", `#${invitation}${kept.get("key") === found ? "" : `/${found}`}`);
  return found;
}

export const ownLink = () => new URL(`#${invitation}/${key}`, location.href).href;

export const onMessage = (type, handler) => (handlers[type] = handler);

export function send(type, fields = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}

/** It is sent again after a lost connection, until the host has it on record. The host takes it once. */
export function answer(type, fields, ask = state.ask?.id) {
  if (!ask || own.answered === ask) return;
  unconfirmed = [type, { ...fields, ask }];
  send(...unconfirmed);
  change({ answered: ask });
}

/** Gives the answer that was on its way, which the host has not taken. */
export function takeBack() {
  const taken = unconfirmed;
  unconfirmed = null;
  change({ answered: null });
  return taken;
}

export function connect() {
  hangUp();
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  socket = new WebSocket(address);
  socket.onopen = () => send("hello", { invitation, key, language: own.language });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    failures = 0;
    expect(QUIET_MS, probe);
    handlers[message.type](message);
  };
  socket.onclose = ({ code }) => (FAREWELLS[code] ? stayAway(FAREWELLS[code]) : tryAgain());
  expect(2 * REPLY_MS, tryAgain);
}

export function stayAway(why) {
  hangUp();
  change({ link: why });
}

function hangUp() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}

function tryAgain() {
  stayAway("lost");
  retry = setTimeout(connect, Math.min(3000, 200 * 2 ** failures++));
}

function expect(milliseconds, otherwise) {
  clearTimeout(watchdog);
  watchdog = setTimeout(otherwise, milliseconds);
}

/** A socket that died while the phone slept still looks open. */
function probe() {
  if (own.link === "lost") connect();
  else if (own.link === "open") {
    send("ping");
    expect(REPLY_MS, tryAgain);
  }
}

function refused({ text }) {
  takeBack();
  toast(text);
}

function update({ type, log, ...parts }) {
  if (keyOnTrial) {
    keyOnTrial = null;
    key = parts.me ? keep(key) : ownKey();
    if (!parts.me) return connect();
  }
  for (const time of [parts.timer, parts.deadline]) if (time) time.toldAt = performance.now();
  Object.assign(state, parts);
  if (log?.start === 0) state.lines = [];
  if (log) state.lines.push(...log.lines);
  const isSettled = state.taken === own.answered || (state.ask && state.ask.id !== own.answered);
  if (isSettled) unconfirmed = own.answered = null;
  else if (unconfirmed && state.ask && (parts.ask || parts.party)) send(...unconfirmed);
  change({ link: "open" });
}

addEventListener("online", probe);
addEventListener("hashchange", () => location.reload());
document.addEventListener("visibilitychange", () => document.hidden || probe());
