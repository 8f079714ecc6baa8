// A canvas laid over part of the page for as long as something moves on it.

import { newPen } from "./painting.js";
import { play } from "./sound.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const underWay = new Set();

export const moving = () => !still.matches && !document.hidden;
export const sharpness = () => Math.min(devicePixelRatio, 2);

// A piece has `paint(pen, time)`, and `knocks`: when it sounds, as what and how hard.
// `rested` comes after `length` milliseconds, and the last frame stays until `clear()`.
export function animate(box, pieces, length, look = "") {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.className = `felt ${look}`;
  canvas.ariaHidden = "true";
  canvas.width = box.width * sharpness();
  canvas.height = box.height * sharpness();
  Object.assign(canvas.style, {
    left: `${box.x + scrollX}px`,
    top: `${box.y + scrollY}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  const pen = newPen(canvas, sharpness());
  pen.translate(-box.x, -box.y);

  const paint = (time) => {
    pen.clearRect(box.x, box.y, box.width, box.height);
    for (const piece of pieces) piece.paint(pen, time);
  };
  const knocks = pieces.flatMap((piece) => piece.knocks);
  const began = performance.now();
  let [frame, heard] = [0, -1];
  function advance() {
    const time = performance.now() - began;
    const due = knocks.filter(({ at }) => heard < at && at <= time);
    due.slice(0, 2).forEach(({ sound, force }) => play(sound, force)); // more would be only noise
    heard = time;
    paint(time);
    frame = requestAnimationFrame(advance);
  }
  advance();

  const rested = suspense(length, () => {
    cancelAnimationFrame(frame);
    paint(length);
  });
  const clear = () => {
    canvas.animate({ opacity: 0 }, 160).onfinish = () => canvas.remove();
  };
  return { rested, clear };
}

// It lasts this long, or until a press. A timer ends it, since a hidden page gets no frames.
export function suspense(length, atTheEnd) {
  return new Promise((resolve) => {
    const finish = () => underWay.delete(finish) && resolve(atTheEnd?.());
    underWay.add(finish);
    setTimeout(finish, length);
  });
}

// Nobody has to sit through a throw.
for (const press of ["pointerdown", "keydown"])
  addEventListener(press, () => underWay.forEach((finish) => finish()));
