// Keeps the site in this browser, one whole version at a time.

import build from "./build.js";
import { showNotice } from "./curtain.js";
import { named, ROOT, VERSION_FOLDER } from "./site.js";

const NEW_VERSION =
  "A new version is ready. To get it, close every tab of this site and reopen it.";

// Returns once this version's service worker serves the window. Where another should, it reloads.
export async function settleVersion() {
  const workers = navigator.serviceWorker;
  const known = await workers.getRegistration(ROOT);
  if (known?.scope === ROOT && known.active) {
    if (!workers.controller) await reload(); // a forced reload goes round the service worker
    if (known.waiting) showNotice(NEW_VERSION);
    known.update().catch(() => {}); // there may be no network
  } else {
    await install();
  }
  if ((await versionOf(workers.controller)) !== build.version) await reload();
}

// Whether the site has a later version than this one.
export async function isOutdated() {
  const known = await navigator.serviceWorker.getRegistration(ROOT);
  await known.update().catch(() => {});
  return Boolean(known.installing ?? known.waiting);
}

async function install() {
  const claimed = once(navigator.serviceWorker, "controllerchange");
  const { installing } = await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  const failed = new Promise((_, reject) => {
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error("Its files could not be kept."));
    });
  });
  await Promise.race([claimed, failed]);
}

// Fetches those of `sizes` that are not kept yet. `onProgress` hears bytes so far, and in all.
export async function keep(sizes, onProgress) {
  const cache = await caches.open(named(`files ${build.version}`));
  const kept = (await cache.keys()).map(({ url }) => url);
  const missing = Object.keys(sizes).filter((name) => !kept.includes(VERSION_FOLDER + name));
  const total = missing.reduce((sum, name) => sum + sizes[name], 0);
  let fetched = 0;
  const counting = {
    transform(chunk, stream) {
      fetched += chunk.length;
      onProgress?.(fetched, total);
      stream.enqueue(chunk);
    },
  };

  async function fetchAndKeep(name) {
    const response = await fetch(VERSION_FOLDER + name);
    if (!response.ok) throw new Error(`The site answered ${response.status} for ${name}.`);
    const body = await new Response(
      response.body.pipeThrough(new TransformStream(counting)),
    ).blob();
    const headers = { "content-type": typeOf(name) };
    await cache.put(VERSION_FOLDER + name, new Response(body, { headers }));
  }
  await Promise.all(missing.map(fetchAndKeep));
}

// Stated, because a plain file server may not know these, and a browser insists on them.
function typeOf(name) {
  if (name.endsWith(".mjs")) return "text/javascript";
  return name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
}

const once = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

function versionOf(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("version", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

function reload() {
  location.reload();
  return new Promise(() => {}); // nothing more is to be done in this page
}
