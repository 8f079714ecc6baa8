// What only the big screen does. Nobody scrolls a television, so everything is made to fit.

import { ask } from "./line.js";
import { switchSound } from "./sound.js";

const main = document.querySelector("main");
const [stage, bets, pin] = ["stage", "bets", "pin"].map((id) => document.getElementById(id));
const SMALLEST = 24;
const steps = new Map(); // how far each box has shrunk
let resting;

// The largest type at which it fits. The steps are coarse, so that small changes do not resize it.
// Offsets leave out whatever is only passing, such as a die in the air.
function fit(box, largest) {
  const inside = (part) =>
    part.offsetTop + part.offsetHeight <= box.offsetTop + box.offsetHeight + 1 &&
    part.offsetLeft + part.offsetWidth <= box.offsetLeft + box.offsetWidth + 1;
  const fitsAt = (step) => {
    box.style.fontSize = `${largest * 0.93 ** step}rem`;
    return [...box.querySelectorAll(":scope > *, .board, .report")].every(inside);
  };
  let step = steps.get(box) ?? 0;
  while (step > 0 && fitsAt(step - 1)) step--;
  while (!fitsAt(step) && step < SMALLEST) step++;
  steps.set(box, step);
}

function drawn() {
  fit(stage, innerWidth > innerHeight ? 1.9 : 1);
  fit(bets, 1);
  pin.setAttribute("aria-pressed", pinned());
}

const pinned = () => new URLSearchParams(location.search).has("table");
pin.onclick = () => ask("table", !pinned() && main.querySelector("[data-table]")?.dataset.table);

// The first press anywhere brings the sound in.
addEventListener("click", ({ target }) => target.closest("#sound") || switchSound(true), {
  once: true,
});
addEventListener("pointermove", () => {
  main.classList.add("stirred");
  clearTimeout(resting);
  resting = setTimeout(() => main.classList.remove("stirred"), 3000);
});
main.addEventListener("drawn", drawn);
addEventListener("resize", drawn);
document.fonts.ready.then(drawn);
drawn();
