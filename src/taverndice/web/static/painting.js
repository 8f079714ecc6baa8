// Dice and cups, painted on a canvas. Each is given its middle, its radius and its height in radii.

import { dot, turned } from "./solids.js";

const INK = "#24160a";
const LAMP = [-0.35, -0.5, 0.79];
const TYPE = 40; // numerals are set at this size, and scaled with their face
const PIPS = ["4", "08", "048", "0268", "02468", "023568"]; // places on a grid of three by three
const palette = document.createElement("canvas").getContext("2d");

// From the darkest side of a die of this colour to the best lit.
export function shades(colour) {
  palette.fillStyle = colour; // which reads back as #rrggbb
  const parts = palette.fillStyle.match(/\w\w/g).map((part) => parseInt(part, 16));
  return Array.from({ length: 24 }, (_, step) => {
    const lit = parts.map((part) => Math.min(255, Math.round(part * (0.42 + step * 0.029))));
    return `rgb(${lit})`;
  });
}

// `label` is what a token shows, once it has settled.
export function paintDie(pen, { solid, shades, pose, x, y, radius, height, label }) {
  shadow(pen, x, y, radius, height);
  const size = radius * (1 + height * 0.16);
  const top = y - height * radius * 0.55;
  for (const [index, face] of solid.faces.entries()) {
    const out = turned(pose, face.out);
    if (out[2] < 0.02) continue;
    const [right, down, centre] = [face.right, face.down, face.centre].map((way) =>
      turned(pose, way),
    );
    pen.save();
    pen.translate(x + centre[0] * size, top + centre[1] * size);
    pen.transform(right[0] * size, right[1] * size, down[0] * size, down[1] * size, 0, 0);
    pen.beginPath();
    for (const [across, along] of face.outline) pen.lineTo(across, along);
    pen.fillStyle = shades[Math.round(Math.max(0, dot(out, LAMP)) * (shades.length - 1))];
    pen.fill();
    // Faces that look away are marked faintly, so that the uppermost is the one that is read.
    pen.globalAlpha *= 0.2 + 0.8 * Math.min(1, out[2] * 1.06) ** 6;
    pen.fillStyle = INK;
    if (solid.token) numeral(pen, index ? "" : label, face.room * 0.7);
    else if (solid.faces.length === 6) pips(pen, index + 1, face.room);
    else numeral(pen, dotted(index + 1, solid.faces.length), face.room);
    pen.restore();
  }
}

const dotted = (value, sides) => (sides > 8 && [6, 9].includes(value) ? `${value}.` : `${value}`);

function numeral(pen, text, room) {
  if (!text) return;
  const size = room * (text.length > 1 ? 1.2 : 1.5);
  pen.scale(size / TYPE, size / TYPE);
  pen.fillText(text, 0, TYPE * 0.35);
}

function pips(pen, value, room) {
  pen.beginPath();
  for (const place of PIPS[value - 1]) {
    const x = ((place % 3) - 1) * room * 0.54;
    const y = (Math.floor(place / 3) - 1) * room * 0.54;
    pen.moveTo(x, y);
    pen.arc(x, y, room * 0.2, 0, 2 * Math.PI);
  }
  pen.fill();
}

function shadow(pen, x, y, radius, height) {
  const drop = radius * (0.14 + height * 0.18);
  pen.beginPath();
  pen.ellipse(x + drop, y + drop * 1.6, radius * 0.92, radius * 0.82, 0, 0, 2 * Math.PI);
  pen.fillStyle = `rgba(0, 0, 0, ${(0.36 / (1 + height * 0.5)).toFixed(2)})`;
  pen.fill();
}

// Copies a row of white dice, with their marks and shadows, into a row for each colour.
export function dye(rows, white, colours) {
  const pen = rows.getContext("2d");
  colours.forEach((colour, row) => {
    const top = row * white.height;
    pen.save();
    pen.beginPath();
    pen.rect(0, top, white.width, white.height);
    pen.clip();
    pen.fillStyle = colour;
    pen.fill();
    for (const blend of ["multiply", "destination-in"]) {
      pen.globalCompositeOperation = blend;
      pen.drawImage(white, 0, top);
    }
    pen.restore();
  });
}

export function paintCup(pen, { x, y, radius, height, lean }) {
  const size = radius * (1 + height * 0.35);
  pen.save();
  pen.translate(x, y - height * radius);
  pen.rotate(lean);
  pen.scale(size, size);
  const band = (colour, top, topHalf, bottom, bottomHalf) => {
    pen.beginPath();
    pen.lineTo(-topHalf, top);
    pen.lineTo(topHalf, top);
    pen.lineTo(bottomHalf, bottom);
    pen.lineTo(-bottomHalf, bottom);
    pen.fillStyle = colour;
    pen.fill();
  };
  band("#8a5a2f", -0.86, 0.52, 0.7, 0.86);
  band("#4a2c13", -0.52, 0.59, -0.43, 0.61);
  band("#c18a4a", 0.62, 0.98, 0.9, 1);
  pen.restore();
}

export function paintCaption(pen, text, { width, height }) {
  pen.save();
  pen.font = `700 ${Math.min(width, height) / 15}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = "#eab653";
  pen.fillText(text, width / 2, height * 0.94, width * 0.92);
  pen.restore();
}

export function newPen(canvas, sharpness) {
  const pen = canvas.getContext("2d");
  pen.scale(sharpness, sharpness);
  // The page's own figures are old-style, and a canvas cannot ask for the others.
  pen.font = `700 ${TYPE}px system-ui, sans-serif`;
  pen.textAlign = "center";
  return pen;
}
