// What only a phone does: it calls its owner to their turn.

import { play, sounding, switchSound } from "./sound.js";

const main = document.querySelector("main");
const TITLE = document.title;
const IN_HAND = 2500; // someone who pressed this lately is looking already
let [due, touched, notices] = [false, 0, []];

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

addEventListener("click", ({ target }) => {
  if (target.closest("#sound")) localStorage.sound = sounding();
  else if (!touched && localStorage.sound === "true") switchSound(true);
  touched = Date.now();
});
main.addEventListener("drawn", drawn);
drawn();
