// PeerJS, and the broker that introduces a guest to the game master's tab.

import build from "./build.js";
import { digest } from "./proof.js";

export const hasWebRTC = () => "RTCPeerConnection" in window;

// The broker is given a hash, from which it cannot work out the link.
export const nameAtBroker = async (name) => `taverndice-${await digest("broker", name)}`;

export async function callBroker(id, token = crypto.randomUUID()) {
  await import("./peerjs.js");
  const peer = new window.Peer(id, { ...build.servers.options, token });
  peer.on("call", (call) => call.close());
  return peer;
}

// Otherwise PeerJS would deliver out of order, and reassemble messages of any size.
export const AS_SENT = { reliable: true, serialization: "raw" };

export const next = (emitter, event) => new Promise((resolve) => emitter.once(event, resolve));
