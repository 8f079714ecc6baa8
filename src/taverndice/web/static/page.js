// What any page may need. Nothing here relies on https.

// The game master's secret arrives after "#", and must not stay in the address bar.
if (location.pathname === "/gm" && location.hash) {
  const key = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  const unlock = document.getElementById("unlock");
  if (unlock) {
    unlock.elements.key.value = key;
    unlock.submit();
  }
}
addEventListener("hashchange", () => location.pathname === "/gm" && location.reload());

// Typing a known character's name offers what they last had, as tapping it does.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[action='/join'] [name=name]")) return;
  const typed = target.value.trim().toLowerCase();
  const known = [...document.querySelectorAll("[data-fill]")].map((chip) => JSON.parse(chip.dataset.fill));
  const same = known.find(({ name }) => name.toLowerCase() === typed);
  if (same) target.form.elements.brings.value = same.brings;
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { fill, key, copy } = button?.dataset ?? {};
  if (fill) {
    for (const [name, value] of Object.entries(JSON.parse(fill))) button.form.elements[name].value = value;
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
