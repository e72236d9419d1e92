// The round table: the seats about it, the stage upon it, and a ballot's arrows.

import { openSayings } from "./composer.js";
import { pick } from "./dock.js";
import { button, byId, chip, draw, el, face, fill, icon, svg } from "./dom.js";
import { send } from "./link.js";
import { speechParts } from "./log.js";
import { hasText, isInSight, own, seatName, state, t } from "./state.js";

const WIDE = 700;
const TIMERS_OVER_A_SPEECH = ["speak", "campaign", "campaign_tie", "defend"];

export function drawTable() {
  const arena = byId("arena");
  if (!arena.clientHeight) return;
  const { match, ask } = state;
  const plan = planFloor(arena.clientWidth, arena.clientHeight, match.players.length, match.seat ?? 1);
  const staged = onStage();
  const showsSecrets = own.showsSecrets || match.is_all_shown || (match.night !== null && ask);
  const looks = (showsSecrets && state.secret_seats) || state.seats;
  for (const [name, pixels] of Object.entries(plan.sizes)) arena.style.setProperty(`--${name}`, `${pixels}px`);
  arena.classList.toggle("wide", plan.isWide);

  const seats = byId("seats");
  seats.setAttribute("aria-label", t("table.seats"));
  if (seats.children.length !== looks.length) {
    fill(seats, looks.map((_, place) => button("", () => tap(place + 1), "seat")));
  }
  looks.forEach((look, place) => drawSeat(seats.children[place], place + 1, look, plan, staged));
  draw(byId("stage"), [own.language, staged, state.result, isMineToSkip(staged)], () => stage(staged));
  draw(byId("arrows"), [staged?.votes, plan], () => arrows(staged?.votes ?? [], plan));
}

/** Seats at even steps round a rounded oval, with one's own at the bottom. */
function planFloor(width, height, count, bottom) {
  const isWide = width >= WIDE;
  const step = (1.55 * (width + height)) / count;
  const size = Math.round(Math.max(26, Math.min(isWide ? 96 : 54, step * 0.45, height / 6.2)));
  const slot = Math.round(Math.min(size * 1.75, step * 0.8));
  const below = isWide ? 52 : 34;
  const centre = { x: width / 2, y: (height - below + 10) / 2 };
  const across = Math.min(width / 2 - slot / 2 - 4, height * 0.95);
  const down = centre.y - size / 2 - 8;
  const squareness = isWide ? 2.35 : 3.3;
  const rim = Array.from({ length: 721 }, (_, place) => {
    const [sin, cos] = [Math.sin((place * Math.PI) / 360), Math.cos((place * Math.PI) / 360)];
    const reach = (Math.abs(sin) ** squareness + Math.abs(cos) ** squareness) ** (-1 / squareness);
    return { x: centre.x - across * reach * sin, y: centre.y + down * reach * cos };
  });
  // A seat with its name and tags is taller than it is wide.
  const tall = slot / (size + below);
  let length = 0;
  const along = rim.map(({ x, y }, i) => (length += i && Math.hypot(x - rim[i - 1].x, (y - rim[i - 1].y) * tall)));
  const spots = Array.from({ length: count }, (_, place) => {
    const share = ((place + 1 - bottom + count) % count) / count;
    return rim[along.findIndex((reached) => reached >= share * length)];
  });
  const sizes = { size, slot, across, down, middle: centre.y };
  return { spots, centre, sizes, isWide };
}

/** The latest line in sight, unless the table has since begun to wait for something. */
function onStage() {
  const { timer, match } = state;
  const line = state.lines.filter((each) => each.kind !== "aside" && isInSight(each)).pop();
  if (TIMERS_OVER_A_SPEECH.includes(timer?.kind) && match.speaker) {
    const text = t(match.speaker === match.seat ? "timer.my_turn" : "timer.speaker", { seat: seatName(match.speaker) });
    return { text, icon: "speech", lit: [match.speaker] };
  }
  if ((timer?.kind === "hush" && line?.is_secret) || state.ask?.is_remark) return line;
  if (timer && hasText(`timer.${timer.kind}`)) {
    const icons = { hush: "hidden", deal: "eye", vote: "vote", elect: "badge", run: "badge", remark: "speech" };
    return { text: t(`timer.${timer.kind}`), icon: icons[timer.kind] ?? "hourglass", lit: [] };
  }
  return line;
}

