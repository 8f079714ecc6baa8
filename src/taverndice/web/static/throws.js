// How dice and cups move. The faces have been rolled already, so each path is worked out backwards
// from where and how its die must rest.

import { animate } from "./felt.js";
import { lastFlick } from "./flick.js";
import { paintCaption, paintCup, paintDie, shades } from "./painting.js";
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
const EYE = { axis: [1, 0.55, 0], angle: 0.27 }; // a little to one side, so that a die looks solid

const between = (from, to, part) => from + (to - from) * part;
const part = (time, start, length) => Math.max(0, Math.min(1, (time - start) / length));
const slowing = (done) => 1 - (1 - done) ** 2;
const about = (spread) => (Math.random() * 2 - 1) * spread;

function spot(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, radius: width / 2 };
}

const colourOf = (element) => shades(getComputedStyle(element).getPropertyValue("--bone"));

// In radii: it falls from the hand, and then each bounce is lower than the last.
function bouncing(done) {
  const next = BOUNCES.findIndex((bounce) => done < bounce);
  if (next < 0) return 0;
  if (next === 0) return 2.4 * (1 - (done / BOUNCES[0]) ** 2);
  const arc = part(done, BOUNCES[next - 1], BOUNCES[next] - BOUNCES[next - 1]);
  return 4 * arc * (1 - arc) * 2.6 * 0.42 ** next;
}

// A die that goes from one spot to another, curving towards `via`, and ends showing `value`.
function die({ sides, value, colour, from, via = from, to, start = 0, moves, turns, hops }) {
  const shape = solid(sides);
  const rest = spun(resting(shape, value), [0, 0, 1], turns ? about(0.16) : 0);
  const rollsAbout = [from.y - to.y + about(20), to.x - from.x + about(20), 0];
  const veers = about(turns * 2);
  const curve = (axis, done) =>
    between(between(from[axis], via[axis], done), between(via[axis], to[axis], done), done);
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
      const gone = slowing(done);
      // Most of the turning is left until late, or the face could be read before the die stops.
      const toTurn = (1 - done) ** 1.25;
      const veered = spun(rest, [0, 0, 1], veers * toTurn);
      const rolled = spun(veered, rollsAbout, -2 * Math.PI * turns * toTurn);
      paintDie(pen, {
        solid: shape,
        shades: colour,
        pose: spun(rolled, EYE.axis, EYE.angle),
        x: curve("x", gone),
        y: curve("y", gone),
        radius: between(from.radius, to.radius, gone),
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
  const from = { x: across(-0.6), y: box.y + box.height + to.radius, radius: to.radius };
  const via = { x: across(0.45), y: box.y - box.height * 0.45 + to.radius * 1.6 };
  const pieces = [die({ ...thrown, from, via, to, moves, turns })];
  if (moment === "grand") {
    const knocks = [{ at: 0, sound: "drumroll" }];
    pieces.push({ knocks, paint: (pen) => paintCaption(pen, hope, box) });
  }
  return animate(box, pieces, moves + rests, moment);
}

function within(box, { x, y, radius }) {
  const room = Math.min(radius * 1.2, box.width / 2, box.height / 2);
  const inside = (at, low, length) => Math.max(low + room, Math.min(at, low + length - room));
  return { x: inside(x, box.x, box.width), y: inside(y, box.y, box.height), radius: room / 1.2 };
}

// Each hand's cup is slammed down, unless it is down already. Those that have `faces` lift together.
export function playHands(board, hands) {
  const lifts = hands.some((hand) => hand.faces) ? SLAM + 200 : Infinity;
  const colour = colourOf(hands[0].slot);
  const pieces = hands.flatMap((hand) => {
    const { x, y, height } = hand.slot.getBoundingClientRect();
    const radius = parseFloat(getComputedStyle(hand.slot).fontSize) * 0.7;
    const at = { x: x + radius, y: y + height / 2, radius };
    return [...spilled(hand, at, colour, lifts), cup(at, hand.covered ? -SLAM : 0, lifts)];
  });
  const length = lifts < Infinity ? lifts + SPILL + SEEN : SLAM + 60;
  return animate(board.getBoundingClientRect(), pieces, length);
}

function spilled({ slot, sides, faces = [], typed }, at, colour, start) {
  const shown = faces.slice(0, MOST_IN_A_HAND);
  const room = slot.parentElement.getBoundingClientRect().right - (at.x - at.radius);
  const gap = Math.min(at.radius * 2.28, room / shown.length);
  return shown.map((value, index) => {
    const to = { x: at.x - at.radius + gap * (index + 0.5), y: at.y, radius: gap / 2.28 };
    const from = typed ? to : { ...at, radius: to.radius };
    const moves = SPILL - Math.random() * 120;
    return die({ sides, value, colour, from, to, start, moves, turns: typed ? 0 : 1, hops: 0.3 });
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
  const colour = colourOf(hands[0]);
  const pieces = hands.flatMap((hand, place) => {
    const { x, y, height } = hand.getBoundingClientRect();
    const radius = parseFloat(getComputedStyle(hand).fontSize) * 0.7;
    const sides = Number(hand.dataset.sides);
    return Array.from({ length: Math.min(hand.dataset.staked, 5) }, (_, index) => {
      const from = { x: x + radius * (1 + 2.28 * index), y: y + height / 2, radius };
      const to = { ...spot(winners[(place + index) % winners.length]), radius: radius * 0.6 };
      const via = { x: between(from.x, to.x, 0.6), y: between(from.y, to.y, 0.5) - radius * 3 };
      const path = { from, via, to, start: index * 45, moves: SWEEP };
      return { ...die({ sides, value: 1, colour, ...path, turns: 1.5, hops: 0.3 }), knocks: [] };
    });
  });
  const { rested, clear } = animate(board.getBoundingClientRect(), pieces, SWEEP + 5 * 45);
  rested.then(clear);
}
