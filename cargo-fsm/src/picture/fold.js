// Folding states. Each change starts again from the whole picture: it takes out what folded states
// hold, ends arrows at their borders, and squeezes the rest together.

const picture = document.getElementById("diagram");
const AXES = [0, 1];
const SQUEEZES = 2;
const BEND_RADIUS = 4;
const BLEED = 2;
// Coordinates are written to a tenth of a pixel.
const BLUR = 0.2;

// A box is its least and its greatest corner.
const boxOf = ([x, y, width, height]) => [[x, y], [x + width, y + height]];
const numbers = (text) => text.split(" ").map(Number);
const holds = ([low, high], point) => AXES.every((axis) => low[axis] - BLUR <= point[axis] && point[axis] <= high[axis] + BLUR);

const parts = [...picture.children].map((element) => {
  const { points, title, box } = element.dataset;
  if (points) return { element, points: points.split(",").map(numbers) };
  return { element, box: boxOf(numbers(box)), title: title && boxOf(numbers(title)) };
});
const folded = new Set();

function redraw() {
  const closed = [...folded].map((part) => part.box);
  const isHidden = ({ box }) => closed.some((outer) => outer !== box && box.every((it) => holds(outer, it)));
  const shown = parts.filter((part) => part.points || !isHidden(part)).map((part) => ({
    part,
    box: structuredClone(part.box),
    title: structuredClone(part.title),
    points: part.points && clip(part.points, closed),
    // Only a state that is or holds a folded one changes its size.
    shrinks: part.title && closed.some((inner) => inner.every((it) => holds(part.box, it))),
  })).filter((it) => it.box || it.points.length > 1);

  for (let round = 0; round < SQUEEZES && folded.size > 0; round++) {
    for (const axis of AXES) closeUp(shown, axis);
  }
  shown.forEach(place);
  picture.replaceChildren(...shown.map((it) => it.part.element));
  const [low, high] = shown[0].box;
  const size = AXES.map((axis) => Math.round(high[axis] - low[axis] + 2 * BLEED));
  picture.setAttribute("viewBox", [...low.map((it) => it - BLEED), ...size].join(" "));
  picture.dispatchEvent(new Event("redrawn"));
}

// What is left of an arrow outside the boxes that hold its ends.
function clip(whole, boxes) {
  let points = structuredClone(whole);
  for (const box of boxes) {
    for (let end = 0; end < 2; end++, points.reverse()) {
      const outside = points.findIndex((point) => !holds(box, point));
      if (outside < 0) return [];
      if (outside === 0) continue;
      const border = AXES.map((axis) => Math.min(Math.max(points[outside][axis], box[0][axis]), box[1][axis]));
      points = [border, ...points.slice(outside)];
    }
  }
  return points;
}

function closeUp(shown, axis) {
  const across = 1 - axis;
  const [walls, frames, ties, pulls, titles, solids] = [[], [], [], [], [], []];
  // A wall takes its points along.
  const wall = (points, [a, b], lean = 0) => {
    const [from, to] = [Math.min(a[across], b[across]), Math.max(a[across], b[across])];
    walls.push({ points, at: points[0][axis], from, to, lean });
    return walls.at(-1);
  };
  // Where walls coincide, a line counts as outside a solid, and both as inside a frame.
  const sides = (box, outwards) => [wall([box[0]], box, -outwards), wall([box[1]], box, outwards)];
  for (const { box, title, shrinks } of shown.filter((it) => it.box)) {
    if (shrinks) {
      frames.push(sides(box, BLUR));
      titles.push(sides(title, -BLUR));
    } else {
      solids.push(sides(box, -BLUR));
      solids.at(-1)[0].points.push(...title ?? []);
    }
  }

  const borders = [...frames, ...solids].flat();
  const isLevel = (a, b) => Math.abs(a - b) < BLUR;
  for (const { points } of shown.filter((it) => it.points)) {
    const runs = [];
    for (const point of points) {
      if (isLevel(runs.at(-1)?.[0][axis], point[axis])) runs.at(-1).push(point);
      else runs.push([point]);
    }
    const pieces = runs.map((run) => {
      const [point] = run;
      // A lone point is an end, which stays on the side that it touches.
      const touches = ({ at, from, to }) => isLevel(at, point[axis]) && from <= point[across] && point[across] <= to;
      const border = run.length === 1 && borders.find(touches);
      if (!border) return wall(run, [point, run.at(-1)]);
      border.points.push(point);
      return border;
    });
    pulls.push(...pieces.slice(1).map((piece, at) => [pieces[at], piece]));
  }

  // A solid takes along all that reaches into it, and its arrow if it has just one.
  for (const [left, right] of solids) {
    const isBetween = (it) => left.at + BLUR < it.at && it.at < right.at - BLUR;
    const touching = walls.filter((it) => isBetween(it) && it.from < left.to + BLUR && left.from - BLUR < it.to);
    const within = touching.filter((it) => touching.length === 1 || (it.from < left.to - BLUR && left.from + BLUR < it.to));
    for (const it of [right, ...within]) ties.push([left, it]);
  }
  squeeze({ walls, frames, ties: [...ties, ...titles], pulls, titles });
  for (const { points, shift } of walls) points.forEach((point) => { point[axis] += shift; });
}

function place({ part, box, title, points }) {
  const { element } = part;
  if (points) return route(element, points);
  const move = (target, from, to) => {
    target.setAttribute("transform", `translate(${AXES.map((axis) => to[0][axis] - from[0][axis])})`);
  };
  if (!title) return move(element, part.box, box);
  const [frame, ...words] = element.children;
  const [[x, y], [right, bottom]] = box;
  for (const [name, value] of Object.entries({ x, y, width: right - x, height: bottom - y })) {
    frame.setAttribute(name, value);
  }
  for (const child of words) move(child, part.title, title);
  element.classList.toggle("folded", folded.has(part));
  element.querySelector(".fold")?.setAttribute("aria-expanded", !folded.has(part));
}

function route({ children: [line, head] }, points) {
  const intoBend = (corner, next) => AXES.map((axis) => (
    corner[axis] + Math.min(Math.max((next[axis] - corner[axis]) / 2, -BEND_RADIUS), BEND_RADIUS)
  ));
  const bends = points.slice(1, -1).map((corner, at) => (
    `L${intoBend(corner, points[at])}Q${corner} ${intoBend(corner, points[at + 2])}`
  ));
  const [before, tip] = points.slice(-2);
  const angle = Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180 / Math.PI;
  line.setAttribute("d", `M${points[0]}${bends.join("")}L${tip}`);
  head.setAttribute("transform", `translate(${tip}) rotate(${angle})`);
}

function toggle(control) {
  const part = parts.find((it) => it.element === control.parentNode);
  const hadFocus = document.activeElement === control;
  if (!folded.delete(part)) folded.add(part);
  redraw();
  if (hadFocus) control.focus({ preventScroll: true });
}

for (const control of picture.querySelectorAll(".fold")) {
  control.addEventListener("click", (event) => {
    event.stopPropagation();
    toggle(control);
  });
  control.addEventListener("keydown", ({ key }) => key === "Enter" && toggle(control));
}
