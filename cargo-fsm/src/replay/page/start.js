// Connects the controls, and shows the step that the address names.

const BUTTONS = {
  first: () => jump(0), back: () => show(current - 1), play: togglePlay,
  forward: () => show(current + 1), last: () => jump(lastStep()), live: goLive,
  "zoom-in": zoomIn, "zoom-out": zoomOut, "zoom-fit": zoomToFit,
};
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).onclick = action;
  // A button with the focus would take the space bar.
  byId(id).onmousedown = (event) => event.preventDefault();
}
// Neither those buttons nor the diagram take the focus, so the box would keep the arrow keys.
addEventListener("pointerdown", ({ target }) => target === byId("jump") || byId("jump").blur());
byId("jump").onfocus = ({ target }) => target.select();
byId("jump").onkeydown = onJumpKey;
byId("scrubber").oninput = ({ target }) => show(target.valueAsNumber);
byId("steps").onclick = ({ target }) => jump(Number(target.closest("li")?.dataset.step ?? current));
byId("steps").addEventListener("wheel", ({ deltaY }) => show(current + Math.sign(deltaY)), { passive: true });
diagram.onclick = onDiagramClick;
diagram.addEventListener("redrawn", () => {
  findShapes();
  rescale();
  if (steps.length) draw(current);
});
addEventListener("keydown", onKey);
addEventListener("hashchange", showAddressed);
addEventListener("resize", () => { rescale(); revealActive(); drawTimeline(); listStepsAround(current); });
matchMedia("(prefers-color-scheme: dark)").onchange = drawTimeline;

byId("live").hidden = recording.run === null;
setSteps(recording);
notify(recording);
findShapes();
rescale();
drawTimeline();
showAddressed();
if (recording.run !== null) poll();
