// Keeps the game master's tab listed at the broker, where guests look for it.

import { callBroker, nameAtBroker } from "./broker.js";
import { everySecond, seconds } from "./pulse.js";
import { named } from "./site.js";

const ASK_EVERY = 3; // seconds
const SILENCE = 7;
const PAUSE = 2;
const TOKEN = named("token at the broker");
const NO_CANDIDATE = { type: "data", connectionId: "", candidate: { candidate: "" } };

export class Listing {
  #ended = false;
  #peer;

  // `onState` hears "open", "no broker" or "taken".
  constructor(name, onConnection, onState) {
    this.#keep(name, onConnection, (state) => this.#ended || onState(state));
  }

  // Connections that have been made go on.
  end() {
    this.#ended = true;
    this.#peer?.disconnect();
  }

  async #keep(name, onConnection, onState) {
    const id = await nameAtBroker(name);
    // After a reload or a change of network, the broker may think that the name is still in use.
    // It gives it back to whoever has the same token.
    sessionStorage[TOKEN] ??= crypto.randomUUID();
    while (!this.#ended) {
      this.#peer = await callBroker(id, sessionStorage[TOKEN]);
      if (this.#ended) return this.end();
      this.#peer.on("connection", onConnection);
      onState(await watch(this.#peer, () => onState("open")));
      await seconds(PAUSE);
    }
  }
}

// Says why the listing was lost. The broker answers no heartbeat, and does not greet a name that
// it gives back, so the only sign of life is a message that the tab sends to itself.
function watch(peer, onHeard) {
  let silent = 0;
  let greeted = false;
  let echoed = false;
  let cause = "no broker";
  peer.socket.on("message", ({ type, src }) => {
    if (type === "OPEN") greeted = true;
    else if (src === peer.id) echoed = true;
    else return;
    silent = 0;
    onHeard();
  });
  peer.on("error", ({ type }) => {
    if (type === "unavailable-id") cause = "taken";
    // Left to itself, a peer that was never greeted would close its connections too.
    if (!["peer-unavailable", "webrtc"].includes(type)) peer.disconnect();
  });
  const stop = everySecond(() => {
    silent += 1;
    // The silence of a broker that has never passed such a message back means nothing.
    if (silent > SILENCE && (echoed || !greeted)) return peer.disconnect();
    if (silent % ASK_EVERY) return;
    peer.socket.send({ type: "HEARTBEAT" }); // PeerJS's own are slowed behind another window
    peer.socket.send({ type: "CANDIDATE", dst: peer.id, payload: NO_CANDIDATE });
  });
  return new Promise((resolve) =>
    peer.once("disconnected", () => {
      stop();
      resolve(cause);
    }),
  );
}
