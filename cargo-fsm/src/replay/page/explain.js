// A step in words. The machine's own text only ever becomes text nodes.

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// A template whose values are shown as code.
const prose = (words, ...values) =>
  words.flatMap((word, at) => (at < values.length ? [word, element("code", values[at])] : [word]));

const names = (states) => states.map((state) => nodes[state].name).join(", ");
const countText = (number) => number.toLocaleString("en");
const roundedNanos = (nanos) => Math.round(nanos / 1e6) * 1e6;
const timeText = (nanos) => `${(roundedNanos(nanos) / 1e9).toFixed(3)}s`;
const exactTimeText = (nanos) => `${(nanos / 1e9).toFixed(9).replace(/\.?0+$/, "")}s`;

const keptText = ({ event, since }) => (event ?? "an event") + (since === null ? "" : `, since ${timeText(since)}`);

// The first outcome of a choice has the guard of them all.
const headOf = (index) => transitions[index].arm?.first ?? index;

const ruleText = ({ source, clauses }) => (source === BODY ? "" : `${nodes[source].name}: `) + clauses.join(" ");

function transitionText(transition) {
  const { targets, arm } = transition;
  const choice = arm ? ` => ${arm.question}: ${arm.answer}` : "";
  return ruleText(transition) + choice + (targets.length ? ` => ${names(targets)}` : "");
}

function guardText([index, held]) {
  const { kind, source, clauses } = transitions[index];
  // The `for` of a `when` has no part in its value.
  return kind === "when"
    ? `${ruleText({ source, clauses: clauses.slice(0, 1) })} is ${held}`
    : `${ruleText({ source, clauses })}: guard is ${held}`;
}

function headline(step) {
  const event = step.subject ?? step.waited?.event ?? "An event";
  switch (step.cause) {
    case "trigger":
      return (step.taken.map((it) => transitionText(transitions[it])).join("; ") || step.subject) + (step.waited ? " (deferred)" : "");
    case "unhandled": return `${event} was not handled`;
    case "refused": return `${event} was refused`;
    case "defer": return `${event} was deferred${step.waited ? " again" : ""}`;
    case "expire": return `${event} expired`;
    case "try": return step.guards.map(guardText).join("; ") || `${event} was offered again`;
    default: return step.cause;
  }
}

// The history that puts a state's timers aside when its own parent is left.
function keeperOf(state) {
  const above = [];
  for (let up = nodes[state].parent; up !== null; up = nodes[up].parent) above.push(up);
  return nodes.find(({ keeps, kind, parent }) =>
    keeps && (kind === "deep-history" ? above.includes(parent) : above[0] === parent));
}

function doneReason({ name, kind, run }) {
  if (run) return prose`The machine that ${name} runs had finished.`;
  return kind === "parallel" ? prose`Every region of ${name} had finished.` : prose`${name} had reached a final state.`;
}

