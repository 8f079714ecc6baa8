// The page of campaigns. A refusal is shown in the form that it came from, which keeps what was typed.

const { campaign } = document.documentElement.dataset;
const NO_ANSWER = "The tavern did not answer. Check that it is running, and reload this page.";

async function post(action, body, asked = {}) {
  const address = `gm/campaigns/${action}?${new URLSearchParams({ campaign, ...asked })}`;
  const { error, ...answer } = await fetch(address, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: NO_ANSWER }));
  if (error) throw new Error(error);
  return answer;
}

const fieldsOf = (form) => new URLSearchParams(new FormData(form));

async function switchTo({ id }) {
  await post("switch", new URLSearchParams({ id }));
  location.assign("gm");
}

async function save(form) {
  await post(form.id, fieldsOf(form));
  history.replaceState(null, "", `gm/campaigns?saved=${form.id}#${form.id}`);
  location.reload();
}

const actions = {
  rename: save,
  coins: save,
  new: async (form) => switchTo(await post("new", fieldsOf(form))),
  switch: async (_, { value }) => switchTo(await post("key", new URLSearchParams({ id: value }))),
  async copy({ elements, dataset: { mostBytes } }) {
    const [file] = elements.file.files;
    if (file.size > mostBytes)
      throw new Error(`That file is too large. The limit is ${mostBytes / 1e6} MB.`);
    await switchTo(await post("copy", file, { seats: elements.seats.value }));
  },
};

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const refusal = form.querySelector(".warning");
  refusal.textContent = form.querySelector(".saved").textContent = "";
  button.disabled = true;
  try {
    await actions[form.getAttribute("id")](form, button);
  } catch ({ message }) {
    refusal.textContent = message;
    button.disabled = false;
  }
});

// Coins that are typed cannot be sent until their example is on show.
async function showExample(form) {
  const { coins, own } = form.elements;
  const example = form.querySelector("output");
  const typed = own.value;
  own.setCustomValidity(coins.value ? "" : "Wait for the example.");
  example.textContent = "";
  if (coins.value) return;
  const answer = await post("example", fieldsOf(form)).catch((error) => error);
  if (own.value !== typed || coins.value) return;
  example.textContent = answer.example ?? (typed ? answer.message : "");
  own.setCustomValidity(answer.message ?? "");
}

document.addEventListener("input", ({ target: { name, form } }) => {
  if (name === "own") form.querySelector("[name=coins][value='']").checked = true;
  if (name === "own" || name === "coins") showExample(form);
});
