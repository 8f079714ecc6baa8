// Where things are. Several copies of the site may share an origin, so each names what it stores.

export const VERSION_FOLDER = new URL(".", import.meta.url).href;
export const ROOT = new URL("..", import.meta.url).href;
export const OWN_TAVERN = `${ROOT}tavern/`;
export const guestBase = (name) => `${ROOT}guest/${name}/`;

export const isFramed = globalThis.top !== globalThis.window;

export const named = (thing) => `taverndice ${new URL(ROOT).pathname} ${thing}`;
