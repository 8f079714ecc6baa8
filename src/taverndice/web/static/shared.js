// What only a shared screen does: it keeps the board, and whoever is to act, in view.

import { fit } from "./fit.js";
import { switchSound } from "./sound.js";

const main = document.querySelector("main");
const stage = document.getElementById("stage");
const small = matchMedia("(max-width: 36rem), (max-height: 30rem)");

function drawn() {
  // A phone has no room for every hand, so the acting seat's comes first and the rest scroll.
  const acting = small.matches ? main.querySelector("[data-me]").dataset.me : 0;
  const hands = main.querySelectorAll("[data-seats] > *");
  hands.forEach((hand, seat) => (hand.style.order = (seat - acting + hands.length) % hands.length));
  if (small.matches) fit(stage, 1, 4);
  else fit(stage, 1.8);
  stage.tabIndex = 0;
  main.querySelector(".acting")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function shutAllBut(kept) {
  for (const fold of main.querySelectorAll(".player[open], .take-back[open]"))
    fold.open = fold.contains(kept);
}

document.addEventListener("click", ({ target }) => {
  shutAllBut(target);
  // A tick that is left behind would make the way back a press shorter.
  if (!target.closest(".take-back form")) main.querySelector(".take-back form")?.reset();
});
addEventListener("keydown", ({ key }) => key === "Escape" && shutAllBut(null));
addEventListener("click", ({ target }) => target.closest("#sound") || switchSound(true), {
  once: true,
});
main.addEventListener("drawn", drawn);
addEventListener("resize", drawn);
document.fonts.ready.then(drawn);
drawn();
