// The strip of active leaves under the scrubber, its legend, and the list of nearby steps.

const MOST_LANES = 4;
const ROW_HEIGHT = 22;

// For each lane and each pixel across, the share of its steps that each leaf has. Sampling one step
// to a pixel would show a short cycle as a long one.
function laneColumns(width) {
  const lanes = [];
  // The scrubber has the first step at its left end and the last at its right.
  const stepAt = (x) => Math.min(Math.round((x / (width - 1)) * (steps.length - 1)), steps.length - 1);
  for (let x = 0; x < width; x++) {
    const first = stepAt(x);
    const count = Math.max(stepAt(x + 1) - first, 1);
    for (let index = first; index < first + count; index++) {
      steps[index]?.leaves.slice(0, MOST_LANES).forEach((state, lane) => {
        const shares = ((lanes[lane] ??= [])[x] ??= new Map());
        shares.set(state, (shares.get(state) ?? 0) + 1 / count);
      });
    }
  }
  return lanes;
}

// The golden angle keeps the hues of neighbouring states apart.
const colourOf = (state, lightness) => `hsl(${state * 137.5} 55% ${lightness})`;

function drawTimeline() {
  const lanes = laneColumns(byId("lanes").clientWidth);
  byId("scrubber").max = Math.max(steps.length - 1, 0);
  drawLanes(lanes);
  const shown = new Set(lanes.flat().flatMap((shares) => [...shares.keys()]));
  byId("legend").replaceChildren(...inWrittenOrder(shown).map((state) => {
    const entry = element("li", nodes[state].name);
    entry.style.borderColor = colourOf(state, "var(--lane-lightness)");
    return entry;
  }));
}

function drawLanes(lanes) {
  const canvas = byId("lanes");
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const lightness = style.getPropertyValue("--lane-lightness");
  pen.font = `11px ${style.getPropertyValue("--mono")}`;
  pen.textBaseline = "middle";

  const laneHeight = height / lanes.length;
  lanes.forEach((columns, lane) => {
    const soleState = (x) => (columns[x]?.size === 1 ? inWrittenOrder(columns[x])[0] : null);
    let runStart = 0;
    columns.forEach((shares, x) => {
      let y = lane * laneHeight;
      for (const state of inWrittenOrder(shares)) {
        const part = shares.get(state) * (laneHeight - 1);
        pen.fillStyle = colourOf(state, lightness);
        pen.fillRect(x, y, 1.5, part);
        y += part;
      }
      const state = soleState(x);
      if (state !== soleState(x - 1)) runStart = x;
      if (state === null || state === soleState(x + 1)) return;
      if (pen.measureText(nodes[state].name).width + 8 <= x - runStart) {
        pen.fillStyle = style.color;
        pen.fillText(nodes[state].name, runStart + 4, (lane + 0.5) * laneHeight);
      }
    });
  });
}

// Only the rows that fit exist.
function listStepsAround(current) {
  const list = byId("steps");
  const rows = Math.max(Math.floor(list.clientHeight / ROW_HEIGHT), 1);
  const first = Math.max(Math.min(current - (rows >> 1), steps.length - rows), 0);
  list.replaceChildren(...steps.slice(first, first + rows).map((step, at) => {
    const row = element("li", element("span", timeText(step.nanos)), element("span", headline(step)));
    row.title = headline(step);
    row.dataset.step = first + at;
    if (first + at === current) row.setAttribute("aria-current", "step");
    return row;
  }));
}
