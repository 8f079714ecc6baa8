// Keeps the address, the faults and each open topic in step with the form, one request at a time.
import { Draft, drafts } from "./drafts.js";
import { forget, keep, recall } from "./kept.js";
import { morph } from "./morph.js";

const PAUSE = 250; // milliseconds without typing before anything is asked
const RETRY = 3000;
const MAX_UPLOAD = 100_001; // enough for the server to see that a file is too large
const LOCKED = "Only the game master may do that. Open the link that taverndice serve printed.";
const SILENT = "The tavern is not answering. Check that it is still running.";
const STAYING = ["place", "paper"]; // these outlast a change of variant

const bench = document.getElementById("bench");
const all = (selector, within = bench) => [...within.querySelectorAll(selector)];
const fields = all("[data-usual]");
const named = (name) => fields.filter((field) => field.name === name);
const [heading] = named("tavern");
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
    const offered = !field.options || [...field.options].some((pick) => pick.value === value);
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
  show({ faults, dice, error }) {
    if (error) {
      topics[0].shown = null;
      return topics[0].show({ error });
    }
    for (const button of all("[data-die]")) {
      const held = dice?.some(({ sides }) => sides === Number(button.dataset.die));
      button.setAttribute("aria-pressed", Boolean(held));
    }
    for (const field of fields) {
      field.setAttribute("aria-invalid", field.name in faults);
      document.getElementById(`${field.id}-fault`).textContent = faults[field.name] ?? "";
    }
  },
};
const topics = all(".panel").map((card) => {
  const dials = card.dataset.dials.split(" ");
  const needs = fields.filter((field) =>
    isRule(field) ? field.name !== "name" : dials.includes(field.name),
  );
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

let draft = new Draft(String(query(fields.filter(isRule))));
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

// A warning may come or go above them, between one press and the next.
function keepingOffersStill(change) {
  const aimedAt = !document.activeElement.matches("input") && bench.querySelector(".offers:hover");
  if (!aimedAt) return change();
  const before = aimedAt.getBoundingClientRect().top;
  change();
  if (aimedAt.isConnected) scrollBy(0, aimedAt.getBoundingClientRect().top - before);
}

async function catchUp() {
  for (let job; !timer && (job = [check, ...topics].find(isDue));) {
    const [path, stop] = [job.path(), new AbortController()];
    asking = { job, path, stop };
    const answer = await ask(path, { signal: stop.signal });
    if (stop.signal.aborted) continue;
    keepingOffersStill(() => job.show(answer));
    job.shown = answer.again ? null : path;
    if (answer.again) later(RETRY);
    mark();
  }
  asking = null;
}

const variant = () => String(query(fields.filter(isRule)));
const isApplied = (button) =>
  Object.entries(JSON.parse(button.dataset.set)).every(([key, set]) => holds(named(key)[0], set));

// Whatever follows from the form without asking the server.
function mark() {
  for (const topic of topics) {
    const blocked = topic.needs.some(isWrong);
    topic.card.classList.toggle("blocked", blocked);
    topic.found.setAttribute("aria-busy", isDue(topic));
    for (const offer of all("button", topic.found)) offer.disabled = blocked || isDue(topic);
  }
  for (const field of fields) field.classList.toggle("changed", isRule(field) && isChanged(field));
  // A kind of house is only asked for until one of its tables is in the form.
  const tuned = all(".offers button").some((offer) => !offer.disabled && isApplied(offer));
  for (const button of all("[data-set]")) {
    const waits = button.closest(".for-edge") && !tuned;
    button.setAttribute("aria-pressed", isApplied(button) && !waits);
  }
  bench.querySelector("#heading").hidden = !heading.value.trim();
  bench.querySelector("#heading b").textContent = heading.value;
  const shared = query(fields.filter((field) => ![...STAYING, "tavern"].includes(field.name)));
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
  keep("bench", query(fields.filter((field) => field !== heading)));
  draft.keep(variant());
  if (!fields.filter(isRule).some(isChanged)) draft.drop();
}

let toggling = Promise.resolve();

// The server reads the list, so that the buttons take it just as the rules do.
async function toggleDie(sides) {
  const [field] = named("dice");
  const typed = field.value;
  const { dice } = await ask(`faults?${query([field])}`);
  if (!dice || field.value !== typed) return field.focus();
  const others = dice.filter((handful) => handful.sides !== sides);
  if (others.length === dice.length) others.push({ count: 1, sides });
  field.value = others
    .sort((one, other) => one.sides - other.sides)
    .map(({ count, sides }) => `${count > 1 ? count : ""}d${sides}`)
    .join(" ");
  changed(0);
}

function apply(button) {
  for (const entry of Object.entries(JSON.parse(button.dataset.set))) set(...entry);
  // The other tables are as good as they were, so nothing moves under the pointer.
  const offering = topics.find((topic) => topic.found.contains(button));
  if (offering) {
    offering.shown = offering.path();
    topics[0].card.style.minHeight = `${topics[0].card.getBoundingClientRect().height}px`;
  }
  changed(0);
}

// A heading belongs to the place for which it was typed.
const headingKey = () => `heading ${named("place")[0]?.selectedOptions[0].text ?? ""}`;
const recallHeading = () => set("tavern", recall(headingKey()) ?? "");

function listDrafts() {
  const rows = drafts()
    .filter(([, kept]) => kept !== variant())
    .sort()
    .reverse()
    .map(([key, kept]) => {
      const { game, name, ...rules } = Object.fromEntries(new URLSearchParams(kept));
      const changes = Object.entries(rules).map((rule) => rule.join(" ").replaceAll("_", " "));
      const textContent = name ?? [game, ...changes].join(", ");
      const onclick = () => {
        if (confirm(`Discard the draft “${textContent}”?`)) forget(key);
        listDrafts();
      };
      const row = make("li");
      row.append(
        make("a", { href: `workshop?${kept}`, textContent }),
        make("button", { type: "button", textContent: "Discard", onclick }),
      );
      return row;
    });
  bench.querySelector("#drafts").hidden = !rows.length;
  bench.querySelector("#drafts ul").replaceChildren(...rows);
}

async function act(answer, path, options) {
  if (answer.getAttribute("aria-busy") === "true") return; // a double click opens one table
  const sent = variant();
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
    if (draft.query === sent) draft.drop();
    for (const topic of topics) if (topic.card.id === "compare") topic.shown = null;
    asking?.stop.abort(); // its answer may be from before the change
    refresh(0);
  }
}

const answerOf = (control) => control.closest(".acts").querySelector(".answer");

bench.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { die, set: values, get, post } = button?.dataset ?? {};
  if (die) toggling = toggling.then(() => toggleDie(Number(die)));
  if (values) apply(button);
  if (!get && !post) return;
  const needs = get === "handout.pdf" ? fields : fields.filter(isRule);
  const wrong = !isDue(check) && needs.find(isWrong);
  if (wrong) {
    wrong.closest("details")?.setAttribute("open", "");
    return wrong.focus();
  }
  const body = post && new URLSearchParams(named("place").map(({ value }) => ["place", value]));
  act(answerOf(button), `${get ?? post}?${query(needs)}`, post && { method: "POST", body });
});
bench.addEventListener("input", async ({ target }) => {
  if (fields.includes(target)) {
    set(target.name, target.value);
    if (target === heading) keep(headingKey(), heading.value);
    if (target.name === "place") recallHeading();
    changed(PAUSE);
  }
  if (!target.files?.length) return;
  const body = target.files[0].slice(0, MAX_UPLOAD);
  await act(answerOf(target), "upload", { method: "POST", body });
  target.value = ""; // so that the same file can be picked again, once mended
});
bench.addEventListener("toggle", () => refresh(0), true);
bench.addEventListener("submit", (event) => event.preventDefault());

// An address that names no variant means the one that was last on this browser's bench.
addEventListener("pageshow", () => {
  const given = new URLSearchParams(location.search);
  const kept = new URLSearchParams(recall("bench") ?? "");
  if (kept.has("game") && [...given.keys()].every((key) => STAYING.includes(key))) {
    return location.replace(`workshop?${new URLSearchParams(new Map([...kept, ...given]))}`);
  }
  draft = new Draft(variant());
  listDrafts();
  for (const name of STAYING) if (kept.has(name) && !given.has(name)) set(name, kept.get(name));
  if (!given.has("tavern")) recallHeading();
  for (const answer of all(".answer")) answer.removeAttribute("aria-busy");
  changed(0);
});
