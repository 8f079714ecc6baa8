// Serves one version of the site from its cache, and gets the tavern's pages from a window.
// A new version's worker takes over only once every window of the site has been closed.
// The build puts `build` above this line.

const ROOT = registration.scope;
const FOLDER = `${ROOT}${build.version}/`;
const CACHES = `taverndice ${new URL(ROOT).pathname} files `;
const BASE = /^(tavern|guest\/[\w-]+)\//; // this browser's own tavern, or one that it visits
const PATIENCE = 5000; // milliseconds for a window to take a request
const PAGE_HEADERS = ["content-type", "content-disposition"];

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("message", ({ ports: [port] }) => port.postMessage(build.version));

addEventListener("fetch", (event) => {
  const answer = event.request.url.startsWith(ROOT) && route(event.request);
  if (answer) event.respondWith(answer);
});

// Whoever could play offline with the old version must be able to with this one.
async function install() {
  const names = [...build.pages];
  for (const old of await ownCaches()) {
    const kept = await (await caches.open(old)).keys();
    if (kept.some(({ url }) => url.endsWith(".wasm"))) {
      names.push(...Object.keys({ ...build.start, ...build.later }));
    }
  }
  const cache = await caches.open(CACHES + build.version);
  const keep = async (url) => (await cache.match(url)) ?? cache.add(url);
  await Promise.all([...new Set(names)].map((name) => keep(FOLDER + name)));
}

async function activate() {
  for (const name of await ownCaches()) {
    if (name !== CACHES + build.version) await caches.delete(name);
  }
  await clients.claim();
}

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHES));
}

function route(request) {
  const path = request.url.slice(ROOT.length).split("#")[0];
  if (/^(index\.html)?(\?|$)/.test(path)) return file("index.html");
  if (request.url.startsWith(FOLDER)) return file(request.url.slice(FOLDER.length));
  const [base] = path.match(BASE) ?? [];
  if (!base) return null;
  const address = path.slice(base.length);
  // Scripts, styles and fonts come from the site, whoever's page asks for them.
  if (address.startsWith("static/")) {
    return build.pages.includes(address) ? file(address) : Response.error();
  }
  if (request.mode !== "navigate") return Response.error();
  if (request.destination === "document") return Response.redirect(inWindow(base, address));
  return page(request, ROOT + base, address);
}

const inWindow = (base, address) => `${ROOT}#/${base === "tavern/" ? "" : base}${address}`;

// A response made afresh has the address that was asked for, against which its imports resolve.
async function file(name) {
  const cache = await caches.open(CACHES + build.version);
  const found = (await cache.match(FOLDER + name)) ?? (await fetch(FOLDER + name));
  return new Response(found.body, found);
}

async function page(request, base, address) {
  const type = request.headers.get("content-type") ?? "";
  const body = new Uint8Array(await request.arrayBuffer());
  const port = await windowFor(base);
  const answer = port && (await ask(port, { method: request.method, address, type, body }));
  if (!answer) return new Response(null, { status: 204 }); // the page stays; its window says why
  const given = new Headers(answer.headers);
  if (given.has("location")) {
    const target = new URL(given.get("location"), request.url).href;
    return Response.redirect(target.startsWith(base) ? target : base, 303);
  }
  const headers = new Headers([...given].filter(([name]) => PAGE_HEADERS.includes(name)));
  headers.set("content-security-policy", policy(base, address));
  headers.set("x-content-type-options", "nosniff");
  const isPage = headers.get("content-type")?.startsWith("text/html");
  return new Response(isPage ? bridged(answer.body) : answer.body, {
    status: answer.status,
    headers,
  });
}

function bridged(body) {
  const script = `<script src="${FOLDER}inside-page.js"></script>`;
  return new TextDecoder().decode(body).replace("<head>", `<head>${script}`);
}

// A page may use the site's static files and its own tavern, and nothing else.
function policy(base, address) {
  // Firefox checks this worker's address too, as the source of what it serves, and for that it
  // decodes the policy twice.
  const files = `${base}static/ ${location.href.replaceAll("%", "%25")}`;
  return [
    "default-src 'none'",
    `script-src ${files} ${FOLDER}inside-page.js`,
    ...["style-src", "img-src", "font-src", "connect-src"].map((kind) => `${kind} ${files}`),
    `form-action ${base}`,
    `base-uri ${base}`,
    /^screen(\?|$)/.test(address) ? "" : "frame-ancestors 'self'", // a big screen only watches
  ].join("; ");
}

// The first window to answer gets the request, so that it is carried out once.
async function windowFor(base) {
  const offers = (await clients.matchAll()).map(async (client) => {
    const { port1, port2 } = new MessageChannel();
    client.postMessage({ base }, [port2]);
    await heard(port1);
    return port1;
  });
  return Promise.race([...offers, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
}

function ask(port, request) {
  port.postMessage(request);
  return heard(port);
}

const heard = (port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));
