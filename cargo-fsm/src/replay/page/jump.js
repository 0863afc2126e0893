// Reading the step or the time that somebody has typed. People count steps from 1.

const NANOS_IN = { h: 3600e9, min: 60e9, s: 1e9, ms: 1e6, us: 1e3, µs: 1e3, ns: 1 };

// Gives the `index` of a step if the text names one, and a `remark` if it is not quite what was asked.
function findStep(text) {
  const [, digits, unit] = /^#?\s*([\d.,]*\d[\d.,]*)\s*([a-zµ]*)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!digits || (unit && !Object.hasOwn(NANOS_IN, unit))) {
    return { remark: "Give a step, such as 120, or a time, such as 3.5s or 200ms." };
  }
  if (!/^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$/.test(digits)) {
    return { remark: `${digits} is no number here. Write a fraction with a point, as in 7.5s.` };
  }
  const number = Number(digits.replaceAll(",", ""));
  if (unit) return stepAtTime(Math.round(number * NANOS_IN[unit]));
  return digits.includes(".") ? { remark: `A time needs its unit, as in ${digits}s.` } : stepNumbered(number);
}

function stepNumbered(number) {
  if (number < 1) return { index: 0, remark: "Steps are counted from 1." };
  if (number <= steps.length) return { index: number - 1 };
  return { index: steps.length - 1, remark: `There are only ${countText(steps.length)} steps, so this is the last.` };
}

// The list rounds its times, so a step that is shown with this time comes before one that merely precedes it.
function stepAtTime(nanos) {
  const index = [(it) => it === nanos, (it) => roundedNanos(it) === nanos, (it) => it < nanos]
    .map((test) => steps.findLastIndex((step) => test(step.nanos)))
    .find((it) => it >= 0);
  if (index === undefined) return { index: 0, remark: `The first step is at ${exactTimeText(steps[0].nanos)}.` };
  const end = steps.at(-1).nanos;
  const isPast = nanos > Math.max(end, roundedNanos(end));
  return isPast ? { index, remark: `The last step is at ${exactTimeText(end)}.` } : { index };
}
