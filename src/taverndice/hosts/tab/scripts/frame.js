// The tavern's pages are drawn in a frame, so that this window's worker and lines outlast them.
// The window's address is the page's, after "#/".

import { hideNotice, raiseCurtain } from "./curtain.js";

const frame = document.getElementById("page");

export const wantedAddress = () => (location.hash.startsWith("#/") ? location.hash.slice(2) : "");

// Shows pages of the tavern whose addresses start with `base`, beginning at `address`.
// `onMove` hears each address that the frame comes to.
export async function showPages(bridge, base, address, onMove) {
  function moved() {
    const { location: inside, document: page } = frame.contentWindow;
    document.title = page.title;
    onMove(inside.href.slice(base.length));
  }

  // The service worker catches the frame's links and forms, and asks who will fetch them.
  navigator.serviceWorker.onmessage = ({ data, ports: [port] }) => {
    if (data.base !== base) return;
    port.onmessage = async ({ data: request }) => {
      frame.ariaBusy = true;
      port.postMessage(await bridge.request(request).catch(() => null));
      frame.ariaBusy = false;
    };
    port.postMessage("I will");
  };
  window.tavern = { bridge, base, moved }; // for inside-page.js
  // Put in afresh, or after a reload WebKit's Back would lead to the blank page that it began with.
  frame.remove();
  frame.src = base + address;
  document.getElementById("slow").before(frame);
  await new Promise((resolve) => (frame.onload = resolve));
  frame.onload = hideNotice; // the next page may need the whole window
  raiseCurtain();
}

export function goTo(url) {
  frame.contentWindow.location.replace(url);
}
