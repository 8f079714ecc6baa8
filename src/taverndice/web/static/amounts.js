// An amount stays on one line, wherever a page shows it: "5 gp", or "+1 gp 5 sp".

const AMOUNT = /([+−]?\b\d[\d,]* \p{L}{1,12}(?: \d+ \p{L}{1,3})*(?!\p{L}))/u;
const LEFT_ALONE = "svg, option, textarea, noscript, whole-amount";

// The elements have names of their own, so that no style meant for a span reaches them.
export function keepAmountsWhole(within) {
  const [walker, texts] = [document.createTreeWalker(within, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!AMOUNT.test(text.data) || text.parentElement?.closest(LEFT_ALONE)) continue;
    const pieces = text.data.split(AMOUNT);
    const marked = pieces.map((piece, at) => (at % 2 ? element("whole-amount", piece) : piece));
    // A flex or grid parent must still find one item here.
    text.replaceWith(element("run-of-text", ...marked.filter(Boolean)));
  }
}

function element(name, ...contents) {
  const made = document.createElement(name);
  made.append(...contents);
  return made;
}
