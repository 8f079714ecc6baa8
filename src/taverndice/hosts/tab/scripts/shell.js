// Where the site starts.

import { lowerCurtain } from "./curtain.js";
import { settleVersion } from "./offline.js";
import { openOwnTavern } from "./own-tavern.js";

const FULL = "This browser's storage is too full to hold the tavern. Free some space, then reload.";

try {
  if (!window.browserFault) {
    await settleVersion();
    await openOwnTavern();
  }
} catch (error) {
  const cause = `The tavern could not be fetched and kept. Check the connection. (${error.message})`;
  lowerCurtain(error.name === "QuotaExceededError" ? FULL : cause, {
    Reload: () => location.reload(),
  });
}
