// Nobody scrolls a television or a tablet on the table, so what they show is made to fit.

const SMALLEST = 24;
const steps = new Map(); // how far each box has shrunk

// The largest type at which it fits. The steps are coarse, so that small changes do not resize it.
// Offsets leave out whatever is only passing, such as a die in the air.
export function fit(box, largest, smallest = SMALLEST) {
  const inside = (part) =>
    part.offsetTop + part.offsetHeight <= box.offsetTop + box.offsetHeight + 1 &&
    part.offsetLeft + part.offsetWidth <= box.offsetLeft + box.offsetWidth + 1;
  const fitsAt = (step) => {
    box.style.fontSize = `${largest * 0.93 ** step}rem`;
    return [...box.querySelectorAll(":scope > *, .board, .report")].every(inside);
  };
  let step = Math.min(steps.get(box) ?? 0, smallest);
  while (step > 0 && fitsAt(step - 1)) step--;
  while (!fitsAt(step) && step < smallest) step++;
  steps.set(box, step);
}
