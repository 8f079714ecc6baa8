// What only a phone does: it calls its owner to their turn.

import { readOut, say } from "./sending.js";
import { play, sounding, switchSound } from "./sound.js";

const main = document.querySelector("main");
const TITLE = document.title;
const IN_HAND = 2500; // someone who pressed this lately is looking already
const SPOKEN = ["speech", "watch-bursts-in"];
let [due, touched, notices, called] = [false, 0, [], null];

function drawn() {
  const now = Boolean(main.querySelector(".due"));
  document.title = now ? `Your turn! · ${TITLE}` : TITLE;
  // Before a first press, a browser refuses to buzz.
  if (now && !due && touched && Date.now() - touched > IN_HAND) {
    navigator.vibrate?.([90, 60, 90]);
    play("turn");
  }
  due = now;
  const before = notices;
  notices = [...main.querySelectorAll("#notices .panel")];
  if (notices.some((notice) => !before.includes(notice))) scrollTo(0, 0);
  // Everyone is sent the same board. A phone turns it, so that its own seat stays in view.
  const me = main.querySelector("[data-me]")?.dataset.me ?? 0;
  const rows = main.querySelectorAll("[data-seats] > *");
  rows.forEach((row, seat) => (row.style.order = (seat - me + rows.length) % rows.length));
}

function told({ detail: news }) {
  // The log may be out of view, so what is said to its owner is put in front of them.
  const own = news.filter((cue) => cue.private || SPOKEN.includes(cue.event));
  if (own.length && main.dataset.view === "play" && !main.querySelector("#notices .is-secret"))
    say(own.map(({ text }) => text).join(" "), own[0].private ? "whisper" : "hint");
  // A screen reader hears of each move that is due once, after whatever led to it.
  const move = main.querySelector(".due .is-turn .main, .due .is-turn .as-die");
  const question = main.querySelector(".due .is-turn > p") ?? move;
  if (move && move.dataset.send !== called) readOut(`Your turn. ${question.textContent.trim()}`);
  called = move?.dataset.send;
}

addEventListener("click", ({ target }) => {
  if (target.closest("#sound")) localStorage.sound = sounding();
  else if (!touched && localStorage.sound === "true") switchSound(true);
  touched = Date.now();
});
main.addEventListener("drawn", drawn);
main.addEventListener("told", told);
drawn();