function triggerReason({ source, kind, subject, for: length, label }, step, before) {
  const state = nodes[source].name;
  const entered = before.get(source) ?? null;
  const age = entered === null ? [] : prose` ${state} had been active for ${exactTimeText(step.nanos - entered)}.`;
  // No hook hears of a `reset!`, so the age need not agree with the timer.
  if (label) age.push(...prose` A ${`reset!('${label})`} may have started it afresh since.`);
  const keeper = keeperOf(source);
  if (keeper) age.push(...prose` If ${keeper.name} resumed it, the timer had run before that too.`);
  switch (kind) {
    case "on": return prose`An event matched ${subject}.`;
    case "forward": return prose`An event matched ${subject}, and the machine that ${state} runs took it.`;
    case "defer": return prose`An event matched ${subject}, to be kept for later.`;
    case "after": return [...prose`The timer of ${subject} ran out.`, ...age];
    case "every": return [...prose`A period of ${subject} ended.`, ...age];
    case "when": return length ? prose`Every poll for ${length} found ${subject} true.` : prose`A poll found ${subject} true.`;
    case "always": return prose`The machine was settling with ${state} active.`;
    case "done": return doneReason(nodes[source]);
    case "goto": return ["The caller named the next state."];
    case "await": return prose`The future of ${subject} finished first.`;
    case "catch": return [
      ...prose`An error matched ${subject}.`,
      ` It came from ${nodes.some((it) => it.run) ? "a child machine, from " : ""}a hook or block that had just run,`,
      " or from a step that was given up before it left any state.",
    ];
    default: return [];
  }
}

// No hook hears of a child's refusal, but an earlier `forward` of the same pattern must have had one.
function childReason(index) {
  const { source, kind, subject } = transitions[index];
  const hasRefused = (it) => it.source === source && it.kind === "forward" && !it.guard && [subject, "_"].includes(it.subject);
  return kind === "on" && transitions.slice(0, index).some(hasRefused)
    ? [" The child machine was offered it first, and did not take it."]
    : [];
}

const historyReason = ({ name, keeps }) => (keeps
  ? prose` The history ${name} chose what to enter, and gave back any data that it had kept.`
  : prose` The history ${name} chose what to enter.`);

function choiceReason({ first, question, answer }) {
  const count = transitions.filter((it) => it.arm?.first === first).length;
  return [...prose` Then ${question} chose ${answer}`, count > 1 ? `, of ${count} outcomes.` : "."];
}

function explainTransition(index, step, before) {
  const transition = transitions[index];
  const { guard, targets, kind, arm, ignore } = transition;
  const histories = targets.filter((target) => nodes[target].kind.endsWith("history"));
  const reasons = [
    triggerReason(transition, step, before),
    childReason(index),
    guard ? prose` The guard ${guard} held.` : [],
    arm ? choiceReason(arm) : [],
    ...histories.map((history) => historyReason(nodes[history])),
    ignore ? [" It is ignored on purpose."] : [],
    targets.length || ignore || kind === "defer" || kind === "forward" ? [] : [" It has no target, so it exits nothing."],
  ];
  return [element("h2", transitionText(transition)), element("p", ...reasons.flat())];
}

const OTHER_REASONS = {
  start: "The machine started, and entered its initial states.",
  stop: "The machine was stopped or restarted, which exits every state.",
  resume: "The recording goes on from these states, as after loading a save.",
  unhandled: "No active state took, ignored or deferred it.",
  refused: "It should have been deferred, but there was no room.",
  expire: "It had waited as long as its defer allows, and was dropped.",
  defer: "It is kept for later.",
  trigger: "This step began, but was cut short before its transition.",
  try: "No transition was taken.",
};

function waitReason({ nanos, waited: { event, since } }) {
  const name = event ? prose`${event}` : ["This event"];
  if (since === null) return [...name, " had been deferred before the recording began."];
  return [...name, ...prose` came at ${timeText(since)}, and had been deferred for ${exactTimeText(nanos - since)}.`];
}

function guardReason([index, held]) {
  const { kind, for: length } = transitions[index];
  const rule = ruleText(transitions[index]);
  if (kind === "when" && !held) return prose`${rule} was polled, and is false.`;
  if (kind === "when") return length ? prose`${rule} has become true, so its count begins.` : prose`${rule} is true.`;
  if (held) return kind === "await" ? prose`The guard of ${rule} holds.` : prose`The guard of ${rule} held, but it was not taken.`;
  if (kind === "after") return prose`The timer of ${rule} ran out, but the guard was false, so it is spent.`;
  return prose`The guard of ${rule} was false.`;
}

function explain(step, before) {
  const parts = step.taken.length
    ? step.taken.flatMap((index) => explainTransition(index, step, before))
    : [element("h2", headline(step)), element("p", OTHER_REASONS[step.cause])];
  if (step.waited) parts.push(element("p", ...waitReason(step)));
  const isTaken = (index) => step.taken.some((it) => headOf(it) === index);
  const others = step.guards.filter(([index, held]) => !(held && isTaken(index)));
  if (others.length) parts.push(element("ul", ...others.map((it) => element("li", ...guardReason(it)))));
  if (step.cause === "unhandled" && !step.guards.length && recording.chart.guards) {
    parts.push(element("p", "No guard was tried."));
  }
  if (step.unfinished) {
    parts.push(element("p", "The recording ends inside this step. The states that are lit are those from before it."));
  }
  return parts;
}

function neverTakenText(indices) {
  const isFalse = ([index, held]) => !held && index === headOf(indices[0]);
  const count = steps.filter((step) => step.guards.some(isFalse)).length;
  const guard = count ? ` Its guard is false in ${countText(count)} ${count === 1 ? "step" : "steps"}.` : "";
  return `${ruleText(transitions[indices[0]])} is never taken in this recording.${guard}`;
}
