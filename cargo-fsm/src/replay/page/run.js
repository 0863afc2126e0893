// The recording, and how the machine stands at each step.

const byId = (id) => document.getElementById(id);
const recording = JSON.parse(byId("recording").textContent);
const { nodes, transitions } = recording.chart;
const BODY = 0;
const POLLED = ["when", "always", "await"];
const parents = new Set(nodes.map((node) => node.parent));
const steps = [];

const inWrittenOrder = (active) => [...active.keys()].sort((a, b) => a - b);
const leavesOf = (active) => inWrittenOrder(active).filter((state) => !parents.has(state));

class Standing {
  constructor(other) {
    // Each active state, with the time at which it was entered, or null if that is unknown.
    this.active = new Map(other?.active);
    // The transitions whose polled guards were false when last tried.
    this.blocked = new Set(other?.blocked);
    // The deferred events, oldest first.
    this.kept = [...(other?.kept ?? [])];
  }

  apply(step) {
    if (["start", "resume"].includes(step.cause)) this.active.clear();
    if (["start", "resume", "stop"].includes(step.cause)) [this.blocked, this.kept] = [new Set(), []];
    this.followGuards(step);
    this.followDeferrals(step);
    // The states that a step has half left and half entered are no combination that can be.
    if (!step.unfinished) this.followStates(step);
  }

  followStates({ cause, nanos, exited, entered }) {
    for (const state of exited) this.active.delete(state);
    for (const state of entered) {
      this.active.set(state, cause === "resume" ? null : nanos);
      // A recording that begins in the middle of a run has not seen these being entered.
      for (let up = nodes[state].parent; up !== BODY && !this.active.has(up); up = nodes[up].parent) {
        this.active.set(up, null);
      }
    }
  }

  followGuards({ guards, exited }) {
    for (const [index, held] of guards) {
      if (POLLED.includes(transitions[index].kind)) this.blocked[held ? "delete" : "add"](index);
    }
    for (const index of this.blocked) {
      if (exited.includes(transitions[index].source)) this.blocked.delete(index);
    }
  }

  followDeferrals({ cause, nanos, subject, waited }) {
    const place = waited ? this.kept.findIndex((it) => it.event === waited.event && it.since === waited.since) : -1;
    if (cause === "defer" && place < 0) this.kept.push(waited ?? { event: subject, since: nanos });
    if (cause !== "defer" && place >= 0) this.kept.splice(place, 1);
  }
}

// With a copy kept every so many steps, a jump costs the same in a recording of any length.
const CHECKPOINT_SPACING = 128;
const checkpoints = [];

function standingAfter(index) {
  const checkpoint = Math.floor(index / CHECKPOINT_SPACING);
  const standing = new Standing(checkpoints[checkpoint]);
  for (let at = checkpoint * CHECKPOINT_SPACING + 1; index >= 0 && at <= index; at++) standing.apply(steps[at]);
  return standing;
}

// Replaces the steps from the index `from` on.
function setSteps({ from, steps: rows, unfinished }) {
  steps.length = from;
  const standing = standingAfter(from - 1);
  rows.forEach(([nanos, cause, exited, taken, entered, subject, reasons], at) => {
    const step = { nanos, cause, exited, taken, entered, subject, guards: [], waited: null, ...reasons };
    step.unfinished = unfinished && at === rows.length - 1;
    standing.apply(step);
    step.leaves = leavesOf(standing.active);
    if (steps.length % CHECKPOINT_SPACING === 0) checkpoints[steps.length / CHECKPOINT_SPACING] = new Standing(standing);
    steps.push(step);
  });
}

// The nearest step in a direction that passes `test`, going round at the ends, or null if none does.
function nearestStep(from, direction, test) {
  for (let distance = 1; distance <= steps.length; distance++) {
    const index = (from + direction * distance + steps.length) % steps.length;
    if (test(steps[index])) return index;
  }
  return null;
}
