// What only the big screen does.

import { fit } from "./fit.js";
import { ask } from "./line.js";
import { switchSound } from "./sound.js";

const main = document.querySelector("main");
const [stage, bets, pin] = ["stage", "bets", "pin"].map((id) => document.getElementById(id));
let resting;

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
