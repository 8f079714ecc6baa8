// Bring an element in line with new HTML, keeping focus, typing and open folds.

export function morph(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  children(element, fresh.content);
}

function children(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  let next = 0;
  for (const node of wanted) {
    const found = had.findIndex((it, at) => at >= next && kind(it) === kind(node));
    // Text never leaps over elements, or the white space between them would sweep them away.
    if (found < 0 || (found > next && !node.tagName)) {
      old.insertBefore(node, had[next] ?? null);
      continue;
    }
    had.slice(next, found).forEach((it) => it.remove());
    update(had[found], node);
    next = found + 1;
  }
  had.slice(next).forEach((it) => it.remove());
}

// A form is kept only for the same message, and a choice for the same value, so that what is being
// filled in never lands in another one.
function kind(node) {
  if (node.tagName === "FORM") return `FORM ${node.querySelector("[data-send]")?.dataset.send}`;
  if (node.tagName === "OPTION") return `OPTION ${node.value}`;
  return `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.for}`;
}

function update(old, fresh) {
  if (!old.tagName) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  children(old, fresh);
}
