// What is pressed is sent, once, and only if it is what the finger was aiming at.

import { keepAmountsWhole } from "./amounts.js";
import { ask, transmit, unanswered } from "./line.js";

const DOUBLE_TAP = 350;
const LATE_TAP = 400; // about as long as it takes to see a change and stop a finger
const [main, toast] = [document.querySelector("main"), document.getElementById("toast")];
const waking = new WeakMap();
let toastTimer, aimedAt;

export function say(text, kind) {
  clearTimeout(toastTimer);
  [toast.textContent, toast.className] = [text, kind];
  keepAmountsWhole(toast);
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000 + 60 * text.length);
}

// For a screen reader alone.
export function readOut(text) {
  const said = document.getElementById("said");
  said.appendChild(document.createElement("p")).textContent = text;
  if (said.children.length > 20) said.firstChild.remove();
}

const buttons = () => [...document.querySelectorAll("[data-send]")];

// A caption that is worked out late changes nothing of what a press does.
function purpose(button) {
  const words = [...button.childNodes].filter((node) => !node.matches?.("[data-late]"));
  return button.dataset.send.replace(/"step":\d+/, "") + words.map((node) => node.textContent);
}

// After the change, a button takes no tap for a moment unless its like was already in that spot.
export function guardingTaps(change) {
  const before = buttons().map((button) => [purpose(button), button.getBoundingClientRect()]);
  change();
  for (const button of buttons()) {
    const [box, now] = [button.getBoundingClientRect(), purpose(button)];
    const near = (old) =>
      Math.abs(old.x - box.x) <= box.width / 4 && Math.abs(old.y - box.y) <= box.height / 4;
    if (before.some(([was, old]) => was === now && near(old))) continue;
    button.dataset.fresh = "";
    clearTimeout(waking.get(button));
    waking.set(
      button,
      setTimeout(() => delete button.dataset.fresh, LATE_TAP),
    );
  }
}

function send(button, fields) {
  const { send: keys, confirm: question } = button.dataset;
  if (unanswered.size || (question && !confirm(question))) return;
  // crypto.randomUUID is withheld over plain http.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const message = { ...JSON.parse(keys), ...fields, id };
  const text = JSON.stringify(message);
  if (new Blob([text]).size > 8000) return say("That is too long to send. Shorten it.", "error");
  const saves = Boolean(button.form?.closest("[data-saves]"));
  unanswered.set(id, { text, form: button.form, folds: foldsOf(button), saves, at: Date.now() });
  toast.textContent = "";
  main.classList.add("busy");
  transmit(text);
}

function foldsOf(element) {
  const fold = element.parentElement.closest("#menu details, #aside details, details.more");
  return fold ? [fold, ...foldsOf(fold)] : [];
}

// Some choices hold for the next time too, such as who is speaking.
function clear(form) {
  const kept = [...form.querySelectorAll("[data-stays] select")].map((one) => [one, one.value]);
  form.reset();
  for (const [choice, value] of kept) choice.value = value;
}

export function answered({ id, error, answer }) {
  const sent = unanswered.get(id);
  unanswered.delete(id);
  if (error || typeof answer === "string") say(error ?? answer, error ? "error" : "hint");
  else if (sent?.saves) say("Saved.", "saved");
  if (sent && !error) {
    const verb = JSON.parse(sent.text).do;
    if (sent.form) clear(sent.form);
    sent.folds.forEach((fold) => (fold.open = false));
    if (main.dataset.view === "play") {
      if (sent.folds.length) scrollTo(0, 0);
      // Once seated, a phone follows its seat rather than the table that it picked.
      if (location.search && ["start", "agree", "sit"].includes(verb)) ask("table");
    }
    if (verb === "let-in") document.querySelector("#door .drawer").open = true;
    // These replace the page's whole stage, which is read from the top.
    if (verb.startsWith("open") || verb === "close-up") scrollTo(0, 0);
    // A table that has just been opened is the newest, which is what the first page shows.
    const first = new URL("gm", document.baseURI).href;
    if (verb.startsWith("open") && location.href !== first) location.assign(first);
    if (["add-place", "take-up-scene"].includes(verb)) location.assign(`gm/places?place=${answer}`);
  }
  setTimeout(
    () => unanswered.size || main.classList.remove("busy"),
    (sent?.at ?? 0) + DOUBLE_TAP - Date.now(),
  );
}

function fieldsOf(form) {
  const fields = {};
  for (const [name, value] of new FormData(form)) {
    const [group, member] = name.split(".");
    if (member) (fields[group] ??= {})[member] = value.split("\n").filter((line) => line.trim());
    else if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(value);
    else if (value.trim()) fields[name] = value;
  }
  return fields;
}

addEventListener("pointerdown", ({ target }) => {
  const button = target.closest("[data-send]");
  aimedAt = button && [button, purpose(button)];
});

// Enter in a form comes here too, as a click on its first submit button.
document.addEventListener("click", (event) => {
  const [button, aim] = [event.target.closest("[data-send]"), aimedAt];
  aimedAt = null;
  if (event.target === toast) toast.textContent = "";
  if (!button) return;
  event.preventDefault();
  if (aim?.[0] === button && aim[1] !== purpose(button)) return; // it changed under the finger
  if (button.type === "button") send(button, button.name ? { [button.name]: button.value } : {});
  else if (button.form.reportValidity()) send(button, fieldsOf(button.form));
});

// A figure typed anywhere goes to the pad that is waiting for one.
addEventListener("keydown", ({ key, target }) => {
  if (!/^\d$/.test(key) || target.matches("input, select, textarea")) return;
  (target.closest(".roll-pad") ?? document.querySelector(".dock .roll-pad"))?.elements[0].focus();
});
