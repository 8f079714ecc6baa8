// Winnings that travel, and shouts from the crowd. None of it stays on the page.

import { moving } from "./felt.js";
import { play } from "./sound.js";
import { sweep } from "./throws.js";

const LINGER = 2500;
const SOUNDS = {
  "bet-taken": "coins",
  "bet-settled": "coins",
  "bets-the-house": "coins",
  "stakes-up": "coins",
  choice: "knock",
  speech: "knock",
  accuses: "alarm",
  "watch-bursts-in": "alarm",
  "wrap-up": "bell",
  "last-call": "bell",
  "last-round": "bell",
};
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Each moment on the page, and until when it deserves to stay there.
let moments = new Map(all("[data-moment]").map((mark) => [mark.dataset.moment, 0]));

export function lingering(stage) {
  const going = [...moments].filter(([name]) => stage?.includes(`data-moment="${name}"`) === false);
  return Math.max(0, ...going.map(([, until]) => until));
}

// Plays the moments that are new, and says when the boards have no more to reveal.
export function perform(news) {
  const [before, marks] = [moments, all("[data-moment]")];
  moments = new Map(marks.map(({ dataset }) => [dataset.moment, before.get(dataset.moment) ?? 0]));
  const fresh = news.length ? marks.filter((mark) => !before.has(mark.dataset.moment)) : [];
  const onBoards = fresh.filter((mark) => mark.closest(".board"));
  const suspense = moving() ? Math.max(0, ...onBoards.map((mark) => mark.dataset.after ?? 0)) : 0;
  for (const mark of fresh) {
    // A finale waits until the round that led to it has been taken in.
    const after = suspense + (onBoards.length && !onBoards.includes(mark) ? LINGER : 0);
    mark.style.setProperty("--after", `${after}ms`);
    if (moving()) moments.set(mark.dataset.moment, Date.now() + after + LINGER);
    setTimeout(() => mark.isConnected && celebrate(mark), after);
  }
  return Date.now() + suspense;
}

function celebrate(mark) {
  const { sound, to } = mark.dataset;
  const board = mark.closest("[data-game]") ?? mark;
  play(sound);
  if (!moving()) return;
  if (["jackpot", "fanfare"].includes(sound)) shower(document.getElementById("stage"));
  if (!to) return;
  const seated = (seat) =>
    document.querySelector(`[data-presides="${seat}"]`) ??
    board.querySelector(`[data-seat="${seat}"]`);
  const winners = to.split(" ").map(seated);
  const hands = all("[data-staked]", board);
  if (hands.length) return sweep(board, hands, winners);
  const path = [board.querySelector("[data-pool]"), winners[0]].map(middle);
  for (let piece = 0; piece < 9; piece++)
    fly("coin", { translate: path, opacity: [0, 1, 1, 1, 0] }, 650, 70 * piece);
}

function shower(over) {
  const { x, y, width, height } = over.getBoundingClientRect();
  for (let piece = 0; piece < 36; piece++) {
    const spread = (Math.random() - 0.5) * width;
    const at = (out, down) => `${x + width / 2 + spread * out}px ${y + height * down}px`;
    const frames = [
      { translate: at(0.1, 0.45), opacity: 0, easing: "ease-out" },
      { translate: at(0.65, Math.random() * 0.25), opacity: 1, offset: 0.35, easing: "ease-in" },
      { translate: at(1, 1), opacity: 0 },
    ];
    fly("coin", frames, 1500, 25 * piece);
  }
}

export function announce(news) {
  new Set(news.map(({ event }) => SOUNDS[event] ?? event)).forEach((sound) => play(sound));
  for (const cue of news) {
    if (cue.shout) cry(cue);
    if (SOUNDS[cue.event] === "alarm" && moving()) {
      const jolt = { translate: ["0", "-1.5%", "1.2%", "-0.8%", "0.4%", "0"] };
      document.getElementById("stage")?.animate(jolt, 500);
    }
  }
}

// Shouts rise over the log, where they hide no dice.
function cry({ who, shout, colour, badge }) {
  const column = document.getElementById("log").parentElement.getBoundingClientRect();
  const floor = document.querySelector("footer")?.offsetHeight ?? 0;
  const x = column.x + column.width * (0.08 + Math.random() * 0.22);
  const y = (innerHeight - floor) * (0.78 + Math.random() * 0.1);
  const translate = [`${x}px ${y}px`, `${x}px ${moving() ? y * 0.75 : y}px`];
  const bubble = fly("shout", { translate, opacity: [0, 1, 1, 1, 1, 1, 1, 0] }, 3000);
  bubble.dataset.colour = colour;
  bubble.innerHTML = '<svg class="badge" viewBox="0 0 24 24"><use /></svg>';
  bubble.querySelector("use").setAttribute("href", `#badge-${badge}`);
  bubble.append(shout);
  bubble.appendChild(document.createElement("small")).textContent = who;
}

function fly(look, frames, duration, delay = 0) {
  const flier = document.body.appendChild(document.createElement("i"));
  [flier.className, flier.ariaHidden] = [`flier ${look}`, "true"];
  flier.animate(frames, { duration, delay, fill: "both" }).onfinish = () => flier.remove();
  return flier;
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}