const isMineToSkip = (staged) =>
  Boolean(staged?.kind && state.turn && !state.turn.is_out && state.match.night === null && !state.ask);

function stage(staged) {
  const { result } = state;
  if (result) {
    const emblem = { village: "sun", wolves: "werewolf", lovers: "heart", jester: "jester" }[result.winner];
    return [icon(emblem ?? "scales", "var(--gold)"), el("h2", {}, result.title), el("p.hint", {}, result.ending)];
  }
  if (!staged) return null;
  const skip = ({ currentTarget }) => {
    currentTarget.disabled = true;
    send("next");
  };
  const next = isMineToSkip(staged) && button(t("table.next"), skip, "quiet");
  if (staged.kind === "speech") return [el("div.speech", {}, speechParts(staged)), next];
  return [
    icon(staged.icon, staged.colour ?? "var(--gold)"),
    el(staged.kind === "title" ? "h2" : "p", {}, staged.text),
    staged.rows?.map((row) => el("p.hint.row", {}, row)),
    next,
  ];
}

function drawSeat(element, seat, look, plan, staged) {
  const { match, ask } = state;
  const player = match.players[seat - 1];
  const whyNot = ask?.why_not[seat];
  const votes = staged?.tally?.find(([target]) => target === seat)?.[1];
  const isMinded = match.minded.includes(seat) && !look.is_out && !state.result;
  const tags = [...look.tags, ...(isMinded ? [{ text: t("table.minded"), colour: "var(--muted)" }] : [])];
  const marks = {
    out: look.is_out,
    me: seat === match.seat,
    person: match.people.includes(seat),
    lit: Boolean(staged?.lit.includes(seat)),
    barred: Boolean(whyNot),
    offered: whyNot === "",
  };
  for (const [name, isOn] of Object.entries(marks)) element.classList.toggle(name, isOn);
  element.style.left = `${plan.spots[seat - 1].x}px`;
  element.style.top = `${plan.spots[seat - 1].y}px`;
  element.setAttribute("aria-pressed", own.picked.includes(seat));
  element.setAttribute("aria-label", [seatName(seat), ...tags.map((tag) => tag.text), whyNot].filter(Boolean).join(", "));
  const isRoomy = plan.isWide && tags.length < 3;
  draw(element, [own.language, player, look, tags, votes, isRoomy, marks.me], () => [
    face(player.face),
    look.is_out && el("span.grave", {}, icon("grave")),
    look.emblem && el("span.emblem", {}, icon(look.emblem)),
    look.role && el("span.role", {}, icon(look.role.icon, look.role.colour)),
    votes && el("span.votes", {}, t("table.votes", { count: votes })),
    el("span.name", {}, el("b", {}, String(seat)), el("bdi", {}, marks.me ? t("you") : player.name)),
    el("span.tags", {}, tags.map(isRoomy ? chip : shortTag)),
  ]);
}

function shortTag(tag) {
  const { short = { text: tag.text }, colour } = tag;
  return short && el("span.chip", { "--colour": colour }, short.icon && icon(short.icon), short.text);
}

function tap(seat) {
  if (state.ask?.picks) pick(seat);
  else openSayings(seat);
}

function arrows(votes, { spots, centre, sizes }) {
  const head = svg("path", { d: "M0 0 6 3 0 6z" });
  const marker = { id: "head", viewBox: "0 0 6 6", refX: 4, refY: 3, markerWidth: 5, markerHeight: 5, orient: "auto" };
  const curves = votes
    .filter(([voter, target]) => target && target !== voter)
    .map(([voter, target]) => {
      const [from, to] = [spots[voter - 1], spots[target - 1]];
      const bend = { x: (from.x + to.x + 2 * centre.x) / 4, y: (from.y + to.y + 2 * centre.y) / 4 };
      const short = (sizes.size * 0.62) / Math.hypot(bend.x - to.x, bend.y - to.y);
      const end = `${to.x + (bend.x - to.x) * short} ${to.y + (bend.y - to.y) * short}`;
      return svg("path", { class: "arrow", d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end}` });
    });
  return [svg("marker", marker, head), curves];
}

new ResizeObserver(() => state.match && drawTable()).observe(byId("arena"));
