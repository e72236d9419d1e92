// Below the table: one's card, the decision that is asked, and whatever else one may do.

import { drawComposer, mayWrite, openSayings } from "./composer.js";
import { button, byId, draw, el, icon, toast } from "./dom.js";
import { answer, connect, onMessage, send, takeBack } from "./link.js";
import { closeSheet, confirm, isMenuOpen } from "./sheets.js";
import { change, own, seatName, state, t, watch } from "./state.js";

const SETTLING_MS = 500;

let asked = null;
let askedAt = 0;
let isDoubting = false;
let missed;

export function drawDock() {
  const { ask, turn, card, result, me, party, match } = state;
  if (asked !== (ask?.id ?? null)) beginAsk(ask);
  if (turn && missed !== undefined && turn.missed && turn.missed !== missed) toast(t("table.missed"));
  missed = turn?.missed;
  const isSent = Boolean(ask) && own.answered === ask.id;
  byId("dock").classList.toggle("asked", Boolean(ask));
  draw(byId("ask"), [own.language, ask], () => ask && question(ask));
  drawCard(card && !result);
  drawComposer();
  const subject = [own.language, ask, isSent, own.picked, turn, result, me, party, match.night, match.minded];
  draw(byId("actions"), subject, () => {
    if (result) return afterTheMatch(result);
    return ask && !ask.longest ? choices(ask, isSent) : meanwhile();
  });
}

function beginAsk(ask) {
  asked = ask?.id ?? null;
  askedAt = performance.now();
  own.picked = [];
  const isChoice = ask && !ask.longest;
  if (isDoubting || (isChoice && !isMenuOpen())) closeSheet();
  isDoubting = false;
  if (isChoice && !isMenuOpen()) document.activeElement?.blur();
  if (ask?.longest && matchMedia("(pointer: fine)").matches) queueMicrotask(() => byId("draft").focus());
  // In one room, a buzz would tell the neighbours who has a part in the night.
  if (ask && !state.party.is_aloud && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

export function pick(seat) {
  const { why_not: whyNot, picks } = state.ask;
  if (whyNot[seat]) return toast(whyNot[seat]);
  change({ picked: [...own.picked.filter((each) => each !== seat), seat].slice(-picks) });
}

const question = ({ title, rule, news, is_remark: isRemark }) => [
  el("h2", {}, title),
  !isRemark && el("p.hint", {}, rule),
  news.map((line) => el("p", {}, line)),
];

function choices({ picks, confirm: wording, buttons }, isSent) {
  const seats = [...own.picked].sort((one, other) => one - other);
  const isWhole = seats.length === picks;
  const named = wording.replace("{seat}", () => seats.map(seatName).join(t("and")));
  const prompt = picks > 1 ? t("ask.pick_several", { count: picks }) : t("ask.pick");
  const choose = (choice) => () => answer("choose", { choice });
  return [
    picks > 0 &&
      button(isWhole ? named : prompt, choose(picks > 1 ? seats : seats[0]), "primary", {
        id: "confirm",
        disabled: isSent || !isWhole,
      }),
    buttons.map(({ choice, text, why_not: whyNot }) =>
      button(text, choose(choice), ["heal", "run"].includes(choice) ? "primary" : "", {
        disabled: isSent || Boolean(whyNot),
        title: whyNot,
      }),
    ),
  ];
}

function meanwhile() {
  const { turn, ask, match, party, me } = state;
  if (!turn) {
    const join = !me && party.has_room && button(t("door.join_next"), () => watch(false));
    return !match.seat && [el("p.hint", {}, t("table.watching")), join];
  }
  if (turn.is_out) {
    return [el("p.hint", {}, t("table.out")), turn.may_see_all && button(t("table.see_all"), () => send("see_all"))];
  }
  if (match.minded.includes(match.seat)) return button(t("link.come_back"), connect, "primary");
  if (!mayWrite()) return el("p.hint", {}, t(match.night ? "table.asleep" : "card.hold"));
  const moveOn = t(turn.floor.has_moved_on ? "say.moved_on" : turn.is_among_wolves ? "say.move_on_pack" : "say.move_on");
  return [
    button(`+ ${t("say.menu")}`, () => openSayings(null), "quiet", { id: "sayings" }),
    ask && button(t("say.pass"), () => answer("choose", { choice: null }), "quiet", { id: "pass" }),
    turn.floor.is_open &&
      button(moveOn, () => send("move_on"), "quiet", { id: "move-on", disabled: turn.floor.has_moved_on }),
  ];
}

function afterTheMatch({ has_won: hasWon, again, has_asked_again: hasAsked }) {
  const { me, party, match } = state;
  const tally = t("result.asked", { count: again, total: party.members.length });
  const playAgain = () => send(me.is_leader ? "start" : "again");
  return [
    hasWon !== null && el("h2.verdict", {}, t(hasWon ? "result.won" : "result.lost")),
    me && button(t("result.again"), playAgain, "primary", { id: "again", disabled: hasAsked }),
    !me && party.has_room && button(t("door.join_next"), () => watch(false), "primary"),
    button(t("result.story"), () => send("story"), "", { id: "story" }),
    me?.is_leader && button(t("result.lobby"), () => send("lobby", { deal: match.number })),
    again > 0 && el("p.hint", {}, tally),
  ];
}

onMessage("doubts", ({ ask, doubts }) => {
  const doubted = takeBack();
  if (!doubted || ask !== state.ask?.id) return;
  const [type, fields] = doubted;
  isDoubting = true;
  confirm(t("ask.doubt"), doubts, t("ask.sure"), () => answer(type, { ...fields, is_sure: true }, ask));
});

// The second half of a double tap must not answer the question that has just come up under it.
byId("dock").addEventListener(
  "click",
  (event) => event.isTrusted && state.ask && performance.now() - askedAt < SETTLING_MS && event.stopPropagation(),
  { capture: true },
);

// The card. It is not in the page at all until it is held.

const cardButton = byId("card");
const held = byId("held");

function drawCard(isDealt) {
  cardButton.hidden = !isDealt;
  cardButton.setAttribute("aria-label", t("card.hold"));
  cardButton.classList.toggle("beckons", state.timer?.kind === "deal");
  draw(cardButton, own.language, () => [icon("logo"), el("small", {}, t("card.short"))]);
  hold(Boolean(isDealt) && !held.hidden);
}

function hold(isHeld) {
  const { card } = state;
  held.hidden = !isHeld;
  draw(held, isHeld && card, () => isHeld && [
    el("div.playing-card", { "--colour": card.colour }, icon(card.role), el("h2", {}, card.name)),
    el(
      "div.card",
      {},
      el("p", {}, card.power),
      el("p.hint", {}, card.side),
      card.acts_out_of_turn && el("p.hint", {}, t("card.out_of_turn")),
      card.facts.map(({ text, colour }) => el("p.fact", { "--colour": colour }, text)),
    ),
  ]);
}

cardButton.addEventListener("pointerdown", (event) => {
  cardButton.setPointerCapture(event.pointerId);
  hold(true);
});
cardButton.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && hold(true));
for (const release of ["pointerup", "pointercancel", "keyup", "blur"]) {
  cardButton.addEventListener(release, () => hold(false));
}
cardButton.addEventListener("contextmenu", (event) => event.preventDefault());
