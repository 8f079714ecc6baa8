// The game master's page: one drawer is open at a time.

function shutDrawers(kept) {
  for (const drawer of document.querySelectorAll(".drawer[open]"))
    drawer.open = drawer.contains(kept);
}

document.addEventListener("click", ({ target }) => shutDrawers(target));
addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest(".drawer")?.querySelector("summary").focus();
  shutDrawers(null);
});
