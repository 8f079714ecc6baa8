// How dice and cups move. The faces have been rolled already, so each path is worked out backwards
// from where and how its die must rest.

import { animate, sharpness, suspense } from "./felt.js";
import { lastFlick } from "./flick.js";
import { dye, newPen, paintCaption, paintCup, paintDie, shades } from "./painting.js";
import { resting, solid, spun } from "./solids.js";

// For each size of moment: milliseconds in motion and then at rest, turns, and radii of the slot.
const THROWS = {
  plain: { moves: 720, rests: 200, turns: 2, grows: 1.3 },
  tense: { moves: 1150, rests: 350, turns: 3, grows: 2.1 },
  grand: { moves: 1900, rests: 650, turns: 4.5 },
};
const BOUNCES = [0.26, 0.53, 0.73, 0.87]; // as parts of the time in motion
const [SET_DOWN, SLAM, LIFT, SPILL, SEEN, SWEEP] = [260, 340, 220, 480, 160, 620];
const MOST_IN_A_HAND = 20; // beyond which they would be specks
const POSES = 16; // through which small dice turn on their way
const PITCH = 2.28; // radii from one die of a hand to the next
const EYE = { axis: [1, 0.55, 0], angle: 0.27 }; // a little to one side, so that a die looks solid

const between = (from, to, part) => from + (to - from) * part;
const part = (time, start, length) => Math.max(0, Math.min(1, (time - start) / length));
const slowing = (done) => 1 - (1 - done) ** 2;
const about = (spread) => (Math.random() * 2 - 1) * spread;

function spot(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, radius: width / 2 };
}

const colourOf = (element) => getComputedStyle(element).getPropertyValue("--bone");

// In radii: it falls from the hand, and then each bounce is lower than the last.
function bouncing(done) {
  const next = BOUNCES.findIndex((bounce) => done < bounce);
  if (next < 0) return 0;
  if (next === 0) return 2.4 * (1 - (done / BOUNCES[0]) ** 2);
  const arc = part(done, BOUNCES[next - 1], BOUNCES[next] - BOUNCES[next - 1]);
  return 4 * arc * (1 - arc) * 2.6 * 0.42 ** next;
}

// On the way from one spot to another, curving towards `via`.
function along({ from, via = from, to }, gone) {
  const curve = (axis) =>
    between(between(from[axis], via[axis], gone), between(via[axis], to[axis], gone), gone);
  return { x: curve("x"), y: curve("y"), radius: between(from.radius, to.radius, gone) };
}

// A die that ends showing `value`. With no turns to make, it is only set down.
function die({ sides, value, colour, from, via, to, start = 0, moves, turns, hops }) {
  const [shape, lit] = [solid(sides), shades(colour)];
  const rest = spun(resting(shape, value), [0, 0, 1], turns ? about(0.16) : 0);
  const rollsAbout = [from.y - to.y + about(20), to.x - from.x + about(20), 0];
  const veers = about(turns * 2);
  const bounces = turns ? BOUNCES : [1];
  return {
    knocks: bounces.map((at, count) => ({
      at: start + at * moves,
      sound: "clack",
      force: 0.6 ** count,
    })),
    paint(pen, time) {
      if (time < start) return;
      const done = part(time, start, moves);
      // Most of the turning is left until late, or the face could be read before the die stops.
      const toTurn = (1 - done) ** 1.25;
      const veered = spun(rest, [0, 0, 1], veers * toTurn);
      const rolled = spun(veered, rollsAbout, -2 * Math.PI * turns * toTurn);
      paintDie(pen, {
        solid: shape,
        shades: lit,
        pose: spun(rolled, EYE.axis, EYE.angle),
        ...along({ from, via, to }, slowing(done)),
        height: hops * (turns ? bouncing(done) : 1 - done ** 2),
        label: done === 1 || !turns ? `${value}` : "",
      });
    },
  };
}

