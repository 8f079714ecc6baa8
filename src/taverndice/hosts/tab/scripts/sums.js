// Starts and stops the second worker for the tavern's. See hosts/tab/sums.py.
// The window does this because, in WebKit, a worker's own worker goes round the service worker.

let worker = null;
let answer = () => {};

// One sum at a time. The answer is undefined where the worker was stopped, or failed.
export function workOut(job) {
  worker ??= new Worker(new URL("sums-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => answer(data);
  worker.onerror = stopSums;
  worker.postMessage(job);
  return new Promise((resolve) => (answer = resolve));
}

export function stopSums() {
  worker?.terminate();
  worker = null;
  answer(undefined);
}
