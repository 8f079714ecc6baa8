// One guest, as the game master's tab sees it: only what has the right shape reaches the tavern.

import { Bridge } from "./bridge.js";
import { challengeOf, passFor, prove } from "./proof.js";
import { seconds } from "./pulse.js";
import { guestBase } from "./site.js";

const MOST_CALLS = 32; // requests and sockets under way
const MOST_TEXT = 8192; // as web/limits.py's MAX_MESSAGE
const CALLER = "a guest"; // one for all, as through a tunnel, or a new line would reset its limits

const isPlain = (text, most) =>
  typeof text === "string" && text.length <= most && /^[ -~]*$/.test(text);

// A copy with only what its kind may hold, or nothing.
function checked({ id, kind, method, address, cookie, type, body, text }) {
  if (!isPlain(id, 64)) return;
  if (kind === "close") return { id, kind };
  if (kind === "text" && typeof text === "string") {
    return new Blob([text]).size <= MOST_TEXT ? { id, kind, text } : undefined;
  }
  if (!isPlain(address, 65_000) || !isPlain(cookie, 16_000)) return;
  if (kind === "open") return { id, kind, address, cookie };
  if (kind === "request" && ["GET", "POST"].includes(method) && isPlain(type, 200)) {
    return { id, kind, method, address, cookie, type, body };
  }
}

export class Guest {
  #channel;
  #challenge;
  #openLine;
  #calls = new Set();
  #cookie = "";

  constructor(channel, peerConnection, nonce) {
    const { localDescription: host, remoteDescription: guest } = peerConnection;
    this.#channel = channel;
    this.#challenge = challengeOf(nonce, { host, guest });
  }

  async hasLink(name, pass) {
    return pass === (await passFor(name, this.#challenge));
  }

  // Returns once the guest has gone.
  async serve(key, version, openLine) {
    this.#openLine = () => openLine(guestBase(key.name), CALLER);
    const line = this.#openLine();
    line.onmessage = ({ data }) => {
      if (["response", "close"].includes(data.kind)) this.#calls.delete(data.id);
      this.#channel.postMessage(data);
    };
    this.#channel.onmessage = ({ data }) => this.#passOn(checked(data), line);
    this.#channel.postMessage({ kind: "welcome", version, ...(await prove(key, this.#challenge)) });
    await this.#channel.closed;
    line.postMessage(null);
  }

  // Only a phone with a seat is told a new address. Nobody stays at the old one.
  async moveTo(key) {
    this.#channel.onmessage = null;
    const proof = (await this.#hasSeat()) ? await prove(key, this.#challenge) : {};
    this.#channel.postMessage({ kind: "moved", ...proof });
    await seconds(5);
    this.close();
  }

  close() {
    this.#channel.close();
  }

  #passOn(message, line) {
    if (!message) return this.close();
    if (message.kind === "close") this.#calls.delete(message.id);
    if (["open", "request"].includes(message.kind)) {
      this.#calls.add(message.id);
      this.#cookie = message.cookie;
    }
    if (this.#calls.size > MOST_CALLS) return this.close();
    line.postMessage(message);
  }

  async #hasSeat() {
    const line = this.#openLine();
    const asGuest = new Bridge({ header: () => this.#cookie, keep() {} });
    asGuest.attach(line);
    const { status } = await asGuest.request({ address: "seated" });
    line.postMessage(null);
    return status === 200;
  }
}
