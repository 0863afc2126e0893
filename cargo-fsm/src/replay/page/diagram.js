// Lighting, zooming and panning the diagram.

const diagram = byId("diagram");
const viewport = byId("viewport");
let stateShapes;
let transitionShapes;

function findShapes() {
  stateShapes = [];
  transitionShapes = transitions.map(() => []);
  for (const shape of diagram.querySelectorAll(".state[data-state]")) stateShapes[shape.dataset.state] = shape;
  for (const shape of diagram.querySelectorAll('[data-transitions]:not([data-transitions=""])')) {
    for (const index of shape.dataset.transitions.split(" ")) transitionShapes[index].push(shape);
  }
}

// A folded state stands for those inside it.
const shapeOf = (state) => stateShapes[state] ?? shapeOf(nodes[state].parent);

let lit = [];
let activeLeaves = [];

function light(step, active) {
  for (const shape of lit) shape.classList.remove("active", "exited", "fired", "failed");
  const mark = (shapes, name) => shapes.map((shape) => (shape.classList.add(name), shape));
  const failed = step.guards.filter(([, held]) => !held).flatMap(([index]) => transitionShapes[index]);
  lit = [
    mark([...active.keys()].map(shapeOf), "active"),
    mark(step.exited.map(shapeOf), "exited"),
    mark(step.taken.flatMap((index) => transitionShapes[index]), "fired"),
    mark(failed, "failed"),
  ].flat();
  // Those that the step entered matter most, and come first.
  const isNew = (state) => step.entered.includes(state);
  activeLeaves = leavesOf(active).sort((a, b) => isNew(b) - isNew(a)).map(shapeOf);
}

function boundsOf(shapes) {
  const all = shapes.map((shape) => shape.getBoundingClientRect());
  const edge = (name, pick) => pick(...all.map((it) => it[name]));
  const [left, top] = [edge("left", Math.min), edge("top", Math.min)];
  return new DOMRect(left, top, edge("right", Math.max) - left, edge("bottom", Math.max) - top);
}

// By how much these shapes could grow and still be in view together.
function roomFor(shapes) {
  const { width, height } = boundsOf(shapes);
  return Math.min((viewport.clientWidth - VIEWPORT_PADDING) / width, (viewport.clientHeight - VIEWPORT_PADDING) / height);
}

// Brings every active leaf into view. If the user's own scale does not allow it, the first must do.
function revealActive() {
  if (!activeLeaves.length) return;
  const room = roomFor(activeLeaves);
  if (room < 1 && !isScaleChosen) zoomTo(scale * room * 0.99);
  const bounds = boundsOf(roomFor(activeLeaves) >= 1 ? activeLeaves : activeLeaves.slice(0, 1));
  const { left, top } = viewport.getBoundingClientRect();
  const view = new DOMRect(left, top, viewport.clientWidth, viewport.clientHeight);
  const scroll = (low, high) => (bounds[low] >= view[low] && bounds[high] <= view[high]
    ? 0
    : (bounds[low] + bounds[high] - view[low] - view[high]) / 2);
  viewport.scrollBy(scroll("left", "right"), scroll("top", "bottom"));
}

const natural = () => diagram.viewBox.baseVal;
const SMALLEST_READABLE_SCALE = 0.7;
const VIEWPORT_PADDING = 26;
let scale = 1;
let isScaleChosen = false;

const fittingScale = () => Math.min(
  (viewport.offsetWidth - VIEWPORT_PADDING) / natural().width,
  (viewport.offsetHeight - VIEWPORT_PADDING) / natural().height,
  1.3,
);

// What is in the middle of the view stays there.
function zoomTo(wanted) {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
  const factor = Math.min(Math.max(wanted, Math.min(fittingScale(), 0.2)), 4) / scale;
  scale *= factor;
  diagram.style.width = `${natural().width * scale}px`;
  diagram.style.height = `${natural().height * scale}px`;
  const recentre = (scrolled, size) => (scrolled + size / 2) * factor - size / 2;
  viewport.scrollTo(recentre(scrollLeft, clientWidth), recentre(scrollTop, clientHeight));
}

// The scale follows the window until the user chooses one.
const rescale = () => zoomTo(isScaleChosen ? scale : Math.max(fittingScale(), SMALLEST_READABLE_SCALE));

function chooseScale(wanted) {
  isScaleChosen = true;
  zoomTo(wanted);
}

const zoomIn = () => chooseScale(scale * 1.25);
const zoomOut = () => chooseScale(scale / 1.25);
const zoomToFit = () => chooseScale(fittingScale());

let dragged = 0;
diagram.addEventListener("pointerdown", () => { dragged = 0; });
diagram.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
  // A finger scrolls by itself.
  if (buttons !== 1 || pointerType === "touch") return;
  dragged += Math.abs(movementX) + Math.abs(movementY);
  viewport.scrollBy(-movementX, -movementY);
});
const endedDrag = () => dragged > 5;
