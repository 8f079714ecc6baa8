// The dice as solids, and how to turn them. x is to the right, y is down, and z is towards the eye.

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const scaled = (a, by) => a.map((part) => part * by);
const length = (a) => Math.hypot(...a);
const unit = (a) => scaled(a, 1 / length(a));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const middle = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

// A pose is a rotation, as a matrix of three rows.
export const turned = (pose, point) => [
  dot(pose[0], point),
  dot(pose[1], point),
  dot(pose[2], point),
];

export function spun(pose, axis, angle) {
  const [x, y, z] = unit(axis);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const rest = 1 - cos;
  const spin = [
    [cos + x * x * rest, x * y * rest - z * sin, x * z * rest + y * sin],
    [x * y * rest + z * sin, cos + y * y * rest, y * z * rest - x * sin],
    [x * z * rest - y * sin, y * z * rest + x * sin, cos + z * z * rest],
  ];
  const columns = [0, 1, 2].map((at) => pose.map((row) => row[at]));
  return spin.map((row) => turned(columns, row));
}

const GOLDEN = (1 + Math.sqrt(5)) / 2;
const KITE = Math.tan(Math.PI / 10) ** 2; // how far a d10's waist zigzags, if its faces are to be flat
const both = (part) => (part ? [part, -part] : [0]);
const mirrored = ([a, b, c]) =>
  both(a).flatMap((x) => both(b).flatMap((y) => both(c).map((z) => [x, y, z])));
const cycled = ([a, b, c]) => [
  ...mirrored([a, b, c]),
  ...mirrored([b, c, a]),
  ...mirrored([c, a, b]),
];
const ring = (count, height) =>
  Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return [Math.cos(angle), Math.sin(angle), height(at)];
  });

const CORNERS = {
  4: mirrored([1, 1, 1]).filter(([x, y, z]) => x * y * z > 0),
  6: mirrored([1, 1, 1]),
  8: cycled([1, 0, 0]),
  10: [...ring(10, (at) => (at % 2 ? KITE : -KITE)), ...mirrored([0, 0, 1])],
  12: [...mirrored([1, 1, 1]), ...cycled([0, 1 / GOLDEN, GOLDEN])],
  20: cycled([0, 1, GOLDEN]),
  token: [...ring(14, () => 0.18), ...ring(14, () => -0.18)],
};
const REACH = { 4: 1.15, 6: 1.3 }; // so that these look as large as the rounder dice
const solids = new Map();

// Its faces, in the order of their numbers. Any other die is a token, whose flat sides come first.
export function solid(sides) {
  const shape = sides in CORNERS ? sides : "token";
  if (!solids.has(shape)) {
    const scale = (REACH[shape] ?? 1) / length(CORNERS[shape][0]);
    const corners = CORNERS[shape].map((corner) => scaled(corner, scale));
    const faces = flats(corners).map((flat) => face(flat, shape === 6));
    const token = shape === "token";
    const sorted = token ? faces.sort((a, b) => b.room - a.room) : numbered(faces);
    solids.set(shape, { token, faces: sorted });
  }
  return solids.get(shape);
}

// The pose in which that face is uppermost, and the right way up.
export function resting({ token, faces }, value) {
  const { right, down, out } = faces[token ? 0 : value - 1];
  return [right, down, out];
}

// Every set of corners that lies in one plane, with all the others behind it.
function flats(corners) {
  const found = new Map();
  for (const [at, first] of corners.entries()) {
    for (const second of corners.slice(at + 1)) {
      for (const third of corners.slice(at + 1).filter((corner) => corner !== second)) {
        const out = cross(minus(second, first), minus(third, first));
        const heights = corners.map((corner) => dot(minus(corner, first), out));
        if (heights.some((height) => height > 1e-9)) continue;
        const level = heights.map((height) => height > -1e-9);
        found.set(
          level.join(),
          corners.filter((_, index) => level[index]),
        );
      }
    }
  }
  return [...found.values()];
}

function face(corners, square) {
  const centre = middle(corners);
  const normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
  const out = scaled(normal, Math.sign(dot(normal, centre)));
  const spokes = corners.map((corner) => minus(corner, centre));
  const tip = unit(spokes.reduce((a, b) => (length(b) > length(a) + 1e-9 ? b : a)));
  // A number stands under its face's tip, but pips line up with an edge.
  const down = unit(square ? minus(cross(tip, out), tip) : scaled(tip, -1));
  const right = cross(down, out);
  const outline = spokes
    .map((spoke) => [dot(spoke, right), dot(spoke, down)])
    .sort((a, b) => Math.atan2(...a) - Math.atan2(...b));
  const room = Math.min(...outline.map((from, at) => clearance(from, outline.at(at - 1))));
  return { centre, out, right, down, outline, room };
}

const clearance = ([a, b], [x, y]) => Math.abs(a * y - b * x) / Math.hypot(a - x, b - y);

// Opposite faces add up to one more than the number of sides, as on a real die.
function numbered(faces) {
  const [low, high] = [[], []];
  for (const face of faces) {
    if (high.includes(face)) continue;
    low.push(face);
    high.unshift(...faces.filter((other) => dot(other.out, face.out) < -0.999));
  }
  return [...low, ...high];
}
