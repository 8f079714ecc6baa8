// Keeps the address, the faults and each panel in step with the form, one request at a time.
import { morph } from "./morph.js";

const PAUSE = 250; // milliseconds without typing before anything is asked
const RETRY = 3000;
const MAX_UPLOAD = 100_001; // enough for the server to see that a file is too large
const LOCKED = "Only the game master may do that. Open the link that taverndice serve printed.";
const SILENT = "The tavern is not answering. Check that it is still running.";

const bench = document.getElementById("bench");
const fields = [...bench.querySelectorAll("[data-usual]")];
const isRule = (field) => field.dataset.kind === "rule";
const plain = (typed) => typed.replace(/^([\d./]+)x$/, "$1"); // 15x and 15 are one multiple
const holds = (field, value) => plain(field.value) === plain(value);
const isChanged = (field) => !holds(field, field.dataset.usual);
const isWrong = (field) => field.getAttribute("aria-invalid") === "true";

function query(some) {
  const changed = some.filter(isChanged).map((field) => [field.name, field.value]);
  return new URLSearchParams([["game", bench.dataset.game], ...changed]);
}

async function ask(path, options) {
  try {
    const response = await fetch(`/workshop/${path}`, options);
    const name = response.headers.get("content-disposition")?.match(/"(.+)"/)[1];
    if (response.status === 403) return { error: LOCKED };
    if (!name) return await response.json();
    const warnings = JSON.parse(response.headers.get("x-warnings") ?? "[]");
    return { name, warnings, file: await response.blob() };
  } catch {
    return { error: SILENT, again: true };
  }
}

function note(kind, text) {
  return Object.assign(document.createElement("p"), { className: kind, textContent: text }).outerHTML;
}

// A job is out of date while what it has `shown` is not the answer to its `path()`.
const check = {
  needs: [],
  path: () => `faults?${query(fields)}`,
  show({ faults, error }) {
    if (error) {
      panels[0].shown = null;
      return panels[0].show({ error });
    }
    for (const field of fields) {
      field.setAttribute("aria-invalid", field.name in faults);
      document.getElementById(`fault-${field.name}`).textContent = faults[field.name] ?? "";
    }
  },
};
const panels = [...bench.querySelectorAll(".panel")].map((card) => {
  const dials = card.dataset.dials.split(" ");
  const needs = fields.filter((it) => (isRule(it) ? it.name !== "name" : dials.includes(it.name)));
  const found = card.querySelector(".found");
  return {
    card,
    found,
    needs,
    path: () => `panels/${card.id}?${query(needs)}`,
    show: ({ html, error }) => morph(found, html ?? note("notice", error)),
  };
});
const isDue = (job) => job.shown !== job.path() && !job.needs.some(isWrong);

let asking = false;
let timer = null;

function later(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    history.replaceState(null, "", `/workshop?${query(fields)}`);
    if (!asking) catchUp();
  }, wait);
}

async function catchUp() {
  asking = true;
  for (let job; !timer && (job = [check, ...panels].find(isDue)); ) {
    const path = job.path();
    const answer = await ask(path);
    if (path !== job.path()) continue; // the form has moved on
    job.show(answer);
    job.shown = answer.again ? null : path;
    if (answer.again) later(RETRY);
    mark();
  }
  asking = false;
}

const diePattern = (sides) => new RegExp(`\\b(\\d*d)?${sides}\\b`, "gi");

// Whatever follows from the form without asking the server.
function mark() {
  for (const { card, found, needs, shown, path } of panels) {
    const blocked = needs.some(isWrong);
    card.classList.toggle("blocked", blocked);
    found.setAttribute("aria-busy", !blocked && shown !== path());
  }
  for (const field of fields) field.classList.toggle("changed", isRule(field) && isChanged(field));
  for (const button of bench.querySelectorAll("[data-die]")) {
    button.setAttribute("aria-pressed", diePattern(button.dataset.die).test(bench.elements.dice.value));
  }
  for (const button of bench.querySelectorAll("[data-fill]")) {
    const fills = Object.entries(JSON.parse(button.dataset.fill));
    button.setAttribute("aria-pressed", fills.every(([key, value]) => holds(bench.elements[key], value)));
  }
  document.getElementById("share").value = `${bench.dataset.origin || location.origin}/workshop?${query(fields)}`;
}

function changed(wait) {
  for (const answer of bench.querySelectorAll(".answer")) answer.replaceChildren();
  bench.querySelector("[data-copy]").textContent = "Copy";
  mark();
  later(wait);
}

function toggleDie(sides) {
  const { dice } = bench.elements;
  const without = dice.value.replace(diePattern(sides), "");
  const words = (without === dice.value ? `${without} d${sides}` : without).split(/[ ,]+/);
  const size = (word) => parseInt(word.split(/d/i).pop());
  dice.value = words.filter(Boolean).sort((a, b) => size(a) - size(b)).join(" ");
}

async function act(control, path, options) {
  const answer = control.closest(".stack").querySelector(".answer");
  if (answer.getAttribute("aria-busy") === "true") return; // a double click opens one table
  answer.setAttribute("aria-busy", true);
  answer.innerHTML = note("dim", "One moment…");
  const { error, go, said, file, name, warnings = [] } = await ask(path, options);
  if (file) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  if (go) return location.assign(go);
  answer.setAttribute("aria-busy", false);
  answer.innerHTML = error ? note("warning", error) : note("notice", said ?? `Downloaded ${name}.`);
  for (const warning of warnings) answer.innerHTML += note("warning", warning);
}

// On the document, so as to come after page.js has filled in a `data-fill`.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { die, fill, get, post } = button?.dataset ?? {};
  if (die) toggleDie(die);
  if (die || fill) changed(0);
  if (!get && !post) return;
  const rules = fields.filter(isRule);
  if (!isDue(check) && rules.some(isWrong)) return rules.find(isWrong).focus();
  const own = [...button.closest(".card").querySelectorAll("[name]"), ...(get ? bench.querySelectorAll("[name=place]") : [])];
  const extras = new URLSearchParams(own.map((field) => [field.name, field.value]));
  if (get) act(button, `${get}?${query(rules)}&${extras}`);
  else act(button, `${post}?${query(rules)}`, { method: "POST", body: extras });
});
bench.addEventListener("input", async ({ target }) => {
  if (fields.includes(target)) changed(PAUSE);
  if (!target.files?.length) return;
  await act(target, "upload", { method: "POST", body: target.files[0].slice(0, MAX_UPLOAD) });
  target.value = ""; // so that the same file can be picked again, once mended
});
bench.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", () => {
  for (const answer of bench.querySelectorAll(".answer")) answer.removeAttribute("aria-busy");
  changed(0);
});
