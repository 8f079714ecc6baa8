// Bring an element in line with new HTML, keeping focus, typing and open folds.

import { keepAmountsWhole } from "./amounts.js";

const OURS = ["open", "style", "data-fresh", "data-rolling"]; // set here, never by the server

export function morph(element, html) {
  const [fresh, focused] = [document.createElement("template"), document.activeElement];
  fresh.innerHTML = html;
  keepAmountsWhole(fresh.content);
  children(element, fresh.content);
  // Whatever had to be moved lost its focus on the way.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

function children(old, fresh) {
  const spare = [...old.children].map((child) => [kind(child), child]);
  const wanted = [...fresh.childNodes].map((node) => {
    const sought = node.tagName && kind(node);
    const at = spare.findIndex(([itsKind]) => itsKind === sought);
    return at < 0 ? node : update(spare.splice(at, 1)[0][1], node);
  });
  spare.forEach(([, child]) => child.remove());
  old.normalize();
  let next = old.firstChild;
  for (const node of wanted) {
    if (next && !next.tagName && next.nodeValue !== node.nodeValue) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
    if (node === next || (!node.tagName && node.nodeValue === next?.nodeValue))
      next = next.nextSibling;
    else old.insertBefore(node, next);
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

// A form is kept only for the same message, and a choice for the same value, so that what is being
// filled in never lands in another one.
function kind(node) {
  if (node.tagName === "FORM") return `FORM ${node.querySelector("[data-send]")?.dataset.send}`;
  if (node.tagName === "OPTION") return `OPTION ${node.value}`;
  return `${node.tagName} ${node.classList[0]} ${node.dataset.for}`;
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  for (const name of old.getAttributeNames()) {
    if (!OURS.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  children(old, fresh);
  return old;
}
