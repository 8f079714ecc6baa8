// A browser may clear a site's storage. This asks it not to, and otherwise hands over a file.

import { showNotice } from "./curtain.js";
import { named } from "./site.js";

const LITTLE_ROOM = 20e6; // bytes
const WARNED = named("warned of eviction");
const MAY_BE_CLEARED =
  "This browser may clear your campaigns if it goes unused, so closing up downloads a copy.";
const NEARLY_FULL =
  "This browser's storage is nearly full, and play stops when a move cannot be saved. Free some space.";

// Firefox asks its user, who may never answer, so nothing waits for this.
export function askToKeep() {
  navigator.storage?.persist?.().catch(() => {});
}

export async function isKept() {
  return Boolean(await navigator.storage?.persisted?.());
}

export async function warnOfStorage(openCopy) {
  const { quota, usage } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage < LITTLE_ROOM) showNotice(NEARLY_FULL);
  else if (!localStorage.getItem(WARNED) && !(await isKept())) {
    // Clearing forgets the warning too, so it is back just when a copy is wanted.
    const read = () => localStorage.setItem(WARNED, "yes");
    showNotice(MAY_BE_CLEARED, { "Got it": read, "Open a copy": openCopy });
  }
}

export function handOver(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/vnd.sqlite3" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // A browser may hold back a download that no press asked for, and does not say so.
  showNotice(
    `Your campaign is downloaded as ${name}. It holds keys and secrets: keep it private.`,
    {
      "Download it again": () => handOver(name, data),
    },
  );
}
