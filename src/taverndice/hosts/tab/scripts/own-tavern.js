// This browser's own tavern. One window runs it, and any others reach it through that one.

import build from "./build.js";
import { Bridge } from "./bridge.js";
import { Cookies } from "./cookies.js";
import { lowerCurtain, raiseCurtain, showProgress } from "./curtain.js";
import { Door } from "./door.js";
import { goTo, showPages, wantedAddress } from "./frame.js";
import { askToKeep, handOver, isKept, warnOfStorage } from "./keeping.js";
import { keep } from "./offline.js";
import { named, OWN_TAVERN } from "./site.js";
import { stopSums, workOut } from "./sums.js";

const FIRST_PAGE = "gm";
const FIRST_PRESS = 1500; // milliseconds after opening in which nothing else is fetched or begun
const [OWNER, WINDOWS] = [named("owner"), named("windows")]; // a lock, and a channel
const ELSEWHERE = "The tavern is open in another tab of this browser. One tab runs it at a time.";
const CLOSED = "The tab that ran the tavern has been closed. Everything was saved.";
const STARTING = "Lighting the candles. This takes a few seconds.";
const UNSEEN = "Nobody sees the last move until it is saved.";

const bridge = new Bridge(new Cookies(named("cookies")));
const door = new Door(openLine, (state) => worker?.postMessage({ kind: "door", state }));
let worker = null; // only in the window that runs the tavern
let owning = false; // whether this window has the lock
let ready = false; // whether its tavern is open
let showing = false; // whether the frame has been given a page

export async function openOwnTavern() {
  if (await own({ ifAvailable: true })) await run();
  else standBy();
}

// A new line to the application, for a browser that shows its pages under `base`.
function openLine(base, caller) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ kind: "line", base, caller, port: port2 }, [port2]);
  return port1;
}

// Whether this window got the lock. It holds it until it closes, or another takes it.
function own(options) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve((owning = Boolean(lock)));
      if (lock) return new Promise(() => {});
    };
    navigator.locks.request(OWNER, options, hold).catch(standBy);
  });
}

async function run() {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  await keep(build.start, (fetched, total) => {
    const words = `Fetching the tavern, this once: ${megabytes(fetched)} of ${megabytes(total)} MB`;
    showProgress(words, fetched / total);
  });
  if (!owning) return standBy(); // another window took over during the fetch
  showProgress(STARTING);
  worker = new Worker(new URL("tavern-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => heard[data.kind](data);
  worker.onerror = ({ message }) => heard.failed({ cause: message });
  worker.postMessage({ kind: "start", base: OWN_TAVERN });
  worker.postMessage({ kind: "line", base: OWN_TAVERN, caller: "windows", channel: WINDOWS });
  bridge.attach(openLine(OWN_TAVERN, "game master"));
  askToKeep();
}

const heard = {
  // The game master's key is shown at the door, as the link that `serve` prints would show it.
  async ready({ key }) {
    const body = new TextEncoder().encode(new URLSearchParams({ key }));
    await bridge.request({ method: "POST", address: "gm/unlock", body });
    ready = true;
    await show();
    warnOfStorage(() => goTo(`${OWN_TAVERN}gm/campaigns#copy`));
    await new Promise((resolve) => setTimeout(resolve, FIRST_PRESS));
    await keepTheRest();
    worker?.postMessage({ kind: "settle in" });
  },
  async "closed up"() {
    if (!(await isKept())) askForCopy();
  },
  copy: ({ name, data }) => handOver(name, data),
  async sum({ job }) {
    const answer = await workOut(job);
    worker?.postMessage({ kind: "answer", answer });
  },
  "stop sums": stopSums,
  unsaved({ cause }) {
    const full =
      "This browser's storage is full. Free some space, and the tavern goes on by itself.";
    const failing = `This browser's storage is failing (${cause}). The tavern keeps trying it.`;
    const words = cause === "QuotaExceededError" ? full : failing;
    if (ready) lowerCurtain(`${words} ${UNSEEN}`, { "Download a copy": askForCopy });
    else lowerCurtain(words);
  },
  saved: () => (ready ? raiseCurtain() : showProgress(STARTING)),
  "campaign opened": ({ key }) => door.resume(key),
  "let in": ({ key }) => door.open(key),
  "new address": ({ key }) => door.move(key),
  "shut door": () => door.shut(),
  "taken over": standBy,
  failed({ cause }) {
    lowerCurtain(`The tavern could not run here. ${cause}`, { Reload: () => location.reload() });
  },
};

function keepTheRest() {
  return keep(build.later).catch(() => addEventListener("online", keepTheRest));
}

function askForCopy() {
  worker.postMessage({ kind: "copy" });
}

function show() {
  if (showing) return raiseCurtain();
  showing = true;
  // Someone edited the address, or picked a bookmark.
  addEventListener("hashchange", () => goTo(OWN_TAVERN + (wantedAddress() || FIRST_PAGE)));
  return showPages(bridge, OWN_TAVERN, wantedAddress() || FIRST_PAGE, (address) =>
    history.replaceState(null, "", address === FIRST_PAGE ? location.pathname : `#/${address}`),
  );
}

// A second game master's page is more likely a forgotten tab than a wish, so it is asked about.
function standBy() {
  door.close();
  stopSums();
  worker?.terminate();
  worker = null;
  owning = ready = false;
  bridge.attach(new BroadcastChannel(WINDOWS));
  if (/^(gm(\?|$)|$)/.test(wantedAddress()))
    lowerCurtain(ELSEWHERE, { "Take over here": takeOver });
  else followOwner();
}

function followOwner() {
  let wasRunning;
  const watching = setInterval(look, 1000);
  async function look() {
    const { held } = await navigator.locks.query();
    const running = held.some(({ name }) => name === OWNER);
    if (running === wasRunning) return;
    wasRunning = running;
    if (running) return show();
    const openHere = () => {
      clearInterval(watching);
      takeOver();
    };
    lowerCurtain(CLOSED, { "Run it here": openHere });
  }
  look();
}

// Nothing waits for the other window, which may be asleep: storage.js refuses its next save.
async function takeOver() {
  showProgress("Taking over…");
  await own({ steal: true });
  await run().catch((error) => heard.failed({ cause: error.message }));
}
