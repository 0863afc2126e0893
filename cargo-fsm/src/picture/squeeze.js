// Closes up the room that folding has freed, along one axis, without changing what lies beside what.
//
// A wall is a side of a box or a piece of an arrow: `{ at, from, to, lean }`. It lies at `at` on the
// axis and reaches from `from` to `to` across it. Walls that face each other keep their order, which
// `lean` decides for those in one place.

// Facing walls come no nearer than this, unless they already were.
const LEAST_GAP = 12;
// Walls that miss each other by less than this still face each other.
const NEAR_MISS = 5;
const ROUNDING = 0.01;
const TIGHTENINGS = 8;

// Sets each wall's `shift`. All but the walls come in pairs of walls:
// - `frames` close in on what lies between them, and the first holds everything;
// - `ties` move as one;
// - `pulls` are joined by a piece of an arrow, which should be short;
// - `titles` keep to the start of their frames.
function squeeze({ walls, frames, ties, pulls, titles }) {
  findLimits(walls, ties);
  const [first, last] = frames[0];
  const leftwards = reach(first, "before", walls);
  const rightwards = reach(last, "after", [...walls].reverse());
  // Each wall has a first and a last place where it can be, and the middle suits all at once.
  const saved = leftwards.get(last);
  for (const wall of walls) wall.shift = (rightwards.get(wall) - saved - leftwards.get(wall)) / 2;

  const bodies = bodiesOf(walls, ties);
  const borders = new Set(frames.flat());
  for (const [a, b] of [...pulls, ...pulls.map(([a, b]) => [b, a])]) {
    if (!borders.has(a) && bodies.get(a) !== bodies.get(b)) bodies.get(a).pulls.push([a, b]);
  }
  const pulled = [...new Set(bodies.values())].filter((body) => body.pulls.length > 0);
  for (let round = 0; round < TIGHTENINGS; round++) {
    for (const body of pulled.reverse()) {
      const wishes = body.pulls.map(([own, other]) => other.at + other.shift - own.at).sort((a, b) => a - b);
      slide(body, (wishes[wishes.length >> 1] + wishes[(wishes.length - 1) >> 1]) / 2);
    }
  }
  for (const [left, right] of frames.slice(1).reverse()) {
    slide(bodies.get(left), Infinity);
    slide(bodies.get(right), -Infinity);
  }
  for (const [left] of titles) slide(bodies.get(left), -Infinity);
}

// Gives each wall those `before` and `after` it, each with the slack before one pushes the other.
function findLimits(walls, ties) {
  for (const wall of walls) Object.assign(wall, { before: [], after: [] });
  const limit = (left, right, slack) => {
    left.after.push([right, slack]);
    right.before.push([left, slack]);
  };
  for (const [a, b] of ties) {
    limit(a, b, 0);
    limit(b, a, 0);
  }
  walls.sort((a, b) => a.at + a.lean - b.at - b.lean);
  walls.forEach((left, index) => {
    for (let next = index + 1; next < walls.length; next++) {
      const right = walls[next];
      if (right.from > left.to + NEAR_MISS || left.from > right.to + NEAR_MISS) continue;
      limit(left, right, Math.max(right.at - left.at - LEAST_GAP, 0));
      // A wall that covers all of this one pushes the rest in its place.
      if (right.from <= left.from && left.to <= right.to) break;
    }
  });
}

// How far each wall can go towards `start`, which stays.
function reach(start, side, order) {
  const found = new Map([[start, 0]]);
  for (let changed = true; changed;) {
    changed = false;
    for (const wall of order) {
      for (const [other, slack] of wall[side]) {
        if (!found.has(other) || found.get(other) + slack >= (found.get(wall) ?? Infinity) - ROUNDING) continue;
        found.set(wall, found.get(other) + slack);
        changed = true;
      }
    }
  }
  return found;
}

// For each wall, the body of all that are tied to it.
function bodiesOf(walls, ties) {
  const bodies = new Map(walls.map((wall) => [wall, { walls: new Set([wall]), pulls: [] }]));
  for (const pair of ties) {
    const [small, large] = pair.map((wall) => bodies.get(wall)).sort((a, b) => a.walls.size - b.walls.size);
    if (small === large) continue;
    for (const wall of small.walls) {
      large.walls.add(wall);
      bodies.set(wall, large);
    }
  }
  return bodies;
}

// Shifts a body as near to `wanted` as it gets without pushing anything.
function slide({ walls }, wanted) {
  let shift = wanted;
  for (const [side, limit, sign] of [["before", Math.max, -1], ["after", Math.min, 1]]) {
    for (const [other, slack] of [...walls].flatMap((wall) => wall[side])) {
      if (!walls.has(other)) shift = limit(shift, other.shift + sign * slack);
    }
  }
  for (const wall of walls) wall.shift = shift;
}
