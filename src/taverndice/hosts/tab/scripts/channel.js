// The bridge's messages over an open PeerJS connection, which is closed if it falls silent.
//
// A message is a line of JSON, then its body. It goes in pieces, each with a first byte that says
// what it is. Nothing that arrives is trusted: whatever does not fit closes the channel.

import { everySecond } from "./pulse.js";

const [BEAT, MORE, LAST] = [0, 1, 2];
const PIECE = 16_000; // bytes, which every browser takes from every other
const SILENCE = 7; // seconds
const NEWLINE = 10;

export class Channel {
  onmessage = null;
  #connection;
  #limits;
  #pieces = [];
  #silent = 0;
  #piecesLately = 0;

  // `limits` has the most `bytes` in a message, and the most `pieces` a second, or 4 times at once.
  constructor(connection, limits) {
    this.#connection = connection;
    this.#limits = limits;
    const stopBeating = everySecond(() => this.#beat());
    const close = () => this.close();
    addEventListener("pagehide", close); // so that the other end knows at once
    connection.on("data", (piece) => {
      try {
        this.#take(piece);
      } catch {
        this.close();
      }
    });
    this.closed = new Promise((resolve) => {
      if (connection.open) connection.once("close", resolve);
      else resolve();
    }).then(() => {
      stopBeating();
      removeEventListener("pagehide", close);
    });
  }

  postMessage({ body = new Uint8Array(), ...head }) {
    const line = new TextEncoder().encode(`${JSON.stringify(head)}\n`);
    const bytes = joined([line, body]);
    for (let at = 0; at < bytes.length; at += PIECE) {
      const mark = at + PIECE < bytes.length ? MORE : LAST;
      this.#send(joined([[mark], bytes.subarray(at, at + PIECE)]));
    }
  }

  // The next message, or undefined if the channel closes first.
  next() {
    const message = new Promise((resolve) => (this.onmessage = ({ data }) => resolve(data)));
    return Promise.race([message, this.closed]);
  }

  close() {
    this.#connection.close();
  }

  #send(piece) {
    if (this.#connection.open) this.#connection.send(piece);
  }

  #beat() {
    this.#silent += 1;
    this.#piecesLately = Math.max(0, this.#piecesLately - this.#limits.pieces);
    // PeerJS keeps pieces itself only once 8 MB are waiting, and would keep any number.
    if (this.#silent > SILENCE || this.#connection.bufferSize) this.close();
    else this.#send(Uint8Array.of(BEAT));
  }

  #take(data) {
    this.#silent = 0;
    this.#piecesLately += 1;
    if (!(data instanceof ArrayBuffer) || data.byteLength > PIECE + 1) return this.close();
    if (this.#piecesLately > 4 * this.#limits.pieces) return this.close();
    const piece = new Uint8Array(data);
    if (piece[0] === BEAT) return;
    if (this.#pieces.length * PIECE > this.#limits.bytes) return this.close();
    this.#pieces.push(piece.subarray(1));
    if (piece[0] === MORE) return;
    const bytes = joined(this.#pieces.splice(0));
    const end = bytes.indexOf(NEWLINE);
    const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    this.onmessage?.({ data: { ...head, body: bytes.slice(end + 1) } });
  }
}

function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
