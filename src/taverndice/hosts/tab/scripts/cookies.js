// The cookies of one tavern. A service worker cannot use the browser's, so they are kept here.

const MOST = 8000; // characters, so that no tavern can fill this browser's storage

export class Cookies {
  #key;

  constructor(key) {
    this.#key = key;
  }

  header() {
    return [...this.#all()].map((pair) => pair.join("=")).join("; ");
  }

  keep(setCookie) {
    const [, name, value] = setCookie.match(/^([^=;]*)=?([^;]*)/);
    const cookies = this.#all();
    if (/;\s*max-age=0/i.test(setCookie)) cookies.delete(name);
    else cookies.set(name, value);
    const text = JSON.stringify([...cookies]);
    if (text.length <= MOST) localStorage.setItem(this.#key, text);
  }

  // Read each time, as the browser's other windows share them.
  #all() {
    return new Map(JSON.parse(localStorage.getItem(this.#key)));
  }
}
