// The line to the tavern, which mends itself.

const [QUIET, SILENT] = [2500, 6500]; // before the server is asked for a sign of life, and given up on
const { view } = document.querySelector("main").dataset;
const { campaign } = document.documentElement.dataset;
const offline = document.getElementById("offline");
export const unanswered = new Map(); // sent again after a break; the server counts each id once
let socket, retry, heard, receive;
let delay = 250;

export function listen(listener) {
  receive = listener;
  connect();
  // A connection can die without a word, or never open, so silence is a reason to make a new one.
  setInterval(() => {
    const silence = Date.now() - heard;
    if (document.hidden) return;
    if (silence > SILENT) lost();
    else if (silence > QUIET) transmit("ping");
  }, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
}

export function transmit(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

// Changes what this page asks to see, without loading it again. No value drops the key.
export function ask(key, value) {
  const address = new URL(location);
  value ? address.searchParams.set(key, value) : address.searchParams.delete(key);
  history.replaceState(null, "", address);
  connect();
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  heard = Date.now();
  const address = new URL(`live/${view}${location.search}`, document.baseURI);
  if (campaign) address.searchParams.set("campaign", campaign);
  socket = new WebSocket(address.href.replace("http", "ws"));
  socket.onopen = () => unanswered.forEach(({ text }) => socket.send(text));
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.switched) return location.reload();
    heard = Date.now();
    if (frame.parts) [offline.textContent, delay] = ["", 250];
    receive(frame);
  };
  socket.onclose = lost;
}

function lost() {
  offline.textContent = view === "play" ? "Reconnecting… Your seat is kept." : "Reconnecting…";
  heard = Date.now();
  clearTimeout(retry);
  retry = setTimeout(connect, (delay = Math.min(delay * 1.5, 3000)));
}
