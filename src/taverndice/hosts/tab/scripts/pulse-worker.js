// A worker's timers keep time behind another window, where a page's are slowed to one a minute.

setInterval(() => postMessage(null), 1000);
