// What everyone sees: whose turn it is, the order and the latest events.

import { byId, html, redraw, say } from "./dom.js";

const HEADLINES = { setup: "Get ready", initiative: "Initiative", combat: "Get ready", ended: "The end" };
const SIDES = { party: "Party", foes: "Foe", neutral: "Neutral" };
const SCALES = [1, 0.9, 0.8, 0.7, 0.6];
const MOST_DEAD_NAMED = 4;

const opened = new Set(); // The conditions whose meaning has been asked for.
let lastTurn, lastEvents;

new ResizeObserver(() => shrinkToFit(byId("order"))).observe(byId("order-panel"));

export function showFight(fight, me) {
  say("round", fight.phase === "combat" ? `Round ${fight.round}` : "");
  say("turn", fight.turn ? `${fight.turn}’s turn` : HEADLINES[fight.phase]);
  say("next", fight.next ? `Next: ${fight.next}` : "");
  showOrder(fight, me);
  showEvents(fight.events);
}

function showOrder(fight, me) {
  const list = byId("order");
  redraw(list, [fight.order, fight.meanings, fight.next, me], () =>
    fight.order.length
      ? withTheDeadLast(fight.order).map((row) => rowOf(row, fight, me))
      : [html("li", { class: "empty" }, "The GM is setting the scene.")],
  );
  shrinkToFit(list);
  const active = list.querySelector("[aria-current]");
  if (active && fight.turn !== lastTurn) list.scrollTop = active.offsetTop - list.clientHeight / 4;
  lastTurn = fight.turn;
}

// Several dead foes share one last row, as they do for the GM.
function withTheDeadLast(order) {
  const dead = order.filter((row) => row.health === "dead" && row.side === "foes" && !row.active);
  if (dead.length < 2) return order;
  const name = dead.length > MOST_DEAD_NAMED ? `${dead.length} foes` : dead.map((row) => row.name).join(", ");
  return [...order.filter((row) => !dead.includes(row)), { ...dead[0], name }];
}

// Nobody scrolls a TV. On a phone the list is as long as it likes, so it always fits.
function shrinkToFit(list) {
  for (const scale of SCALES) {
    list.style.fontSize = `${scale}rem`;
    if (list.scrollHeight <= list.clientHeight + 1) return;
  }
}

function rowOf(row, fight, me) {
  const dead = row.health === "dead";
  const meanings = Object.entries(fight.meanings).find(([name]) => name === row.name);
  return html(
    "li",
    { class: `row ${row.side} ${dead ? "dead" : ""}`, "aria-current": row.active && "true" },
    html("span", { class: "side", role: "img", "aria-label": SIDES[row.side] }),
    html(
      "span",
      { class: "name" },
      html("bdi", {}, row.name),
      row.name === me && html("small", {}, " you"),
      row.name === fight.next && html("small", {}, " next"),
    ),
    health(row),
    !dead && tags(row, new Map(Object.entries(meanings ? meanings[1] : {}))),
  );
}

export function health(row) {
  const own = row.numbers;
  if (!own || own.hp === null || !own.max_hp || row.health === "dead") {
    const word = own && own.taken && row.health === "hurt" ? `${own.taken} taken` : row.health;
    return html("span", { class: "health", "data-health": row.health }, word);
  }
  const fill = html("span");
  fill.style.width = `${Math.min(100, (100 * own.hp) / own.max_hp)}%`;
  return html(
    "span",
    { class: "health", "data-health": row.health },
    html("span", { class: "bar", "aria-hidden": "true" }, fill),
    html("b", {}, `${own.hp}${own.temp_hp ? `+${own.temp_hp}` : ""}/${own.max_hp}`),
    html("span", { class: "unseen" }, " hit points"),
  );
}

function tags(row, meanings) {
  if (row.health === "dead") return false;
  const own = row.numbers;
  const found = Object.entries(row.conditions).map(([name, level]) => condition(row, name, level, meanings));
  if (own && own.status === "down") {
    found.unshift(html("span", { class: "tag bad" }, `dying: ${own.successes} made, ${own.failures} failed`));
  } else if (own && own.status === "stable") {
    found.unshift(html("span", { class: "tag" }, "stable"));
  }
  if (row.concentrating) {
    found.push(html("span", { class: "tag magic" }, own ? `concentrating: ${own.concentration}` : "concentrating"));
  }
  return found.length > 0 && html("div", { class: "tags" }, found);
}

// Nobody taps a TV, so the conditions of whoever's turn it is explain themselves.
function condition(row, name, level, meanings) {
  const label = name.replace(/-/g, " ") + (level > 1 ? ` ${level}` : "");
  const lines = meanings.get(name) || [];
  if (!lines.length) return html("span", { class: "tag" }, label);
  const key = `${row.name}\n${name}`;
  const note = (event) => (event.currentTarget.parentNode.open ? opened.delete(key) : opened.add(key));
  return html(
    "details",
    { open: (opened.has(key) || (row.active && isFew(row))) && "" },
    html("summary", { class: "tag", "data-key": key, click: note }, label),
    html("p", {}, lines.join(" ")),
  );
}

const isFew = (row) => Object.keys(row.conditions).length <= 2;

function showEvents(events) {
  const draw = () =>
    events.length
      ? events.map((line) => html("li", { class: line.tone }, line.text)).reverse()
      : [html("li", { class: "empty" }, "Nothing yet.")];
  const texts = events.filter((line) => line.tone === "result").map((line) => line.text);
  if (redraw(byId("events"), events, draw) && lastEvents) say("news", added(lastEvents, texts).join(". "));
  lastEvents = texts;
}

// The lines after the longest end of the old list that begins the new one.
function added(before, now) {
  for (let kept = Math.min(before.length, now.length); kept > 0; kept--) {
    if (before.slice(-kept).every((text, at) => text === now[at])) return now.slice(kept);
  }
  return before.length ? [] : now;
}
