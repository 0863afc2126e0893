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

// A state's transitions are tried in written order, so earlier ones with the same trigger had failed.
// The outcomes of a choice count as one.
function failedRivals(index) {
  const { source, kind, subject } = transitions[index];
  if (!["on", "forward", "always", "done", "catch"].includes(kind)) return [];
  const rank = (word) => (word === "forward" ? "on" : word);
  const firstOf = (at) => transitions[at].arm?.first ?? at;
  return transitions.slice(0, firstOf(index)).filter((rival, at) =>
    firstOf(at) === at && rival.source === source && rank(rival.kind) === rank(kind)
    && (rival.kind === "forward" ? [subject, "_"].includes(rival.subject) : rival.subject === subject && rival.guard));
}

function rivalReason({ kind, guard }) {
  if (kind !== "forward") return prose` The earlier guard ${guard} did not hold.`;
  return guard
    ? prose` The earlier guard ${guard} did not hold, or the child machine did not take the event.`
    : [" The child machine was offered it first, and did not take it."];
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
  const { guard, targets, kind, arm } = transition;
  const histories = targets.filter((target) => nodes[target].kind.endsWith("history"));
  const reasons = [
    triggerReason(transition, step, before),
    ...failedRivals(index).map(rivalReason),
    guard ? prose` The guard ${guard} held.` : [],
    arm ? choiceReason(arm) : [],
    ...histories.map((history) => historyReason(nodes[history])),
    targets.length || kind === "defer" || kind === "forward" ? [] : [" It has no target, so it exits nothing."],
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
