// What any page may need. Nothing here relies on https.

// The game master's secret arrives after "#", and must not stay in the address bar.
const atGm = location.pathname === new URL("gm", document.baseURI).pathname;
if (atGm && location.hash) {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  const unlock = document.getElementById("unlock");
  if (unlock) {
    unlock.elements.key.value = key;
    unlock.submit();
  }
}
addEventListener("hashchange", () => atGm && location.reload());

// No figure is suggested to someone who is known, and in mid-visit none is asked for.
// The field goes only once a name is picked: one that is being typed may be the start of another.
function suggest({ elements: { name, brings } }, picked = false) {
  const typed = name.value.trim().toLowerCase();
  const chips = [...document.querySelectorAll("[data-fill]")];
  const known = chips.find((chip) => chip.dataset.fill.toLowerCase() === typed);
  const here = known?.hasAttribute("data-here");
  brings.placeholder = known ? "what you last had" : brings.dataset.usual;
  if (here) brings.placeholder = "none: your purse stays as it is";
  brings.closest("label").style.display = here && picked ? "none" : "";
}
document.addEventListener("input", ({ target }) => {
  if (target.matches("[action='join'] [name=name]")) suggest(target.form);
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".wardrobe")) document.querySelector(".wardrobe")?.removeAttribute("open");
  if (!target.closest(".campaign summary"))
    document.querySelector(".campaign[open]")?.removeAttribute("open");
  const button = target.closest("button");
  const { fill, key, copy } = button?.dataset ?? {};
  if (fill) {
    button.form.elements.name.value = fill;
    suggest(button.form, true);
  } else if (key !== undefined) {
    const input = button.form.querySelector("input");
    input.value = key ? input.value + key : input.value.slice(0, -1);
  } else if (copy) {
    // The clipboard API is withheld over plain http; copying a selection is not.
    const source = document.getElementById(copy);
    source.select ? source.select() : getSelection().selectAllChildren(source);
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// Back must ask the tavern again for a game master's page: the device may have been handed over.
if (document.documentElement.matches(".gm")) {
  addEventListener("pagehide", () => (document.body.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
