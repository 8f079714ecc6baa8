// The first script of every page of the tavern. It sends `fetch` and sockets over the bridge.

{
  const { bridge, base, moved } = parent.tavern;
  const leaving = new AbortController();
  addEventListener("pagehide", () => leaving.abort());

  const addressOf = (url) => {
    const whole = new URL(url, document.baseURI).href.replace(/^ws/, "http").split("#")[0];
    if (!whole.startsWith(base)) throw new TypeError(`${url} is outside the tavern.`);
    return whole.slice(base.length);
  };

  const fetchFile = fetch;
  window.fetch = async (resource, options) => {
    const request = new Request(resource, options);
    const address = addressOf(request.url);
    if (address.startsWith("static/")) return fetchFile(request);
    const type = request.headers.get("content-type") ?? "";
    const body = new Uint8Array(await request.arrayBuffer());
    const signal = AbortSignal.any([leaving.signal, request.signal]);
    const answer = await bridge.request({ method: request.method, address, type, body }, signal);
    const response = new Response(answer.body.length ? answer.body : null, answer);
    if (response.status === 303) return fetch(response.headers.get("location"), { signal });
    return Object.defineProperty(response, "url", { value: request.url });
  };

  window.WebSocket = class extends EventTarget {
    static CONNECTING = 0;
    static OPEN = 1;
    static CLOSED = 3;
    readyState = WebSocket.CONNECTING;
    #call;

    constructor(url) {
      super();
      this.#call = bridge.open(addressOf(url), ({ kind, text }) => {
        if (kind === "text") return this.#tell(new MessageEvent("message", { data: text }));
        this.readyState = kind === "opened" ? WebSocket.OPEN : WebSocket.CLOSED;
        this.#tell(new Event(kind === "opened" ? "open" : "close"));
      });
      leaving.signal.addEventListener("abort", () => this.close());
    }

    send(text) {
      this.#call.send(text);
    }

    close() {
      this.readyState = WebSocket.CLOSED;
      this.#call.close();
    }

    #tell(event) {
      this[`on${event.type}`]?.(event);
      this.dispatchEvent(event);
    }
  };

  // The window shows this page's address and title as its own.
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name].bind(history);
    history[name] = (...given) => {
      change(...given);
      moved();
    };
  }
  addEventListener("popstate", moved);
  addEventListener("DOMContentLoaded", () => {
    new MutationObserver(moved).observe(document.querySelector("title"), { childList: true });
    moved();
  });
}
