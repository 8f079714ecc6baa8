// What the window says for itself: on a curtain over the tavern's page, or in a notice below it.

const curtain = document.getElementById("curtain");
const words = document.getElementById("words");
const progress = document.getElementById("progress");
const choices = document.getElementById("choices");
const page = document.getElementById("page");
const notice = document.getElementById("notice");

// `offers` holds what each button does, by its label.
function buttons(offers) {
  return Object.entries(offers).map(([textContent, onclick]) =>
    Object.assign(document.createElement("button"), { textContent, onclick }),
  );
}

export function lowerCurtain(text, offers = {}) {
  words.textContent = text;
  choices.replaceChildren(...buttons(offers));
  progress.hidden = true;
  curtain.hidden = false;
  page.inert = true;
}

// With no `part`, the bar only shows that something is being done.
export function showProgress(text, part) {
  lowerCurtain(text);
  progress.hidden = false;
  if (part === undefined) progress.removeAttribute("value");
  else progress.value = part;
}

export function raiseCurtain() {
  curtain.hidden = true;
  page.inert = false;
  page.contentWindow.focus();
}

export function showNotice(text, offers = {}) {
  const said = Object.assign(document.createElement("span"), { textContent: text });
  notice.replaceChildren(said, ...buttons({ "Got it": null, ...offers }));
  notice.onclick = ({ target }) => target.matches("button") && hideNotice();
  notice.hidden = false;
}

export function hideNotice() {
  notice.hidden = true;
}