// One die crosses its board, comes back off the far rail and stops where the board will show it.
export function throwDie({ board, slot, sides, faces, typed, moment, hope }) {
  const thrown = { sides, value: faces[0], colour: colourOf(slot), hops: 1 };
  let box = board.getBoundingClientRect();
  let to = spot(slot);
  if (typed)
    return animate(box, [die({ ...thrown, from: to, to, moves: SET_DOWN, turns: 0 })], SET_DOWN);

  const { moves, rests, turns, grows } = THROWS[moment];
  if (moment === "grand") {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    box = { x: 0, y: 0, width, height };
    to = { x: width / 2, y: height * 0.46, radius: Math.min(width, height) * 0.34 };
  } else {
    to = within(box, { ...to, radius: to.radius * grows });
  }
  const heading = lastFlick() ?? (Math.random() < 0.5 ? -1 : 1); // from -1, leftwards, to 1
  const across = (offset) => box.x + box.width * (0.5 + offset * heading);
  const nearer = moment === "plain" ? 1.8 : 1; // so that a small die is seen from across the room
  const radius = to.radius * nearer;
  const from = { x: across(-0.6), y: box.y + box.height + radius, radius };
  const via = { x: across(0.45), y: box.y - box.height * 0.45 + to.radius * 1.6 };
  const pieces = [die({ ...thrown, from, via, to, moves, turns })];
  if (moment === "grand") {
    const knocks = [{ at: 0, sound: "drumroll" }];
    pieces.push({ knocks, paint: (pen) => paintCaption(pen, hope, box) });
  }
  return animate(box, pieces, moves + rests, moment);
}

// A die on a board that this page does not show is still in the air on the big screen.
export const throwElsewhere = ({ moment }) => suspense(THROWS[moment].moves + THROWS[moment].rests);

function within(box, { x, y, radius }) {
  const room = Math.min(radius * 1.2, box.width / 2, box.height / 2);
  const inside = (at, low, length) => Math.max(low + room, Math.min(at, low + length - room));
  return { x: inside(x, box.x, box.width), y: inside(y, box.y, box.height), radius: room / 1.2 };
}

// Many small dice that move together. Each face is painted once in each pose, and then stamped wherever
// it is wanted, since a slow phone cannot paint sixty. A path has `value`, `from`, `via`, `to` and
// `colour`.
function flock(paths, { sides, start, moves, turns }) {
  const values = [...new Set(paths.map(({ value }) => value))];
  const colours = [...new Set(paths.map(({ colour }) => colour))];
  const radius = Math.max(...paths.map(({ from }) => from.radius)) * sharpness();
  const cell = Math.ceil(radius * 3.1);
  const white = newSheet(cell * values.length, cell);
  const dyed = newSheet(white.width, cell * colours.length);
  const whitePen = newPen(white, 1);
  const models = values.map((value, index) => {
    const at = { x: cell * (index + 0.5), y: cell / 2, radius };
    return die({ sides, value, colour: "#fff", from: at, to: at, start, moves, turns, hops: 0.12 });
  });
  let pose; // the one that is on the sheets
  return {
    knocks: models[0].knocks,
    paint(pen, time) {
      if (time < start) return;
      const done = part(time, start, moves);
      if (pose !== Math.floor(done * POSES)) {
        pose = Math.floor(done * POSES);
        whitePen.clearRect(0, 0, white.width, cell);
        models.forEach((model) => model.paint(whitePen, time));
        dye(dyed, white, colours);
      }
      pen.imageSmoothingEnabled = done === 1; // it is half of a stamp's cost, and unseen in motion
      for (const path of paths) {
        const at = along(path, slowing(done));
        const size = (cell * at.radius) / radius;
        const [left, top] = [
          cell * values.indexOf(path.value),
          cell * colours.indexOf(path.colour),
        ];
        pen.drawImage(dyed, left, top, cell, cell, at.x - size / 2, at.y - size / 2, size, size);
      }
    },
  };
}

const newSheet = (width, height) =>
  Object.assign(document.createElement("canvas"), { width, height });

