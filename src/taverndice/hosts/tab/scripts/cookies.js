// The cookies of one tavern. A service worker cannot use the browser's, so they are kept here.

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
    localStorage.setItem(this.#key, JSON.stringify([...cookies]));
  }

  // Read each time, as the browser's other windows share them.
  #all() {
    return new Map(JSON.parse(localStorage.getItem(this.#key)));
  }
}
