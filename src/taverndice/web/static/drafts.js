// What the workshop keeps in this browser: every variant that was edited and not saved.
const KEYS = /^(draft|earlier)/;

/** Each draft's key in storage, and its query. */
export const drafts = () => Object.entries(localStorage).filter(([key]) => KEYS.test(key));

export const forget = (key) => localStorage.removeItem(key);

/** The draft on one page. Merely opening a variant writes nothing. */
export class Draft {
  constructor(query) {
    this.query = query;
    this.key = drafts().find(([, kept]) => kept === query)?.[0];
  }

  // Another tab may have taken it further, and then this one becomes a draft of its own.
  get isKept() {
    return Boolean(this.key) && localStorage.getItem(this.key) === this.query;
  }

  keep(query) {
    if (query === this.query) return;
    if (!this.isKept) this.key = `draft ${Date.now()} ${Math.random()}`;
    this.query = query;
    localStorage.setItem(this.key, query);
  }

  drop() {
    if (this.isKept) forget(this.key);
  }
}
