// Runs in every page of the browser tests. After each change, it reports as an error any text that
// is clipped, overlapping or broken inside a word, and any target too small for a finger.
(() => {
  const PHONE = 480; // the widest, in pixels
  const FINGER = 44;
  const SLACK = 1;
  const TOO_LONG = /\S{21,}/g; // such as an address, which may have to break
  const WORDS = /[+−]?\d[\d,]*( [gsc]p)( \d+ [gsc]p)*\b|[\p{L}\d]+/gu; // an amount is one word
  const TARGETS = "a[href], button, input, select, textarea, summary";
  const SHOWN = { visibilityProperty: true, opacityProperty: true };
  const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const spills = (box, room) =>
    Math.max(
      room.left - box.left,
      room.top - box.top,
      box.right - room.right,
      box.bottom - room.bottom,
    ) > SLACK;

  function named(element, text = element.textContent) {
    const own = element.closest("[class]")?.classList[0];
    const words = text.trim().replace(/\s+/g, " ").slice(0, 40) || element.name;
    return `"${words}" (#${element.closest("[id]")?.id} .${own} ${element.localName})`;
  }

  // What an element passes to its contents. `room` is what they must fit in, `view` is what shows
  // of them now, and `layer` is whatever is meant to lie over the rest, such as a drawer.
  function surroundings(element, outer) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.clipPath === "inset(50%)") return null;
    const opaque = style.backgroundColor !== "rgba(0, 0, 0, 0)";
    const raised = ["fixed", "sticky"].includes(style.position) || style.zIndex !== "auto";
    const layer = raised || (style.position === "absolute" && opaque) ? element : outer.layer;
    let { room, view } = outer;
    if (style.overflow !== "visible" || element.matches("button")) {
      const box = element.getBoundingClientRect();
      const scrolls = /auto|scroll/.test(style.overflow);
      const fadesOut = style.maskImage !== "none";
      room = scrolls || fadesOut ? EVERYWHERE : common(room, box);
      view = common(view, box);
    }
    return { room, view, layer, style };
  }

  // A line's box is taller than its letters.
  function inked(line, fontSize) {
    const [middle, half] = [line.top + line.height / 2, Math.min(fontSize, line.height) * 0.33];
    return { left: line.left, right: line.right, top: middle - half, bottom: middle + half };
  }

  function brokenWords(node) {
    const range = new Range();
    const text = node.data.replace(TOO_LONG, (run) => " ".repeat(run.length));
    return [...text.matchAll(WORDS)]
      .filter(({ 0: word, index }) => {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        const rows = new Set([...range.getClientRects()].map(({ top }) => top));
        return rows.size > 1;
      })
      .map(([word]) => word);
  }

  function isSmall(target) {
    const beside = [...target.parentElement.childNodes].filter((node) => node !== target);
    const inline = getComputedStyle(target).display === "inline";
    if (inline && beside.some((node) => node.textContent.trim())) return false; // in a sentence
    const pressed = target.type === "checkbox" ? target.closest("label") : target;
    const { width, height } = pressed.getBoundingClientRect();
    return Math.round(Math.min(width, height)) < FINGER;
  }

  function* overlaps(things) {
    const seen = things.filter(({ box }) => hasArea(box)).sort((a, b) => a.box.top - b.box.top);
    for (const [at, one] of seen.entries()) {
      for (let next = at + 1; seen[next]?.box.top < one.box.bottom; next++) {
        const other = seen[next];
        if (other.name !== one.name && other.layer === one.layer && hasArea(common(one.box, other.box)))
          yield `overlapping: ${one.name()} and ${other.name()}`;
      }
    }
  }

  window.layoutFaults = () => {
    const [faults, lines, targets, range] = [[], [], [], new Range()];

    function read(node, { room, view, layer, style }) {
      range.selectNode(node);
      const boxes = [...range.getClientRects()].filter(hasArea);
      const inks = boxes.map((box) => inked(box, parseFloat(style.fontSize)));
      const name = (text = node.data) => named(node.parentElement, text);
      if (inks.some((ink) => spills(ink, room))) faults.push(`clipped: ${name()}`);
      if (inks.length > 1) faults.push(...brokenWords(node).map((word) => `broken: ${name(word)}`));
      lines.push(...inks.map((ink) => ({ name, layer, box: common(ink, view) })));
    }

    function aim(target, { view, layer }) {
      const name = () => named(target);
      if (innerWidth <= PHONE && isSmall(target)) faults.push(`small: ${name()}`);
      for (const box of target.getClientRects()) targets.push({ name, layer, box: common(box, view) });
    }

    function visit(element, outer) {
      const around = surroundings(element, outer);
      if (!around) return;
      const shown = element.checkVisibility(SHOWN);
      if (shown && element.matches(TARGETS)) aim(element, around);
      if (element.matches("select, textarea")) return;
      const folded = element.matches("details:not([open])");
      for (const node of folded ? element.querySelectorAll(":scope > summary") : element.childNodes)
        if (node instanceof Element) visit(node, around);
        else if (shown && node instanceof Text && node.data.trim()) read(node, around);
    }

    const page = { ...EVERYWHERE, left: -scrollX, right: innerWidth - scrollX };
    visit(document.body, { room: page, view: EVERYWHERE, layer: document.body });
    return [...faults, ...overlaps(lines), ...overlaps(targets)];
  };

  const reported = new Set();
  let due = false;

  // Text that is on its way, or in a font that is about to be replaced, is judged once it rests.
  function check() {
    due = false;
    const moving = document.getAnimations().filter(
      ({ playState, effect }) =>
        playState === "running" &&
        effect.getComputedTiming().endTime < Infinity &&
        effect.target.textContent,
    );
    const awaited = moving.map(({ finished }) => finished);
    if (document.fonts.status === "loading") awaited.push(document.fonts.ready);
    if (awaited.length) return Promise.allSettled(awaited).then(checkSoon);
    for (const fault of layoutFaults().filter((fault) => !reported.has(fault))) {
      reported.add(fault);
      console.error(`Layout of ${location.pathname} at ${innerWidth}×${innerHeight}, ${fault}`);
    }
  }

  function checkSoon() {
    if (!due) requestAnimationFrame(check);
    due = true;
  }

  addEventListener("load", () => {
    if (!document.querySelector("link[href$='tavern.css']")) return; // not one of ours
    const changes = { subtree: true, childList: true, characterData: true };
    const attributeFilter = ["class", "open", "hidden"];
    new MutationObserver(checkSoon).observe(document.body, { ...changes, attributeFilter });
    addEventListener("resize", checkSoon);
    checkSoon();
  });
})();
