// A player's own part: the seat, the sheet, what they are asked, and what they propose.

import { nudge } from "./alerts.js";
import { byId, html, redraw, remembered, say } from "./dom.js";
import { health } from "./fight.js";
import { post, reconnect } from "./link.js";

const MOST_PIPS = 6;
const TOLD_MS = 20000;
// A question may replace another under a finger that is already on its way down.
const SETTLING_MS = 350;
const FATES = { waiting: "Waiting", accepted: "Accepted", declined: "Not taken" };

let view, asking, askedAt, answering, lastTitle, lastQuestion, toldTimer, sending;
let onlyWatching = remembered("watching") === "true";

export function showSeat(latest) {
  const was = view && view.table && view.table.you;
  view = latest;
  const { fight, table } = view;
  const you = table && table.you;
  const canSit = Boolean(table && table.seats.length && !you);
  const wasChoosing = byId("seats").contains(document.activeElement);
  byId("seats").hidden = !canSit || onlyWatching;
  byId("join").hidden = !canSit || !onlyWatching;
  for (const id of ["you", "leave", "sound"]) byId(id).hidden = !you;
  document.body.classList.toggle("seated", Boolean(you));
  if (canSit) showSeats(table.seats);
  if (was && canSit && !sending) tell(`You are no longer seated as ${was.name}.`);
  if (you && wasChoosing) byId("you-name").focus({ preventScroll: true });
  showQuestion(you);
  if (you) {
    showSheet(you, fight.order.find((row) => row.name === you.name));
    showProposing(you, fight.order);
  }
}

function tell(message, isBad = false) {
  byId("told").textContent = message;
  byId("told").classList.toggle("bad", isBad);
  clearTimeout(toldTimer);
  toldTimer = setTimeout(() => say("told", ""), TOLD_MS);
}

async function send(path, body) {
  if (sending) return false;
  sending = true;
  document.body.classList.add("sending");
  const { ok, message } = await post(path, body);
  sending = false;
  document.body.classList.remove("sending");
  tell(message, !ok);
  return ok;
}

function button(label, click, more = {}) {
  return html("button", { type: "button", "data-key": label, click, ...more }, label);
}

function watchOnly(wanted) {
  onlyWatching = remembered("watching", String(wanted)) === "true";
  showSeat(view);
  (wanted ? byId("join") : byId("seats").querySelector("button:enabled")).focus();
}

function showSeats(seats) {
  // The stream that is open was opened without the seat's key.
  const sit = (name) => async () => (await send("sit", { name })) && reconnect();
  redraw(byId("seat-buttons"), seats, () => [
    ...seats.map(({ name, taken }) =>
      button(taken ? `${name} (taken)` : name, sit(name), { class: "main", disabled: taken && "" }),
    ),
    button("Just watching", () => watchOnly(true)),
  ]);
}

function showSheet({ name, sheet }, row) {
  say("you-name", name);
  const fact = (label, value) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  const counts = (list) => list.map((count) => fact(count.name, pips(count)));
  const { ac } = row.numbers;
  redraw(byId("sheet"), [sheet, row], () => [
    health(row),
    html("dl", {}, ac !== null && fact("AC", ac), fact("Move", sheet.movement), counts(sheet.counters)),
    sheet.slots.length > 0 && html("dl", { class: "slots", "aria-label": "Spell slots" }, counts(sheet.slots)),
  ]);
}

function pips({ left, most }) {
  if (most > MOST_PIPS) return `${left}/${most}`;
  const marks = "●".repeat(Math.max(0, left)) + "○".repeat(most - Math.max(0, left));
  return html("span", { class: "pips", role: "img", "aria-label": `${left} of ${most}` }, marks);
}

async function answer(reply) {
  if (performance.now() < askedAt) return;
  answering = asking;
  if (!(await send("answer", { asking, reply }))) answering = null;
}

