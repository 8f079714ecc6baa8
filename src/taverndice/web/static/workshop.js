// Keeps the address, the faults and each open panel in step with the form, one request at a time.
import { morph } from "./morph.js";

const PAUSE = 250; // milliseconds without typing before anything is asked
const RETRY = 3000;
const MAX_UPLOAD = 100_001; // enough for the server to see that a file is too large
const LOCKED = "Only the game master may do that. Open the link that taverndice serve printed.";
const SILENT = "The tavern is not answering. Check that it is still running.";
const STAYING = ["place", "paper", "tavern"]; // these outlast a change of variant

const bench = document.getElementById("bench");
const all = (selector, within = bench) => [...within.querySelectorAll(selector)];
const fields = all("[data-usual]");
const named = (name) => fields.filter((field) => field.name === name);
const isRule = (field) => field.dataset.kind === "rule";
const plain = (typed) => typed.replace(/^([\d./]+)x$/, "$1"); // 15x and 15 are one multiple
const holds = (field, value) => plain(field.value) === plain(value);
const isChanged = (field) => !holds(field, field.dataset.usual);
const isWrong = (field) => field.getAttribute("aria-invalid") === "true";

function query(some) {
  const changed = some.filter(isChanged).map((field) => [field.name, field.value]);
  return new URLSearchParams(new Map([["game", bench.dataset.game], ...changed]));
}

function set(name, value) {
  for (const field of named(name)) {
    const offered = !field.options || [...field.options].some((it) => it.value === value);
    if (offered && field.value !== value) field.value = value;
  }
}

async function ask(path, options) {
  try {
    const response = await fetch(`workshop/${path}`, options);
    const name = response.headers.get("content-disposition")?.match(/"(.+)"/)[1];
    if (response.status === 403) return { error: LOCKED };
    if (!name) return await response.json();
    const warnings = JSON.parse(response.headers.get("x-warnings") ?? "[]");
    return { name, warnings, file: await response.blob() };
  } catch {
    return { error: SILENT, again: true };
  }
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const note = (className, textContent) => make("p", { className, textContent });

// A job is out of date while what it has `shown` is not the answer to its `path()`.
const check = {
  needs: [],
  isWanted: () => true,
  path: () => `faults?${query(fields)}`,
  show({ faults, error }) {
    if (error) {
      panels[0].shown = null;
      return panels[0].show({ error });
    }
    for (const field of fields) {
      field.setAttribute("aria-invalid", field.name in faults);
      document.getElementById(`${field.id}-fault`).textContent = faults[field.name] ?? "";
    }
  },
};
const panels = all(".panel").map((card) => {
  const dials = card.dataset.dials.split(" ");
  const needs = fields.filter((it) => (isRule(it) ? it.name !== "name" : dials.includes(it.name)));
  const found = card.querySelector(".found");
  return {
    card,
    found,
    needs,
    isWanted: () => card.open !== false,
    path: () => `panels/${card.id}?${query(needs)}`,
    show: ({ html, error }) => morph(found, html ?? note("notice", error).outerHTML),
  };
});
const isDue = (job) => job.isWanted() && job.shown !== job.path() && !job.needs.some(isWrong);

let asking = null;
let timer = null;

function later(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    history.replaceState(null, "", `workshop?${query(fields)}`);
    if (!asking) catchUp();
  }, wait);
}

async function catchUp() {
  for (let job; !timer && (job = [check, ...panels].find(isDue));) {
    const [path, stop] = [job.path(), new AbortController()];
    asking = { job, path, stop };
    const answer = await ask(path, { signal: stop.signal });
    if (stop.signal.aborted) continue;
    job.show(answer);
    job.shown = answer.again ? null : path;
    if (answer.again) later(RETRY);
    mark();
  }
  asking = null;
}

const diePattern = (sides) => new RegExp(`\\b(\\d*d)?${sides}\\b`, "gi");

// Whatever follows from the form without asking the server.
function mark() {
  for (const panel of panels) {
    const blocked = panel.needs.some(isWrong);
    panel.card.classList.toggle("blocked", blocked);
    panel.found.setAttribute("aria-busy", isDue(panel));
    for (const offer of all("button", panel.found)) offer.disabled = blocked || isDue(panel);
  }
  for (const field of fields) field.classList.toggle("changed", isRule(field) && isChanged(field));
  for (const button of all("[data-die]")) {
    const held = diePattern(button.dataset.die).test(named("dice")[0].value);
    button.setAttribute("aria-pressed", held);
  }
  for (const button of all("[data-set]")) {
    const values = Object.entries(JSON.parse(button.dataset.set));
    button.setAttribute(
      "aria-pressed",
      values.every(([key, it]) => holds(named(key)[0], it)),
    );
  }
  const shared = query(fields.filter((field) => !STAYING.includes(field.name)));
  bench.querySelector("#share").value =
    `${bench.dataset.root || document.baseURI}workshop?${shared}`;
}

