// The seconds by which lines are watched. Time spent asleep or stalled counts as one.

const listeners = new Set();
let worker;
let latest = 0;

// The answer stops it.
export function everySecond(listener) {
  worker ??= Object.assign(new Worker(new URL("pulse-worker.js", import.meta.url)), { onmessage });
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function onmessage() {
  if (performance.now() - latest < 500) return;
  latest = performance.now();
  for (const listener of [...listeners]) listener();
}

export function seconds(count) {
  return new Promise((resolve) => {
    const stop = everySecond(() => {
      count -= 1;
      if (count > 0) return;
      stop();
      resolve();
    });
  });
}

// What `promise` gives, or undefined if it takes longer.
export const within = (count, promise) => Promise.race([promise, seconds(count)]);