// Where the first die of a row lies, if the row starts at this element.
function rowStart(element) {
  const { x, y, height } = element.getBoundingClientRect();
  const radius = parseFloat(getComputedStyle(element).fontSize) * 0.7;
  return { x: x + radius, y: y + height / 2, radius };
}

// Each hand's cup is slammed down, unless it is down already. Once there are faces, all lift together.
export function playHands(hands) {
  const lifts = hands.some((hand) => hand.faces) ? SLAM + 200 : Infinity;
  const { sides } = hands[0];
  const starts = hands.map(({ slot }) => rowStart(slot));
  const spills = hands.map((hand, at) => spilled(hand, starts[at]));
  const dice = [false, true].flatMap((typed) => {
    const paths = spills.filter((_, at) => hands[at].typed === typed).flat();
    const how = { sides, start: lifts, moves: SPILL, turns: typed ? 0 : 1 };
    return paths.length ? [flock(paths, how)] : [];
  });
  const cups = hands.map((hand, at) => cup(starts[at], hand.covered ? -SLAM : 0, lifts));
  const length = lifts < Infinity ? lifts + SPILL + SEEN : SLAM + 60;
  return animate(roomFor(starts, spills.flat()), [...dice, ...cups], length);
}

// Where their dice will lie, and the air in which a cup is lifted.
function roomFor(starts, paths) {
  const spots = [...starts, ...paths.map(({ to }) => to)];
  const [across, down] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [{ radius }] = starts;
  const x = Math.max(0, Math.min(...across) - 2 * radius);
  const y = Math.min(...down) - 4 * radius;
  const right = Math.min(Math.max(...across) + 2 * radius, document.documentElement.clientWidth);
  return { x, y, width: right - x, height: Math.max(...down) + 2 * radius - y };
}

function spilled({ slot, faces = [], typed }, first) {
  const shown = faces.slice(0, MOST_IN_A_HAND);
  const left = first.x - first.radius;
  const room = slot.parentElement.getBoundingClientRect().right - left;
  const gap = Math.min(first.radius * PITCH, room / shown.length);
  const colour = colourOf(slot);
  return shown.map((value, index) => {
    const to = { x: left + gap * (index + 0.5), y: first.y, radius: gap / PITCH };
    return { value, colour, from: typed ? to : { ...to, x: first.x }, to };
  });
}

function cup(at, shaken, lifts) {
  return {
    knocks:
      shaken < 0
        ? []
        : [
            { at: 0, sound: "rattle" },
            { at: SLAM, sound: "slam" },
          ],
    paint(pen, time) {
      const falling = part(time, shaken, SLAM);
      const lifted = part(time, lifts, LIFT);
      const height = 1.3 * (1 - falling ** 6) + 2 * lifted;
      const lean = Math.sin(time / 22) * 0.3 * (1 - falling ** 3) - lifted * 0.6;
      pen.globalAlpha = 1 - lifted ** 2;
      if (lifted < 1) paintCup(pen, { ...at, height, lean });
      pen.globalAlpha = 1;
    },
  };
}

// What each hand staked tumbles across to those who won it.
export function sweep(board, hands, winners) {
  const paths = hands.flatMap((hand, place) => {
    const first = rowStart(hand);
    return Array.from({ length: Math.min(hand.dataset.staked, 6) }, (_, index) => {
      const from = { ...first, x: first.x + first.radius * PITCH * index };
      const to = { ...spot(winners[(place + index) % winners.length]), radius: first.radius * 0.6 };
      const via = {
        x: between(from.x, to.x, 0.4),
        y: between(from.y, to.y, 0.5) + about(first.radius * 5),
      };
      return { value: 1 + (index % 2), colour: colourOf(hand), from, via, to };
    });
  });
  const sides = Number(hands[0].dataset.sides);
  const dice = flock(paths, {
    sides,
    start: 0,
    moves: SWEEP,
    turns: 1.5,
  });
  const { rested, clear } = animate(board.getBoundingClientRect(), [dice], SWEEP);
  rested.then(clear);
}
