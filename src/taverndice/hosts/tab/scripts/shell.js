// Where the site starts: in this browser's own tavern, or as a guest of somebody else's.

import { lowerCurtain } from "./curtain.js";
import { wantedAddress } from "./frame.js";
import { settleVersion } from "./offline.js";
import { openOwnTavern } from "./own-tavern.js";
import { isFramed } from "./site.js";
import { visit } from "./visit.js";

const FULL = "This browser's storage is too full to hold the tavern. Free some space, then reload.";
const ONLY_SCREENS =
  "Only a big screen can be shown inside another page. " +
  "The game master has its link under “Let them in”, then “The big screen”.";

const guestLink = () => wantedAddress().match(/^guest\/(?<name>[^/?]*)\/?(?<address>.*)/)?.groups;

async function start() {
  const link = guestLink();
  if (isFramed && !link?.address.startsWith("screen")) return lowerCurtain(ONLY_SCREENS);
  addEventListener("hashchange", (event) => {
    if (!link && !guestLink()) return;
    event.stopImmediatePropagation();
    location.reload(); // a window shows one tavern in its life
  });
  await settleVersion();
  await (link ? visit(link.name, link.address) : openOwnTavern());
}

try {
  if (!window.browserFault) await start();
} catch (error) {
  const cause = `The tavern could not be fetched and kept. Check the connection. (${error.message})`;
  lowerCurtain(error.name === "QuotaExceededError" ? FULL : cause, {
    Reload: () => location.reload(),
  });
}
