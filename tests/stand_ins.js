// A guest and a host that do as a test says. They run in a blank page of the site.

const site = (name) => import(`${window.siteFolder}${name}.js`);
const { AS_SENT, callBroker, nameAtBroker, next } = await site("broker");
const { default: build } = await site("build");
const { Channel } = await site("channel");
const { challengeOf, newKey, passFor, prove } = await site("proof");

const NO_LIMITS = { bytes: Infinity, pieces: Infinity };
const text = (bytes) => new TextDecoder().decode(bytes);
const bytes = (words) => new TextEncoder().encode(words);

export const heard = []; // every message that has come, to the guest or to the host
export const guest = { closed: false };
let listed;

export const leave = () => listed.destroy();

function listen(channel, answer) {
  channel.onmessage = ({ data }) => {
    heard.push({ ...data, body: text(data.body) });
    answer?.(data);
  };
}

// `changes` spoil its hello. The answer is the host's, if any comes.
export async function knock(name, changes = {}) {
  const peer = await callBroker(crypto.randomUUID());
  await next(peer, "open");
  const connection = peer.connect(await nameAtBroker(name), AS_SENT);
  await next(connection, "open");
  const channel = new Channel(connection, NO_LIMITS);
  const { localDescription, remoteDescription } = connection.peerConnection;
  const nonce = changes.nonce ?? "a nonce";
  const challenge = challengeOf(nonce, { host: remoteDescription, guest: localDescription });
  const pass = await passFor(name, challenge);
  channel.postMessage({ kind: "hello", version: build.version, nonce, pass, ...changes });
  const answer = await channel.next();
  Object.assign(guest, { connection, channel, closed: false });
  channel.closed.then(() => guest.channel === channel && (guest.closed = true));
  listen(channel);
  return answer && { ...answer, body: undefined };
}

export function send({ body = "", ...message }, times = 1) {
  for (let sent = 0; sent < times; sent += 1) {
    guest.channel.postMessage({ id: crypto.randomUUID(), ...message, body: bytes(body) });
  }
}

export const sendRaw = (piece) =>
  guest.connection.send(typeof piece === "string" ? piece : Uint8Array.from(piece));

// It takes a name at the broker, and answers each hello with what `welcome` makes of it.
async function list(name, welcome, { pages = {}, port, token } = {}) {
  await site("peerjs");
  const options = { ...build.servers.options, ...(port && { port }), ...(token && { token }) };
  const peer = new window.Peer(await nameAtBroker(name), options);
  listed = peer;
  peer.on("connection", async (connection) => {
    await next(connection, "open");
    const channel = new Channel(connection, NO_LIMITS);
    const { localDescription, remoteDescription } = connection.peerConnection;
    listen(channel, async ({ id, kind, nonce, address }) => {
      if (kind === "hello") {
        const challenge = challengeOf(nonce, { host: localDescription, guest: remoteDescription });
        channel.postMessage(await welcome(challenge));
      } else if (kind === "request") {
        const [headers, body] = pages[address] ?? [[], ""];
        channel.postMessage({ id, kind: "response", status: 200, headers, body: bytes(body) });
      }
    });
  });
  await next(peer, "open");
}

// With no `name`, it is the true host of a campaign of its own. The answer is the name.
export async function host({ name, version = build.version, ...options }) {
  const key = JSON.parse(await newKey());
  const welcome = async (challenge) => ({
    kind: "welcome",
    version,
    ...(await prove(key, challenge)),
  });
  await list(name ?? key.name, welcome, options);
  return name ?? key.name;
}

// It has the link, holds the name at the broker on `port`, and has the true host sign each nonce.
export function relay(name, port) {
  async function welcome([nonce]) {
    guest.relayed = await knock(name, { nonce });
    return guest.relayed;
  }
  return list(name, welcome, { port });
}
