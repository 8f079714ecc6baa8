// The worker in which the tavern runs. `Browser` is all that its Python sees of the browser.

import build from "./build.js";
import { newKey } from "./proof.js";
import { startPython } from "./python.js";
import { ROOT } from "./site.js";
import { Storage, TakenOver } from "./storage.js";

const FOLDER = "/campaigns";
const RETRY = 2000; // milliseconds between tries at a save that failed

// One sum at a time. The answer is undefined where the worker was stopped, or failed.
class SumsWorker {
  #worker;
  #answer;

  ask(job) {
    this.#worker ??= new Worker(new URL("sums-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#answer(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      console.error(event.message);
      this.stop();
    };
    this.#worker.postMessage(job);
    return new Promise((resolve) => (this.#answer = resolve));
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#answer?.(undefined);
  }
}

class Browser {
  folder = FOLDER;
  sums = new SumsWorker();
  guests = `${ROOT}#/guest/`;
  servers = build.servers.hosts;
  newKey = newKey;
  #storage;

  constructor(storage) {
    this.#storage = storage;
  }

  // To the window: see `heard` in own-tavern.js.
  tell(message) {
    postMessage(message);
  }

  save() {
    return insist(() => this.#storage.save());
  }
}

// It returns only once the storing has been done, so until then nobody hears of a move.
async function insist(store) {
  for (let failed = false; ; failed = true) {
    try {
      await store();
      if (failed) postMessage({ kind: "saved" });
      return;
    } catch (error) {
      if (error instanceof TakenOver) return new Promise(() => postMessage({ kind: "taken over" }));
      if (!failed) postMessage({ kind: "unsaved", cause: error.name });
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

async function start({ base }) {
  const pyodide = await startPython();
  const storage = new Storage(pyodide.FS, FOLDER);
  await insist(() => storage.load());
  const { Tab } = pyodide.pyimport("taverndice.hosts.tab.tab");
  const tab = Tab(new Browser(storage), base);
  await tab.open();
  return tab;
}

// A line is a MessagePort, or the name of a BroadcastChannel. It is closed by sending it null.
function serve(tab, { base, caller, port, channel }) {
  const line = port ?? new BroadcastChannel(channel);
  const end = tab.line(base, caller, (message) => line.postMessage(message));
  line.onmessage = ({ data }) => end(data ?? undefined);
}

let started;

onmessage = async ({ data }) => {
  try {
    if (data.kind === "start") await (started = start(data));
    if (data.kind === "line") serve(await started, data);
    if (data.kind === "settle in") (await started).settle_in();
    if (data.kind === "door") (await started).show_door(data.state);
    if (data.kind === "copy") (await started).hand_over_copy();
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed", cause: error.message.trim().split("\n").at(-1) });
  }
};
