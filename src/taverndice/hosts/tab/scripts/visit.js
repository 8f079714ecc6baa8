// A visit to somebody else's tavern: its pages come over a line that mends itself.

import { Bridge } from "./bridge.js";
import { hasWebRTC } from "./broker.js";
import build from "./build.js";
import { Cookies } from "./cookies.js";
import { hideNotice, lowerCurtain, raiseCurtain, showNotice, showProgress } from "./curtain.js";
import { dial } from "./dialling.js";
import { showPages } from "./frame.js";
import { provenName } from "./proof.js";
import { seconds, within } from "./pulse.js";
import { guestBase, isFramed, named, ROOT } from "./site.js";

const EAGER_TRIES = 40; // after which there is a longer pause between them
const FIRST_PAGE = 20; // seconds
const TRYING = "This page keeps trying.";
const FAULTS = {
  "no broker":
    `The broker cannot be reached. It is ${build.servers.hosts[0]}, which finds the game master ` +
    `for you. Check your connection, or try another network. ${TRYING}`,
  "no host":
    "The game master’s tab is closed, or asleep. Ask them to open this campaign and press " +
    `“Let them in”, or whether the link has changed. ${TRYING}`,
  "no route":
    "This network allows no direct connection to the game master’s tab. Join the same Wi-Fi as " +
    `the game master, switch between Wi-Fi and mobile data, or turn off a VPN. ${TRYING}`,
  "host outdated":
    "The game master has an older version of the tavern, and must reopen it. " +
    `Ask them to close every tab of this site, then open it again. ${TRYING}`,
  "guest outdated":
    "You have an older version of the tavern than the game master, and must reopen it. " +
    "Close every tab of this site, then open the link again. Your seat is kept.",
  impostor:
    "Whoever answers at this link is not the game master’s tab, and has been told nothing. " +
    `Ask the game master to change the address. ${TRYING}`,
  full: `The tavern has no room for another device. Ask someone to close a spare tab. ${TRYING}`,
};
const NO_WEBRTC =
  "This browser has no WebRTC, or has it turned off, so it cannot reach the game master’s tab. " +
  "A current Chrome, Edge, Firefox or Safari can.";
const CUT_SHORT = "This link is not whole. Ask for it again, or scan the QR code.";
const MOVED = "The game master has changed the tavern’s address. Ask for the new link.";
const NO_COOKIES = { header: () => "", keep() {} };

const jarOf = (name) => named(`cookies at ${name}`);

export async function visit(name, address) {
  if (!/^[\da-f]{32}$/.test(name)) return lowerCurtain(CUT_SHORT);
  if (!hasWebRTC()) return lowerCurtain(NO_WEBRTC);
  const base = guestBase(name);
  confineFrame(base);
  // Another site's frame may only watch.
  const bridge = new Bridge(isFramed ? NO_COOKIES : new Cookies(jarOf(name)));
  const onMove = (moved) => history.replaceState(null, "", `#/guest/${name}/${moved}`);
  document.querySelector("[rel=manifest]").remove(); // so a home screen keeps this address
  showProgress("Looking for the game master’s tab…");

  let showing = false;
  for (;;) {
    const { channel, challenge } = await reachHost(name);
    const moving = attach(bridge, channel);
    if (showing) resume();
    else {
      const shown = showPages(bridge, base, address, onMove).then(() => true);
      showing = await within(FIRST_PAGE, Promise.race([shown, channel.closed]));
      if (!showing) {
        channel.close();
        lowerCurtain(FAULTS["no host"]);
      }
    }
    const proof = await Promise.race([moving, channel.closed]);
    bridge.attach(null);
    if (proof) return follow(name, await provenName(proof, challenge));
    if (showing) showNotice("The line to the game master has dropped. Mending it…");
    await seconds(1);
  }
}

async function reachHost(name) {
  for (let tries = 1; ; tries += 1) {
    const result = await dial(name);
    if (!result.fault) return result;
    hideNotice();
    lowerCurtain(FAULTS[result.fault]);
    await seconds(tries < EAGER_TRIES ? 2 : 10);
    // A tab that has been forgotten does not call the broker all week.
    while (tries >= EAGER_TRIES && document.hidden) await seconds(1);
  }
}

// The answer is the host's word of a new address, if that ever comes.
function attach(bridge, channel) {
  const line = { postMessage: (message) => channel.postMessage(message) };
  bridge.attach(line);
  return new Promise((resolve) => {
    channel.onmessage = (event) =>
      event.data.kind === "moved" ? resolve(event.data) : line.onmessage?.(event);
  });
}

function resume() {
  hideNotice();
  raiseCurtain();
  frames[0].dispatchEvent(new Event("online")); // a live page reconnects at once
}

// The new name was proven on this very line, so no host can put its cookies in another's jar.
function follow(name, newName) {
  if (!newName) return lowerCurtain(MOVED);
  localStorage.setItem(jarOf(newName), localStorage.getItem(jarOf(name)));
  location.replace(`#/guest/${newName}/`);
}

// A host's page cannot send its frame to this browser's own tavern, or anywhere else.
function confineFrame(base) {
  // Firefox decodes a policy twice, and checks the service worker's address too.
  const forFirefox = `${base} ${ROOT}service-worker.js`.replaceAll("%", "%25");
  const content = `frame-src ${base} ${forFirefox}`;
  const policy = { httpEquiv: "content-security-policy", content };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}