function refresh(wait) {
  // Hanging up is what stops the server's work.
  if (asking && !(asking.job.isWanted() && asking.path === asking.job.path())) asking.stop.abort();
  mark();
  later(wait);
}

function changed(wait) {
  for (const answer of all(".answer")) answer.replaceChildren();
  bench.querySelector("[data-copy]").textContent = "Copy";
  refresh(wait);
  localStorage.setItem("draft", query(fields));
}

function toggleDie(sides) {
  const [dice] = named("dice");
  const typed = dice.value.replace(/(^|[^d\d])(\d+) +(?=d\d)/gi, "$1$2"); // "3 d6" is one word
  const without = typed.replace(diePattern(sides), "");
  const words = (without === typed ? `${without} d${sides}` : without).split(/[ ,]+/);
  const size = (word) => parseInt(word.split(/d/i).pop());
  dice.value = words
    .filter(Boolean)
    .sort((a, b) => size(a) - size(b))
    .join(" ");
}

async function act(answer, path, options) {
  if (answer.getAttribute("aria-busy") === "true") return; // a double click opens one table
  answer.setAttribute("aria-busy", true);
  answer.replaceChildren(note("dim", "One moment…"));
  const { error, needs_yes, go, said, file, name, warnings = [] } = await ask(path, options);
  if (file) {
    const link = make("a", { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  if (go) return location.assign(go);
  answer.setAttribute("aria-busy", false);
  answer.replaceChildren(
    error ? note("warning", error) : note("notice", said ?? `Downloaded ${name}.`),
    ...warnings.map((warning) => note("warning", warning)),
  );
  if (needs_yes) {
    const body = new URLSearchParams([...options.body, ["replace", true]]);
    const onclick = () => act(answer, path, { ...options, body });
    answer.append(make("button", { type: "button", textContent: "Replace it", onclick }));
  }
  if (said) {
    for (const panel of panels) if (panel.card.id === "compare") panel.shown = null;
    asking?.stop.abort(); // its answer may be from before the change
    refresh(0);
  }
}

const answerOf = (control) => control.closest(".acts").querySelector(".answer");

bench.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { die, set: values, get, post } = button?.dataset ?? {};
  if (die) toggleDie(die);
  for (const entry of Object.entries(JSON.parse(values ?? "{}"))) set(...entry);
  if (die || values) changed(0);
  if (!get && !post) return;
  const needs = get === "handout.pdf" ? fields : fields.filter(isRule);
  const wrong = !isDue(check) && needs.find(isWrong);
  if (wrong) {
    wrong.closest("details")?.setAttribute("open", "");
    return wrong.focus();
  }
  const body = post && new URLSearchParams({ place: named("place")[0].value });
  act(answerOf(button), `${get ?? post}?${query(needs)}`, post && { method: "POST", body });
});
bench.addEventListener("input", async ({ target }) => {
  if (fields.includes(target)) {
    set(target.name, target.value);
    changed(PAUSE);
  }
  if (!target.files?.length) return;
  const body = target.files[0].slice(0, MAX_UPLOAD);
  await act(answerOf(target), "upload", { method: "POST", body });
  target.value = ""; // so that the same file can be picked again, once mended
});
bench.addEventListener("toggle", () => refresh(0), true);
bench.addEventListener("submit", (event) => event.preventDefault());

// An address that names no variant means the draft that this browser was last working on.
addEventListener("pageshow", () => {
  const given = new URLSearchParams(location.search);
  const kept = new URLSearchParams(localStorage.getItem("draft") ?? "");
  if (kept.has("game") && [...given.keys()].every((key) => STAYING.includes(key))) {
    return location.replace(`workshop?${new URLSearchParams(new Map([...kept, ...given]))}`);
  }
  // Another variant takes the bench, and the draft that it displaces is one press away.
  const isDial = (key) => named(key).some((field) => !isRule(field));
  const variant = (keys) => [...keys].filter(([key]) => !isDial(key));
  const displaced = variant(kept).length > 1 && `${variant(kept)}` !== `${variant(query(fields))}`;
  if (displaced) localStorage.setItem("earlier", kept);
  const earlier = bench.querySelector("#earlier");
  earlier.hidden = !localStorage.getItem("earlier");
  earlier.firstElementChild.search = localStorage.getItem("earlier") ?? "";
  for (const name of STAYING) if (kept.has(name) && !given.has(name)) set(name, kept.get(name));
  for (const answer of all(".answer")) answer.removeAttribute("aria-busy");
  changed(0);
});
