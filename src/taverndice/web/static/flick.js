// Flicking a button that throws dice is the same as tapping it, and also aims the throw.

const FAR_ENOUGH = 28; // pixels upwards
const FRESH = 2000;
let grip, flick;

// Which way the latest flick went, from -1 for left to 1 for right, if there has just been one.
export const lastFlick = () => (Date.now() - flick?.at < FRESH ? flick.heading : undefined);

addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const button = target.closest("[data-flick]");
  grip = button && { button, x: clientX, y: clientY };
});

addEventListener("pointerup", ({ clientX, clientY }) => {
  const rise = grip ? grip.y - clientY : 0;
  if (rise < FAR_ENOUGH) return;
  const heading = Math.max(-1, Math.min(1, (clientX - grip.x) / rise));
  flick = { heading, at: Date.now() };
  grip.button.click();
});
