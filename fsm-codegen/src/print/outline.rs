//! The text from which `fsm-core` lists a machine's structure. Its `outline` module gives the format.

use fsm_chart::Chart;
use fsm_chart::chart::{Delay, Kind, StateId, Target, Transition, Trigger, unraw};

/// The parts of a transition that `fsm_core::Transition` shows.
pub struct Described {
    pub targets: String,
    /// Its patterns, duration or condition.
    pub subject: String,
    pub guard: Option<String>,
    /// The duration after `for`.
    pub length: Option<String>,
}

impl Described {
    pub fn new(transition: &Transition) -> Self {
        let guard = transition.guard_text();
        let delay = transition.trigger.delay().map(Delay::text);
        let (subject, guard, length) = match transition.trigger {
            Trigger::When(_) => (guard, None, delay),
            Trigger::After(_) | Trigger::Every(_) => (delay, guard, None),
            _ => (Some(transition.patterns_text()), guard, delay),
        };
        Self {
            targets: names(&transition.targets),
            subject: subject.unwrap_or_default(),
            guard,
            length,
        }
    }
}

fn names(targets: &[Target]) -> String {
    targets.iter().map(|target| unraw(&target.name)).collect::<Vec<_>>().join(", ")
}

pub fn outline(chart: &Chart) -> String {
    let state_names: Vec<_> = chart.states.iter().map(|state| unraw(&state.name)).collect();
    let mut outline = choices(chart);
    let mut row = |word: &str, state: StateId, cells: &[&str]| {
        let state = if state == StateId::ROOT { "" } else { &state_names[state.0] };
        outline += [&[word, state], cells].concat().join("\t").trim_end_matches('\t');
        outline.push('\n');
    };
    for id in chart.state_ids() {
        match chart[id].kind {
            Kind::Parallel => row("parallel", id, &[]),
            Kind::Final => row("final", id, &[]),
            Kind::Plain => {}
        }
        if let Some(run) = chart[id].run_text() {
            row("run", id, &[run.strip_prefix("run ").unwrap_or(&run)]);
        }
        if !chart[id].initial.is_empty() {
            row("initial", id, &[&names(&chart[id].initial)]);
        }
    }
    for history in &chart.histories {
        let word = if history.deep { "deep" } else { "history" };
        row(word, history.parent, &[&names(&history.default), &unraw(&history.name)]);
        if history.keeps {
            row("keep", history.parent, &[&unraw(&history.name)]);
        }
    }
    for transition in &chart.transitions {
        let Described { targets, subject, guard, length } = Described::new(transition);
        let cells =
            [&targets, &subject, guard.as_deref().unwrap_or(""), length.as_deref().unwrap_or("")];
        row(transition.keyword(), transition.source, &cells);
    }
    for id in chart.transition_ids().filter(|&id| chart[id].is_ignore) {
        outline += &format!("ignore\t{}\n", id.0);
    }
    for (index, transition) in chart.transitions.iter().enumerate() {
        if let Some(label) = transition.label.as_ref().filter(|_| transition.head.0 == index) {
            outline += &format!("label\t{index}\t{}\n", unraw(label));
        }
    }
    outline
}

fn choices(chart: &Chart) -> String {
    let mut rows = String::new();
    for head in chart.transition_ids().filter(|&id| chart.is_head(id)) {
        let Some(first) = &chart[head].case else { continue };
        rows += &format!("choice\t{}\t{}", head.0, first.question);
        for case in chart.outcomes(head).filter_map(|id| chart[id].case.as_ref()) {
            rows.extend(["\t", &case.answer]);
        }
        rows.push('\n');
    }
    rows
}
