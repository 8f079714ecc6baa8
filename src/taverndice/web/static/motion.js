// Dice that tumble, and winnings that travel.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE = 650;

// Starts the dice, and says how long to hold back the page that shows how they fell.
export function tumble(news = []) {
  const rolls = news.filter(({ event }) => event === "roll");
  if (still.matches || document.hidden || !rolls.length) return 0;
  for (const {
    game,
    data: { seat, sides },
  } of rolls) {
    const board = document.querySelector(`[data-game="${game}"]`);
    const dice = [...(board?.querySelectorAll(`[data-roll="${seat}:${sides}"]`) ?? [])];
    const ready = dice.filter((die) => die.classList.contains("ready"));
    for (const die of ready.length ? ready : dice.slice(0, 1)) {
      die.classList.add("tumbling");
      const turn = Math.random() < 0.5 ? 360 : -360;
      die.animate(
        {
          rotate: ["0deg", `${2 * turn}deg`],
          translate: ["0 0", "0 -35%", "0 0", "0 -12%", "0 0"],
        },
        { duration: TUMBLE, easing: "ease-out" },
      );
    }
  }
  return TUMBLE;
}

const name = (mark) =>
  `${mark.closest("[data-game]").dataset.game} ${mark.dataset.takes} ${mark.dataset.to}`;
const marks = () => [...document.querySelectorAll("[data-takes]")];
let paid = new Set(marks().map(name));

export function payOut() {
  const fresh = marks().filter((mark) => !paid.has(name(mark)));
  paid = new Set(marks().map(name));
  for (const mark of still.matches ? [] : fresh) {
    const board = mark.closest("[data-game]");
    const pool = board.querySelector("[data-pool]");
    const [from, to] = [pool, board.querySelector(`[data-seat="${mark.dataset.to}"]`)].map(middle);
    for (let piece = 0; piece < 8; piece++) {
      const flier = document.body.appendChild(document.createElement("i"));
      flier.className = `flier ${pool.querySelector(".coin") ? "coin" : "cube"}`;
      const timing = { duration: 650, delay: 70 * piece, easing: "ease-in-out", fill: "both" };
      flier.animate({ translate: [from, to], opacity: [0, 1, 1, 1, 0] }, timing).onfinish = () =>
        flier.remove();
    }
  }
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}