function showQuestion(you) {
  const now = you ? you.asking : null;
  if (now === asking) return;
  const form = byId("question");
  const hadFocus = form.contains(document.activeElement);
  const overtaken = asking && answering !== asking;
  // An app that was restarted asks the same question again, under a new ticket.
  const again = now && JSON.stringify(you.question) === lastQuestion;
  if (overtaken && you) tell(again ? "" : `${lastTitle}: no longer asked.`);
  lastQuestion = now && JSON.stringify(you.question);
  askedAt = performance.now() + (asking && now ? SETTLING_MS : 0);
  form.classList.toggle("settling", Boolean(asking && now));
  setTimeout(() => form.classList.remove("settling"), SETTLING_MS);
  asking = now;
  form.hidden = !now;
  if (!now) {
    say("asked", "");
    if (hadFocus) byId("you-name").focus({ preventScroll: true });
    return;
  }
  drawQuestion(you.question);
  nudge();
  scrollTo({ top: 0 });
  if (hadFocus || !document.activeElement.matches("input, select")) focusQuestion(you.question, hadFocus);
}

// On a touch screen, a keyboard that opened by itself would cover the button that rolls.
function focusQuestion(question, hadFocus) {
  const typing = question.wants !== "choice" && matchMedia("(pointer: fine)").matches;
  if (typing) byId("number").focus({ preventScroll: true });
  else if (hadFocus || matchMedia("(pointer: fine)").matches) byId("question-title").focus({ preventScroll: true });
}

function drawQuestion({ title, wants, dice, least, most, naturals, choices, context }) {
  const formula = dice === "initiative" ? "" : dice;
  lastTitle = title.replace(/\?$/, "");
  say("question-title", title);
  say("question-context", context.join(". "));
  say("question-dice", formula);
  say("question-label", wants === "face" ? "What the die shows" : dice ? "Your total" : "The number");
  say("asked", [...context, title, formula].filter(Boolean).map((each) => each.replace(/\.$/, "")).join(". "));
  byId("question-number").hidden = wants === "choice";
  Object.assign(byId("number"), { value: "", min: least, max: most });
  byId("question-buttons").replaceChildren(
    ...choices.map((label, choice) => button(label, () => answer({ choice }), { class: !choice && "main" })),
    ...(dice ? [button("Roll for me", () => answer({ roll: true }), { class: "wide" })] : []),
    ...naturals.map((natural) => button(`Natural ${natural}`, () => answer({ natural }))),
  );
}

function options(select, pairs) {
  const picked = select.value;
  redraw(select, pairs, () => pairs.map(([value, label]) => html("option", { value }, label)));
  select.value = pairs.some(([value]) => value === picked) ? picked : "";
}

function showProposing(you, order) {
  const fields = byId("proposal").elements;
  const targets = order.filter((row) => !row.lair && row.health !== "dead");
  options(fields.target, [["", "Choose…"], ...targets.map((row) => [row.name, row.name])]);
  options(fields.weapon, [["", "Not said"], ...you.weapons.map((name) => [name, name])]);
  options(fields.type, [["", "Not said"], ...you.damage_types.map((type) => [type, type])]);
  redraw(byId("proposals"), you.proposals, () =>
    you.proposals.map(([text, fate]) => html("li", { class: fate }, html("b", {}, FATES[fate]), ` ${text}`)).reverse(),
  );
}

function showFieldsOfKind() {
  const form = byId("proposal");
  for (const label of form.querySelectorAll("[data-for]")) {
    label.hidden = label.control.disabled = !label.dataset.for.split(" ").includes(form.elements.kind.value);
  }
}

async function propose(event) {
  event.preventDefault();
  const { kind, target, amount, type, to_hit, critical, weapon } = event.target.elements;
  const body = { kind: kind.value, target: target.value, amount: Number(amount.value) };
  if (!type.disabled) body.type = type.value;
  if (!to_hit.disabled) Object.assign(body, { to_hit: Number(to_hit.value), critical: critical.checked });
  if (!weapon.disabled) body.weapon = weapon.value;
  if (await send("propose", body)) {
    amount.value = to_hit.value = "";
    critical.checked = false;
  }
}

export function setUpSeat() {
  asking = null;
  byId("question").addEventListener("submit", (event) => {
    event.preventDefault();
    answer({ number: Number(byId("number").value) });
  });
  byId("proposal").addEventListener("submit", propose);
  byId("proposal").addEventListener("change", showFieldsOfKind);
  byId("leave").addEventListener("click", () => send("leave"));
  byId("join").addEventListener("click", () => watchOnly(false));
  showFieldsOfKind();
}
