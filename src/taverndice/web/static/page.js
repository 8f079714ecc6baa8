// What any page may need. Nothing here relies on https.

import { keepAmountsWhole } from "./amounts.js";

keepAmountsWhole(document.body);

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

// The game master's ways back lead to the table that this tab was last on.
const wayBack = document.querySelector(".tabs a[href='gm'], form[action='take-back']");
if (wayBack) {
  const key = `table of ${document.documentElement.dataset.campaign}`;
  if (atGm) sessionStorage.setItem(key, new URLSearchParams(location.search).get("table") ?? "");
  const table = sessionStorage.getItem(key);
  if (table) wayBack[wayBack.href ? "href" : "action"] += `?${new URLSearchParams({ table })}`;
}

const tidy = (name) =>
  name
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

// No figure is suggested to someone who is known, and in mid-visit none is asked for.
function suggest(form) {
  const { name, brings } = form.elements;
  const chips = [...form.querySelectorAll("[data-fill]")];
  const known = chips.find((chip) => tidy(chip.dataset.fill) === tidy(name.value));
  brings.placeholder = known ? "what you last had" : brings.dataset.usual;
  brings.disabled = Boolean(known?.hasAttribute("data-here"));
}
const joining = document.querySelector("form[action='join']");
if (joining) suggest(joining);
joining?.addEventListener("input", () => suggest(joining));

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
    suggest(button.form);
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
