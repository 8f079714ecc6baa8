// A live page: it sends what is pressed, and shows the parts that the server sends back.

import { morph } from "./morph.js";
import { payOut, tumble } from "./motion.js";

const DOUBLE_TAP = 350;
const main = document.querySelector("main");
const [offline, toast, said] = ["offline", "toast", "said"].map((id) =>
  document.getElementById(id),
);
const unanswered = new Map(); // sent again after a reconnection; the server counts each id once
const [QUIET, SILENT] = [2500, 6500]; // before the server is asked for a sign of life, and given up on
let socket, retry, toastTimer, heard;
let delay = 250;
let keyboard = false;
let showing = Promise.resolve();

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  heard = Date.now();
  const path = `/live/${main.dataset.view}${location.search}`;
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.onopen = () => unanswered.forEach(({ text }) => socket.send(text));
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    receive(JSON.parse(data));
  };
  socket.onclose = lost;
}

function lost() {
  offline.textContent = "Reconnecting… Your seat is kept.";
  heard = Date.now();
  clearTimeout(retry);
  retry = setTimeout(connect, (delay = Math.min(delay * 1.5, 3000)));
}

// A connection can die without a word, or never open, so silence is a reason to make a new one.
setInterval(() => {
  const silence = Date.now() - heard;
  if (document.hidden) return;
  if (silence > SILENT) lost();
  else if (silence > QUIET && socket.readyState === WebSocket.OPEN) socket.send("ping");
}, 1000);

function receive(update) {
  const landed = new Promise((resolve) => setTimeout(resolve, tumble(update.news)));
  showing = Promise.all([showing, landed])
    .then(() => show(update))
    .catch(console.error);
}

function show({ go, parts, news = [], replies = [] }) {
  if (go) return location.replace(go);
  for (const [name, html] of Object.entries(parts ?? {}))
    morph(document.getElementById(name), html);
  if (parts) {
    [offline.textContent, delay, main.dataset.live] = ["", 250, "yes"];
    fit();
    putMeFirst();
    payOut();
  }
  // Someone at a keyboard, whose button has gone, is brought to their next move.
  if (keyboard && document.activeElement === document.body) {
    document.querySelector(".dock :is(input, .main, .as-die)")?.focus({ preventScroll: true });
  }
  for (const { text } of news) said.appendChild(document.createElement("p")).textContent = text;
  while (said.children.length > 20) said.firstChild.remove();
  replies.forEach(answered);
}

// Nobody scrolls a television, so a crowded table shrinks until it fits.
function fit() {
  if (main.dataset.view !== "screen" || innerWidth < innerHeight) return;
  const stage = document.getElementById("stage");
  for (let size = 1; size > 0.4; size -= 0.04) {
    stage.style.zoom = size;
    if (stage.getBoundingClientRect().height <= stage.parentElement.clientHeight) break;
  }
}

// Everyone is sent the same board. A phone turns it, so that its own seat stays in view.
function putMeFirst() {
  const me = document.querySelector("[data-me]")?.dataset.me ?? 0;
  const rows = document.querySelectorAll("[data-seats] > *");
  rows.forEach((row, seat) => (row.style.order = (seat - me + rows.length) % rows.length));
}

function answered({ id, error, answer }) {
  const sent = unanswered.get(id);
  unanswered.delete(id);
  if (error || typeof answer === "string") say(error ?? answer, error ? "error" : "hint");
  if (sent && !error) {
    sent.form?.reset();
    sent.fold?.removeAttribute("open");
    if (sent.fold?.closest("#menu") || sent.verb === "pause") scrollTo(0, 0);
    // Once seated, a phone follows its seat rather than the table that it picked.
    if (
      main.dataset.view === "play" &&
      location.search &&
      ["start", "agree", "sit"].includes(sent.verb)
    ) {
      history.replaceState(null, "", "/play");
      connect();
    }
    // A table that has just been opened is the newest, which is what /gm shows.
    if (sent.verb === "open" && location.pathname + location.search !== "/gm")
      location.assign("/gm");
  }
  setTimeout(
    () => unanswered.size || main.classList.remove("busy"),
    (sent?.at ?? 0) + DOUBLE_TAP - Date.now(),
  );
}

function say(text, kind) {
  clearTimeout(toastTimer);
  [toast.textContent, toast.className] = [text, kind];
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000 + 60 * text.length);
}

function send(button, fields = {}) {
  const { send: keys, confirm: question } = button.dataset;
  if (unanswered.size || (question && !confirm(question))) return;
  // crypto.randomUUID is withheld over plain http.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const message = { ...JSON.parse(keys), ...fields, id };
  const text = JSON.stringify(message);
  if (new Blob([text]).size > 8000) return say("That is too long to send. Shorten it.", "error");
  const fold = button.closest("#menu details, details.more");
  unanswered.set(id, { text, form: button.form, fold, verb: message.do, at: Date.now() });
  toast.textContent = "";
  main.classList.add("busy");
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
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

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-send][type=button]");
  if (button) send(button, button.name ? { [button.name]: button.value } : {});
  if (target === toast) toast.textContent = "";
});
document.addEventListener("submit", (event) => {
  const button = event.submitter ?? event.target.querySelector("[data-send][type=submit]");
  if (!button?.dataset.send) return;
  event.preventDefault();
  send(button, fieldsOf(event.target));
});
document.addEventListener("visibilitychange", () => document.hidden || connect());
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);
addEventListener("keydown", () => (keyboard = true));
addEventListener("pointerdown", () => (keyboard = false));
addEventListener("resize", fit);
addEventListener("online", connect);
connect();
