// The current step, and the controls that move it. People count steps from 1.

const PLAY_INTERVAL_MS = 400;
const lastStep = steps.length - 1;
let current = 0;
let playing = null;
let addressUpdate = null;

function show(index) {
  current = Math.min(Math.max(index, 0), lastStep);
  const step = steps[current];
  const active = activeAfter(current);
  const count = (number) => number.toLocaleString("en");
  byId("position").value = `Step ${count(current + 1)} of ${count(steps.length)} at ${exactTimeText(step.nanos)}`;
  byId("scrubber").value = current;
  byId("why").replaceChildren(...explain(step, activeAfter(current - 1)));
  byId("exited").textContent = names(step.exited) || "–";
  byId("entered").textContent = (step.cause !== "resume" && names(step.entered)) || "–";
  byId("active").textContent = names(inWrittenOrder(active)) || "–";
  light(step, active);
  listStepsAround(current);

  // Browsers limit how often the address may change.
  clearTimeout(addressUpdate);
  addressUpdate = setTimeout(() => history.replaceState(null, "", `#${current + 1}`), 300);
}

function togglePlay() {
  const advance = () => (current < lastStep ? show(current + 1) : togglePlay());
  if (playing === null && current === lastStep) show(0);
  clearInterval(playing);
  playing = playing === null ? setInterval(advance, PLAY_INTERVAL_MS) : null;
  byId("play").textContent = playing === null ? "Play" : "Pause";
}

// The step that `120` names, or that was the latest at `3.5s`. For other text there is none.
function findStep(text) {
  const [, number, unit] = /^(\d+\.?\d*)(min|s|ms|us)?$/.exec(text.replace(/[\s,]/g, "")) ?? [];
  if (!number) return null;
  if (!unit) return Math.floor(number) - 1;
  const nanos = Math.round(number * { min: 60e9, s: 1e9, ms: 1e6, us: 1e3 }[unit]);
  return steps.findLastIndex((step) => step.nanos <= nanos);
}

function onKey(event) {
  if (event.target === byId("jump") || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a button that was reached with Tab, the space bar presses it.
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const stride = event.shiftKey ? 10 : 1;
  const by = (distance) => () => show(current + distance * stride);
  const action = {
    ArrowRight: by(1), ArrowDown: by(1), ArrowLeft: by(-1), ArrowUp: by(-1),
    PageDown: by(100), PageUp: by(-100),
    Home: () => show(0), End: () => show(lastStep),
    " ": togglePlay, "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoomToFit,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function onDiagramClick({ target, shiftKey }) {
  const { state, transitions: rule } = target.closest(".rule, .choice, .state")?.dataset ?? {};
  if (endedDrag() || (state ?? rule) === undefined) return;
  const wanted = rule?.split(" ").map(Number);
  const test = (step) => (wanted ? step.taken.some((it) => wanted.includes(it)) : step.entered.includes(Number(state)));
  show(nearestStep(current, shiftKey ? -1 : 1, test));
}

function onJump({ key, target: box }) {
  box.setCustomValidity("");
  if (key !== "Enter") return;
  const index = findStep(box.value);
  if (index === null) {
    box.setCustomValidity("Give a step, such as 120, or a time, such as 3.5s.");
    box.reportValidity();
  } else {
    show(index);
    box.blur();
  }
}

function onButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = action;
    byId(id).onmousedown = (event) => event.preventDefault();
  }
}

function notify(text) {
  byId("notice").append(text, " ");
  byId("notice").hidden = false;
}

function startPlayer() {
  const showAddressed = () => show(findStep(location.hash.slice(1)) ?? current);
  onButtons({
    first: () => show(0), back: () => show(current - 1), play: togglePlay,
    forward: () => show(current + 1), last: () => show(lastStep),
  });
  byId("scrubber").max = lastStep;
  byId("scrubber").oninput = ({ target }) => show(target.valueAsNumber);
  byId("jump").onkeydown = onJump;
  byId("steps").onclick = ({ target }) => show(Number(target.closest("li")?.dataset.step ?? current));
  byId("steps").addEventListener("wheel", ({ deltaY }) => show(current + Math.sign(deltaY)), { passive: true });
  diagram.onclick = onDiagramClick;
  addEventListener("keydown", onKey);
  addEventListener("hashchange", showAddressed);
  addEventListener("resize", () => { drawLanes(); listStepsAround(current); });
  matchMedia("(prefers-color-scheme: dark)").onchange = drawLanes;
  drawLanes();
  showAddressed();
}

if (recording.cutOff) notify(`The recording is cut off in line ${recording.cutOff}, so its last step may be incomplete.`);
if (!steps.length) notify("The recording has no steps.");
onButtons({ "zoom-in": zoomIn, "zoom-out": zoomOut, "zoom-fit": zoomToFit });
zoomToRead();
if (steps.length) startPlayer();
