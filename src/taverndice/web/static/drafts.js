// What the workshop keeps in this browser: every variant that was edited and not saved.

import { everythingKept, forget, keep, recall } from "./kept.js";

const KEYS = /^(draft|earlier)/;

/** Each draft's key in storage, and its query. */
export const drafts = () => everythingKept().filter(([key]) => KEYS.test(key));

/** The draft on one page. Merely opening a variant writes nothing. */
export class Draft {
  constructor(query) {
    this.query = query;
    this.key = drafts().find(([, kept]) => kept === query)?.[0];
  }

  // Another tab may have taken it further, and then this one becomes a draft of its own.
  get isKept() {
    return Boolean(this.key) && recall(this.key) === this.query;
  }

  keep(query) {
    if (query === this.query) return;
    if (!this.isKept) this.key = `draft ${Date.now()} ${Math.random()}`;
    this.query = query;
    keep(this.key, query);
  }

  drop() {
    if (this.isKept) forget(this.key);
  }
}
