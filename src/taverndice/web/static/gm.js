// The game master's page: its drawers, and the switch that hides secrets from a shared screen.

import { ask } from "./line.js";

const root = document.documentElement;
root.dataset.secrets = sessionStorage.secrets ?? "";

function shutDrawers(kept) {
  for (const drawer of document.querySelectorAll(".drawer[open]"))
    drawer.open = drawer.contains(kept);
}

document.addEventListener("click", ({ target }) => {
  shutDrawers(target);
  const { secrets } = target.closest("button")?.dataset ?? {};
  if (secrets) root.dataset.secrets = sessionStorage.secrets = secrets;
});
// What is behind a game's More is worked out only once somebody looks.
document.addEventListener(
  "toggle",
  ({ target }) => target.matches("[data-more][open]") && ask("more", target.dataset.for),
  true,
);
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest(".drawer")?.querySelector("summary").focus();
  shutDrawers(null);
});
