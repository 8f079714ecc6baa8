// The near end of the bridge: it sends a page's requests and sockets down a line, with its cookies.
//
// A line is anything with `postMessage` and `onmessage`. Each call has an `id`, and an `address`
// relative to the tavern's base. The far end is hosts/tab/bridge.py.
//
//   near to far                                      far to near
//   request {method, address, cookie, type, body}    response {status, headers, body}
//   open {address, cookie}                           opened
//   text {text}                                      text {text}
//   close                                            close

export class Bridge {
  #calls = new Map(); // by id, what hears the far end
  #line = null;
  #cookies;

  constructor(cookies) {
    this.#cookies = cookies;
  }

  // Calls on the line before it are closed. With no line, so is every new one.
  attach(line) {
    if (this.#line) this.#line.onmessage = null;
    this.#line = line;
    if (line) line.onmessage = ({ data }) => this.#hear(data);
    for (const id of [...this.#calls.keys()]) this.#hear({ id, kind: "close" });
  }

  request({ method = "GET", address, type = "", body = new Uint8Array() }, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const call = this.#call({ kind: "request", method, address, type, body }, (answer) => {
        if (answer.kind !== "response") return reject(new TypeError("The tavern did not answer."));
        const { status, headers } = answer;
        for (const [name, value] of headers) if (name === "set-cookie") this.#cookies.keep(value);
        resolve({ status, headers: headers.filter(isForPages), body: answer.body });
      });
      signal?.addEventListener("abort", () => {
        call.close();
        reject(signal.reason);
      });
    });
  }

  open(address, hear) {
    return this.#call({ kind: "open", address }, hear);
  }

  #call(opening, hear) {
    const id = crypto.randomUUID();
    this.#calls.set(id, hear);
    if (this.#line) this.#line.postMessage({ id, ...opening, cookie: this.#cookies.header() });
    else setTimeout(() => this.#hear({ id, kind: "close" }));
    return {
      send: (text) => this.#calls.has(id) && this.#line?.postMessage({ id, kind: "text", text }),
      close: () => this.#calls.delete(id) && this.#line?.postMessage({ id, kind: "close" }),
    };
  }

  #hear(message) {
    const hear = this.#calls.get(message.id);
    if (message.kind === "response" || message.kind === "close") this.#calls.delete(message.id);
    hear?.(message);
  }
}

const isForPages = ([name]) => name !== "set-cookie";
