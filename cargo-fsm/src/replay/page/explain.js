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
const timeText = (nanos) => `${(nanos / 1e9).toFixed(3)}s`;
const exactTimeText = (nanos) => `${(nanos / 1e9).toFixed(9).replace(/\.?0+$/, "")}s`;

function transitionText({ source, targets, clauses, arm }) {
  const from = source === BODY ? "" : `${nodes[source].name}: `;
  const choice = arm ? ` => ${arm.question}: ${arm.answer}` : "";
  return from + clauses.join(" ") + choice + (targets.length ? ` => ${names(targets)}` : "");
}

function headline(step) {
  const event = step.subject ?? "An event";
  switch (step.cause) {
    case "trigger": return step.taken.map((it) => transitionText(transitions[it])).join("; ") || step.subject;
    case "unhandled": return `${event} was not handled`;
    case "refused": return `${event} was refused`;
    default: return step.cause;
  }
}

function triggerReason({ source, kind, subject, for: length, label }, step, before) {
  const state = nodes[source].name;
  const entered = before.get(source) ?? null;
  const age = entered === null ? [] : prose` ${state} had been active for ${exactTimeText(step.nanos - entered)}.`;
  // No hook hears of a `reset!`, so the age need not agree with the timer.
  if (label) age.push(...prose` A ${`reset!('${label})`} may have started it afresh since.`);
  switch (kind) {
    case "on": return prose`An event matched ${subject}.`;
    case "defer": return prose`An event matched ${subject}, to be kept for later.`;
    case "after": return [...prose`The timer of ${subject} ran out.`, ...age];
    case "every": return [...prose`A period of ${subject} ended.`, ...age];
    case "when": return length ? prose`Every poll for ${length} found ${subject} true.` : prose`A poll found ${subject} true.`;
    case "always": return prose`The machine was settling with ${state} active.`;
    case "done": return nodes[source].kind === "parallel"
      ? prose`Every region of ${state} had finished.`
      : prose`${state} had reached a final state.`;
    case "goto": return ["The caller named the next state."];
    case "catch": return [
      ...prose`An error matched ${subject}.`,
      " It came from a hook or block that had just run, or from a step that was given up before it left any state.",
    ];
    default: return [];
  }
}

// A state's transitions are tried in written order, so earlier ones with the same trigger had failed.
// The outcomes of a choice count as one.
function failedRivals(index) {
  const { source, kind, subject } = transitions[index];
  if (!["on", "always", "done", "catch"].includes(kind)) return [];
  const firstOf = (at) => transitions[at].arm?.first ?? at;
  return transitions.slice(0, firstOf(index)).filter((rival, at) =>
    firstOf(at) === at && rival.source === source && rival.kind === kind && rival.subject === subject && rival.guard);
}

function choiceReason({ first, question, answer }) {
  const count = transitions.filter((it) => it.arm?.first === first).length;
  return [...prose` Then ${question} chose ${answer}`, count > 1 ? `, of ${count} outcomes.` : "."];
}

function explainTransition(index, step, before) {
  const transition = transitions[index];
  const { guard, targets, kind, arm } = transition;
  const histories = targets.filter((target) => nodes[target].kind.endsWith("history"));
  const reasons = [
    triggerReason(transition, step, before),
    ...failedRivals(index).map((rival) => prose` The earlier guard ${rival.guard} did not hold.`),
    guard ? prose` The guard ${guard} held.` : [],
    arm ? choiceReason(arm) : [],
    ...histories.map((history) => prose` The history ${nodes[history].name} chose what to enter.`),
    targets.length || kind === "defer" ? [] : [" It has no target, so it exits nothing."],
  ];
  return [element("h2", transitionText(transition)), element("p", ...reasons.flat())];
}

const OTHER_REASONS = {
  start: "The machine started, and entered its initial states.",
  stop: "The machine was stopped or restarted, which exits every state.",
  resume: "The recording goes on from these states, as after loading a save.",
  unhandled: "No active state took, ignored or deferred it.",
  refused: "It should have been deferred, but there was no room.",
  trigger: "This step began, but was cut short before its transition.",
};

function explain(step, before) {
  if (step.taken.length) return step.taken.flatMap((index) => explainTransition(index, step, before));
  return [element("h2", headline(step)), element("p", OTHER_REASONS[step.cause])];
}
