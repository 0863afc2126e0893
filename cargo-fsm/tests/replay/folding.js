// Measures the diagram as the browser draws it.

const svg = user.find("#diagram");
const all = (selector) => [...svg.querySelectorAll(selector)];
const nameOf = (state) => state.querySelector(".name").lastChild.textContent.split(" ").at(-1);
const names = () => all(".state").map(nameOf).join(" ");
const control = (name) => all(".state").find((it) => nameOf(it) === name).querySelector(".fold");
const fold = (name) => control(name).dispatchEvent(new MouseEvent("click", { bubbles: true }));
const area = () => svg.viewBox.baseVal.width * svg.viewBox.baseVal.height;

// The left, top, right and bottom, in the diagram's own coordinates.
function bounds(element) {
  const { x, y, width, height } = element.getBBox();
  const matrix = svg.getScreenCTM().inverse().multiply(element.getScreenCTM());
  return [x + matrix.e, y + matrix.f, x + width + matrix.e, y + height + matrix.f];
}
const layout = () => all(".box, .line").flatMap(bounds).map((it) => Math.round(it + 0.025)).join();

const BLUR = 0.5;
const overlap = (a, b) => [0, 1].every((at) => a[at] + BLUR < b[at + 2] && b[at] + BLUR < a[at + 2]);
const within = (a, b) => [0, 1].every((at) => b[at] - BLUR <= a[at] && a[at + 2] <= b[at + 2] + BLUR);

function faults() {
  const found = [];
  const boxes = all(".box").map(bounds);
  const solids = all(":is(.leaf, .folded, .choice) > .box, .parent > .name").map(bounds);
  const labels = all(".label > .box").map(bounds);
  const { x, y, width, height } = svg.viewBox.baseVal;
  boxes.forEach((box, at) => {
    if (!within(box, [x, y, x + width, y + height])) found.push(`${box} is out of view`);
    if (boxes.slice(0, at).some((it) => overlap(box, it) && !within(box, it))) found.push(`${box} overlaps`);
  });
  for (const name of all(".state > .name")) {
    if (!within(bounds(name), bounds(name.parentNode.querySelector(".box")))) found.push(`${name.textContent} sticks out`);
  }
  labels.forEach((label, at) => {
    if ([...solids, ...labels.slice(0, at)].some((it) => overlap(label, it))) found.push(`label ${label} overlaps`);
  });

  const crossed = new Set();
  const sides = all(".state > .box, .choice > .box, .dot").map(bounds);
  for (const line of all(".line")) {
    const points = line.getAttribute("d").split(/[MLQ ,]/).slice(1).map(Number)
      .flatMap((it, at, numbers) => (at % 2 ? [[numbers[at - 1], it]] : []));
    const pieces = points.slice(1).map((b, at) => [Math.min, Math.max].flatMap((pick) => b.map((it, axis) => pick(it, points[at][axis]))));
    const ends = [points[0], points.at(-1)].map((it) => [...it, ...it]);
    const unrelated = sides.filter((box) => !ends.some((end) => within(end, box)));
    const inTheWay = [...solids, ...unrelated].filter((it) => pieces.some((piece) => overlap(piece, it)));
    found.push(...inTheWay.map((it) => `the arrow to ${ends[1]} crosses ${it}`));
    if (!ends.every((end) => sides.some((it) => within(end, it) && !overlap(end, it)))) found.push(`the arrow to ${ends[1]} is loose`);
    labels.filter((label) => pieces.some((piece) => overlap(piece, label))).forEach((it) => crossed.add(it));
  }
  if (crossed.size < labels.length) found.push("a label has lost its arrow");
  return found;
}
