// One try at reaching a game master's tab. Nothing of the guest's is sent until the tab is proven.

import { AS_SENT, callBroker, nameAtBroker, next } from "./broker.js";
import build from "./build.js";
import { Channel } from "./channel.js";
import { isOutdated } from "./offline.js";
import { challengeOf, passFor, provenName } from "./proof.js";
import { within } from "./pulse.js";

// Seconds. The broker holds an offer for five, in case its host turns up.
const [BROKER_ANSWERS, HOST_ANSWERS, ROUTE_IS_FOUND] = [7, 7, 8];
const LIMITS = { bytes: 32e6, pieces: 2000 };

// The answer has a `channel` and its `challenge`, or else a `fault` that visit.js has words for.
export async function dial(name) {
  const hostId = await nameAtBroker(name);
  const peer = await callBroker(crypto.randomUUID());
  peer.on("connection", (stranger) => stranger.close());
  const result = await reach(peer, hostId, name);
  if (result.fault) peer.destroy();
  else peer.disconnect(); // from the broker, which the line no longer needs
  return result;
}

async function reach(peer, hostId, name) {
  const lost = next(peer, "disconnected");
  await within(BROKER_ANSWERS, Promise.race([next(peer, "open"), lost]));
  if (!peer.open) return { fault: "no broker" };

  const connection = peer.connect(hostId, AS_SENT);
  const { peerConnection } = connection;
  const opened = next(connection, "open").then(() => new Channel(connection, LIMITS));
  await within(HOST_ANSWERS, Promise.race([opened, next(peer, "error")]));
  if (!connection.peerConnection) return { fault: "no route" }; // PeerJS has given up
  if (!peerConnection.remoteDescription) return { fault: peer.open ? "no host" : "no broker" };

  const channel = await within(ROUTE_IS_FOUND, opened);
  return channel ? greet(channel, peerConnection, name) : { fault: "no route" };
}

async function greet(channel, { localDescription: guest, remoteDescription: host }, name) {
  const nonce = crypto.randomUUID();
  const challenge = challengeOf(nonce, { host, guest });
  const pass = await passFor(name, challenge);
  channel.postMessage({ kind: "hello", version: build.version, nonce, pass });

  const answer = await within(HOST_ANSWERS, channel.next());
  if (!answer) return { fault: "no host" };
  if (answer.version !== build.version) {
    return { fault: (await isOutdated()) ? "guest outdated" : "host outdated" };
  }
  if (answer.kind === "refused") return { fault: "full" };
  if ((await provenName(answer, challenge)) !== name) return { fault: "impostor" };
  return { channel, challenge };
}
