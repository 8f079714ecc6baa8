// Lets guests into this window's tavern. hosts/tab/door.py asks, and shows how it is going.

import { AS_SENT, hasWebRTC, next } from "./broker.js";
import build from "./build.js";
import { Channel } from "./channel.js";
import { showNotice } from "./curtain.js";
import { Guest } from "./guest.js";
import { Listing } from "./listing.js";
import { isOutdated } from "./offline.js";
import { within } from "./pulse.js";
import { named } from "./site.js";

const OPEN_TO = named("door open"); // a campaign's name. It outlasts a reload, and not the tab.
const MOST_GUESTS = 64;
const MOST_ARRIVING = 32;
const ARRIVAL = 20; // seconds in which to connect and say hello
const LIMITS = { bytes: 400_000, pieces: 50 }; // bytes as web/limits.py's MAX_BODY
const OUTDATED =
  "A guest has a newer version of the tavern, and cannot join until you reopen it: " +
  "close every tab of this site, then open it again. Everything is saved.";

export class Door {
  #openLine;
  #show;
  #key = null; // while it is open
  #listing = null;
  #state;
  #arriving = new Set();
  #guests = new Set();
  #toldOutdated = false;

  // `show` hears each state that door.py has a note for.
  constructor(openLine, show) {
    this.#openLine = openLine;
    this.#show = show;
    addEventListener("beforeunload", (event) => {
      if (this.#guests.size) event.preventDefault();
    });
  }

  // A campaign has been opened, whose key may not have been made yet.
  resume(keyText) {
    this.close();
    if (keyText && JSON.parse(keyText).name === sessionStorage[OPEN_TO]) this.open(keyText);
  }

  open(keyText) {
    if (!hasWebRTC()) return this.#show("no WebRTC");
    if (this.#key) return this.#show(this.#state);
    const key = JSON.parse(keyText);
    this.#key = key;
    sessionStorage[OPEN_TO] = key.name;
    this.#become("calling");
    this.#listing = new Listing(
      key.name,
      (connection) => this.#receive(connection, key),
      (state) => this.#become(state),
    );
  }

  move(keyText) {
    for (const guest of this.#guests) guest.moveTo(JSON.parse(keyText));
    this.#guests.clear();
    this.close();
    this.open(keyText);
  }

  shut() {
    sessionStorage.removeItem(OPEN_TO);
    this.close();
    this.#show("shut");
  }

  close() {
    this.#listing?.end();
    this.#key = null;
    this.#state = "shut";
    for (const one of [...this.#arriving, ...this.#guests]) one.close();
  }

  // Once, though the guest keeps trying.
  async #tellIfOutdated() {
    if (this.#toldOutdated || !(await isOutdated())) return;
    this.#toldOutdated = true;
    showNotice(OUTDATED);
  }

  #become(state) {
    if (state !== this.#state) this.#show(state);
    this.#state = state;
  }

  async #receive(connection, key) {
    // The oldest gives way, so that those who never finish cannot block the door.
    if (this.#arriving.size >= MOST_ARRIVING) {
      const [oldest] = this.#arriving;
      this.#arriving.delete(oldest);
      oldest.close();
    }
    this.#arriving.add(connection);
    const guest = await within(ARRIVAL, this.#greet(connection, key));
    this.#arriving.delete(connection);
    if (!guest || key !== this.#key) return connection.close();
    this.#guests.add(guest);
    await guest.serve(key, build.version, this.#openLine);
    this.#guests.delete(guest);
  }

  // Every version must keep the `version` of a guest's first message, and of the answer to it.
  async #greet(connection, key) {
    if (connection.serialization !== AS_SENT.serialization) return;
    await next(connection, "open");
    const channel = new Channel(connection, LIMITS);
    const hello = await channel.next();
    if (!hello || !connection.open) return;
    const refuse = () => {
      channel.postMessage({ kind: "refused", version: build.version });
      return channel.closed;
    };
    if (hello.version !== build.version) {
      this.#tellIfOutdated();
      return refuse();
    }
    if (this.#guests.size >= MOST_GUESTS) return refuse();
    const guest = new Guest(channel, connection.peerConnection, hello.nonce);
    if (await guest.hasLink(key.name, hello.pass)) return guest;
  }
}
