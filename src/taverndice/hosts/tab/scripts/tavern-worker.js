// The worker in which the tavern runs. `Browser` is all that its Python sees of the browser.

import build from "./build.js";
import { newKey } from "./proof.js";
import { startPython } from "./python.js";
import { ROOT } from "./site.js";
import { Storage, TakenOver } from "./storage.js";

const FOLDER = "/campaigns";
const RETRY = 2000; // milliseconds between tries at a save that failed

// The second worker, by way of the window: see sums.js.
const sums = {
  ask(job) {
    postMessage({ kind: "sum", job });
    return new Promise((resolve) => (sums.answer = resolve));
  },
  stop: () => postMessage({ kind: "stop sums" }),
};

class Browser {
  folder = FOLDER;
  sums = sums;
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
    if (data.kind === "answer") sums.answer(data.answer);
    if (data.kind === "copy") (await started).hand_over_copy();
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed", cause: error.message.trim().split("\n").at(-1) });
  }
};
