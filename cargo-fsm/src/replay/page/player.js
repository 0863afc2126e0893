// The current step, and the controls that move it.

const PLAY_INTERVAL_MS = 400;
const lastStep = () => steps.length - 1;
let current = 0;
let playing = null;
let addressUpdate = null;

function draw(index) {
  current = Math.min(Math.max(index, 0), lastStep());
  const step = steps[current];
  const { active, blocked, kept } = standingAfter(current);
  byId("position").value = `Step ${countText(current + 1)} of ${countText(steps.length)} at ${exactTimeText(step.nanos)}`;
  byId("scrubber").value = current;
  byId("why").replaceChildren(...explain(step, standingAfter(current - 1).active));
  byId("exited").textContent = names(step.exited) || "–";
  byId("entered").textContent = (step.cause !== "resume" && names(step.entered)) || "–";
  byId("active").textContent = names(inWrittenOrder(active)) || "–";
  listIn("blocked", inWrittenOrder(blocked).map((it) => ruleText(transitions[it])));
  listIn("kept", kept.map(keptText));
  light(step, active);
  listStepsAround(current);
}

function listIn(id, lines) {
  byId(id).replaceChildren(...lines.map((line) => element("div", line)));
  byId(id).parentNode.hidden = !lines.length;
}

// Goes to a step that the user has asked for.
function show(index, { pan = true } = {}) {
  if (!steps.length) return;
  setLive(false);
  remark("");
  draw(index);
  if (pan) revealActive();
  // Browsers limit how often the address may change.
  clearTimeout(addressUpdate);
  addressUpdate = setTimeout(updateAddress, 300);
}

const updateAddress = () => history.replaceState(null, "", isLive ? location.pathname : `#${current + 1}`);

// The browser's Back undoes it.
function jump(index, options) {
  if (index !== current) {
    updateAddress();
    history.pushState(null, "", `#${index + 1}`);
  }
  show(index, options);
}

function togglePlay() {
  const advance = () => (current < lastStep() ? show(current + 1) : togglePlay());
  if (playing === null && current === lastStep()) show(0);
  clearInterval(playing);
  playing = playing === null ? setInterval(advance, PLAY_INTERVAL_MS) : null;
  byId("play").textContent = playing === null ? "Play" : "Pause";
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
    Home: () => jump(0), End: () => jump(lastStep()), l: goLive,
    " ": togglePlay, "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: zoomToFit,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

// What was clicked is in view already, so the diagram stays where it is.
function onDiagramClick({ target, shiftKey }) {
  // The inside of a parent is background. Only its name stands for it.
  const part = target.closest(".rule, .choice, .leaf, .name");
  const { state, transitions: rule } = part?.closest(".rule, .choice, .state")?.dataset ?? {};
  if (endedDrag() || !(rule || Number(state))) return;
  const wanted = rule?.split(" ").map(Number);
  const test = wanted ? (step) => step.taken.some((it) => wanted.includes(it)) : entersOrRestores(Number(state));
  const index = nearestStep(current, shiftKey ? -1 : 1, test);
  if (index === null) return remark(wanted ? neverTakenText(wanted) : `${nodes[state].name} is never entered in this recording.`);
  const isOnly = index === current;
  jump(index, { pan: false });
  if (isOnly) remark("This is the only step in which that happens.");
}

const entersOrRestores = (node) => (step) =>
  step.entered.includes(node) || step.taken.some((it) => nodes[node].kind.endsWith("history") && transitions[it].targets.includes(node));

function onJumpKey({ key, target: box }) {
  if (key !== "Enter" && key !== "Escape") return;
  box.blur();
  if (key === "Escape" || !steps.length) return;
  const found = findStep(box.value);
  if (found.index !== undefined) jump(found.index);
  remark(found.remark ?? "");
}

function showAddressed() {
  if (!location.hash) return recording.run === null ? show(0) : goLive();
  const found = steps.length ? findStep(location.hash) : {};
  show(found.index ?? current);
  remark(found.remark ?? "");
}

// An answer to what the user has just done.
function remark(text) {
  byId("remark").textContent = text;
}

// What is the matter with the recording as a whole.
function notify({ cutOff, unfinished }, trouble) {
  byId("notice").textContent = [
    cutOff && `The recording is cut off in line ${cutOff}, so its last step may be incomplete.`,
    unfinished && !cutOff && "The recording ends inside its last step, as it does after a panic.",
    !steps.length && "The recording has no steps.",
    trouble,
  ].filter(Boolean).join(" ");
}
