// A live page shows the parts that the server sends, each after the dice that led to it have landed.

import { ask, listen, unanswered } from "./line.js";
import { morph } from "./morph.js";
import { announce, lingering, perform } from "./motion.js";
import { roll } from "./rolls.js";
import { answered, guardingTaps, readOut, say } from "./sending.js";

const MOST_BEHIND = 4000; // the show is cut short rather than trail the table by more
const main = document.querySelector("main");
let keyboard = false;
let showing = Promise.resolve();
let stopLingering = () => {};
const lastShowing = new Map(); // by game

function receive(frame) {
  const latest = Date.now() + MOST_BEHIND;
  const until = (time) =>
    new Promise((resolve) => {
      const wait = Math.min(time, latest) - Date.now();
      wait > 0 ? setTimeout(resolve, wait) : resolve();
    });
  if (frame.replies) stopLingering();
  // Dice on different boards roll at once, but those of one game wait for each other.
  const games = (frame.news ?? []).map(({ game }) => game);
  const ready = Promise.all(games.map((game) => lastShowing.get(game)));
  const rolled = ready.then(() => roll(Date.now() < latest ? (frame.news ?? []) : []));
  const landing = rolled.catch(console.error);
  showing = showing.then(() => show(frame, landing, until)).catch(console.error);
  games.forEach((game) => lastShowing.set(game, showing));
}

async function show({ go, parts, news = [], replies = [] }, landing, until) {
  if (go) return location.replace(go);
  const { stage, ...rest } = parts ?? {};
  // A result stays a while, but never keeps the game master or anyone's own press waiting.
  if (!unanswered.size && main.dataset.view !== "tables")
    await new Promise((resolve) => until(lingering(stage)).then((stopLingering = resolve)));
  const land = await landing;
  land?.();
  if (stage !== undefined) {
    draw({ stage });
    // The log and the purse must not give away what the board is still revealing.
    await until(perform(news));
  }
  if (parts) draw(rest);
  announce(news);
  // Someone at a keyboard, whose button has gone, is brought to their next move.
  if (keyboard && document.activeElement === document.body) {
    const move = ".dock .is-turn :is(.roll-pad input, .main, .as-die)";
    document.querySelector(move)?.focus({ preventScroll: true });
  }
  for (const { text } of news) readOut(text);
  main.dispatchEvent(new CustomEvent("told", { detail: news }));
  replies.forEach(answered);
}

function draw(parts) {
  guardingTaps(() => {
    for (const [name, html] of Object.entries(parts)) morph(document.getElementById(name), html);
    dress();
    main.dispatchEvent(new Event("drawn"));
  });
  main.dataset.live = "yes";
}

function dress() {
  document.documentElement.dataset.look = main.querySelector("[data-look]")?.dataset.look ?? "";
  for (const clock of main.querySelectorAll("time[data-deadline]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.deadline - Date.now() / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open) target.scrollIntoView({ block: "nearest" });
    // What is behind some folds is worked out only once somebody looks.
    if (target.matches("[data-more][open]")) ask("more", target.dataset.for);
  },
  true,
);
addEventListener("keydown", () => (keyboard = true));
addEventListener("pointerdown", () => (keyboard = false));
// The lock is offered only over https, to some only after a press, and lapses with a hidden page.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
setInterval(dress, 1000);
dress();
listen(receive);

// A phone with a seat in two campaigns goes straight from one to the other, and is told so.
if (main.dataset.campaignName) {
  const { campaign } = document.documentElement.dataset;
  const before = sessionStorage.getItem("campaign") ?? campaign;
  sessionStorage.setItem("campaign", campaign);
  if (before !== campaign) say(`The game master has opened ${main.dataset.campaignName}.`, "hint");
}
