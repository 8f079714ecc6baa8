// How a guest knows the true host. A campaign's name, in its link, is the hash of its public key.
// The host signs the guest's nonce with the fingerprints of both ends of their encrypted line, so
// a signature that was fetched over any other line is of no use.

const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

const bytesOf = (parts) => new TextEncoder().encode(JSON.stringify(parts));
const toText = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
const fromText = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// 128 bits, in hexadecimal.
export async function digest(...parts) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(parts)), 0, 16);
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// As text, which the campaign keeps.
export async function newKey() {
  const pair = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const publicKey = toText(await crypto.subtle.exportKey("raw", pair.publicKey));
  const privateKey = toText(await crypto.subtle.exportKey("pkcs8", pair.privateKey));
  return JSON.stringify({ name: await digest("name", publicKey), publicKey, privateKey });
}

// Every fingerprint counts, since a browser accepts a certificate that matches any of them.
const fingerprints = ({ sdp }) =>
  [...new Set(sdp.toLowerCase().match(/fingerprint:.*/g))].map((line) => line.trim()).sort();

// What both ends say of one line, and of no other. Each is a session's description.
export const challengeOf = (nonce, { host, guest }) => [
  nonce,
  fingerprints(host),
  fingerprints(guest),
];

// Shows that a guest has the link, without giving the link away.
export const passFor = (name, challenge) => digest("pass", name, challenge);

export async function prove({ publicKey, privateKey }, challenge) {
  const key = await crypto.subtle.importKey("pkcs8", fromText(privateKey), CURVE, false, ["sign"]);
  return { publicKey, signature: toText(await crypto.subtle.sign(CURVE, key, bytesOf(challenge))) };
}

// The name of the campaign whose key made this proof, or null.
export async function provenName({ publicKey, signature }, challenge) {
  try {
    const key = await crypto.subtle.importKey("raw", fromText(publicKey), CURVE, false, ["verify"]);
    const holds = await crypto.subtle.verify(CURVE, key, fromText(signature), bytesOf(challenge));
    return holds ? digest("name", publicKey) : null;
  } catch {
    return null;
  }
}
