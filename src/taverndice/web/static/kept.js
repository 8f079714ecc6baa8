// What the workshop keeps in this browser. Taverns that share an origin are kept apart by this
// script's own address, which a page cannot choose: a tavern that is visited reads nothing of ours.

const PREFIX = new URL("..", import.meta.url).pathname.slice(1);

export const recall = (key) => localStorage.getItem(PREFIX + key);

export const keep = (key, text) => localStorage.setItem(PREFIX + key, text);

export const forget = (key) => localStorage.removeItem(PREFIX + key);

export const everythingKept = () =>
  Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => [key.slice(PREFIX.length), text]);
