// The game master's page: one drawer is open at a time, and whoever is awaited is marked.

const main = document.querySelector("main");

// The heading says who they are, so that the long list of people is not sent again at every move.
function markAwaited() {
  const awaited = main.querySelector("[data-awaited]")?.dataset.awaited.split(" ") ?? [];
  for (const member of main.querySelectorAll(".member"))
    member.classList.toggle("awaited", awaited.includes(member.dataset.for));
}
main.addEventListener("drawn", markAwaited);
markAwaited();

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
