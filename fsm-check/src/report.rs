//! The lint levels in force at each place, and wording that the checks share.

use fsm_chart::chart::{Chart, StateId, TransitionId, Trigger, unraw};
use fsm_chart::diagnostic::{Diagnostic, Severity};
use fsm_chart::lint::{Level, Levels, Lint};

/// The level that the user set for each lint, if any.
type Settings = [Option<Level>; Lint::ALL.len()];

/// Gives findings the level that the user set.
pub(super) struct Report<'a> {
    chart: &'a Chart,
    states: Vec<Settings>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Report<'a> {
    pub fn new(chart: &'a Chart, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        let mut states: Vec<Settings> = Vec::new();
        for state in &chart.states {
            let inherited = state.parent.map_or([None; Lint::ALL.len()], |parent| states[parent.0]);
            states.push(overridden(inherited, &state.levels));
        }
        Self { chart, states, diagnostics }
    }

    pub fn level_in(&self, lint: Lint, state: StateId) -> Level {
        self.states[state.0][lint as usize].unwrap_or(lint.default_level())
    }

    pub fn level_on(&self, lint: Lint, transition: TransitionId) -> Level {
        self.level_set_on(lint, transition).unwrap_or(lint.default_level())
    }

    /// The level for a mistake that all outcomes of a choice share: the sternest of theirs.
    pub fn level_on_whole(&self, lint: Lint, head: TransitionId, default: Level) -> Level {
        let levels =
            self.chart.outcomes(head).map(|it| self.level_set_on(lint, it).unwrap_or(default));
        levels.max_by_key(|&level| level as u8).unwrap_or(default)
    }

    fn level_set_on(&self, lint: Lint, transition: TransitionId) -> Option<Level> {
        let transition = &self.chart[transition];
        overridden(self.states[transition.source.0], &transition.levels)[lint as usize]
    }

    /// Whether the lint can fire anywhere in the machine.
    pub fn is_on(&self, lint: Lint) -> bool {
        self.chart.state_ids().any(|it| self.level_in(lint, it) != Level::Allow)
            || self.chart.transition_ids().any(|it| self.level_on(lint, it) != Level::Allow)
    }

    /// Adds a finding that is a warning at most, since machines that have it must go on compiling.
    pub fn advise(&mut self, lint: Lint, level: Level, finding: Diagnostic) {
        self.add(lint, mildest([level, Level::Warn].into_iter()), finding);
    }

    pub fn add(&mut self, lint: Lint, level: Level, finding: Diagnostic) {
        let severity = match level {
            Level::Allow => return,
            Level::Warn => Severity::Warning,
            Level::Deny => Severity::Error,
        };
        self.diagnostics.push(Diagnostic { severity, lint: Some(lint), ..finding });
    }
}

fn overridden(mut settings: Settings, levels: &Levels) -> Settings {
    for &(lint, level) in levels {
        settings[lint as usize] = Some(level);
    }
    settings
}

/// The level for a finding that spans several places: the mildest of theirs.
pub(super) fn mildest(levels: impl Iterator<Item = Level>) -> Level {
    levels.min_by_key(|&level| level as u8).unwrap_or(Level::Allow)
}

/// A state's name in backticks, or words for the body.
pub(super) fn state_name(chart: &Chart, state: StateId) -> String {
    match state {
        StateId::ROOT => "the machine's body".to_owned(),
        _ => format!("`{}`", unraw(&chart[state].name)),
    }
}

/// A transition's trigger and guard, as they were written.
pub(super) fn trigger_text(chart: &Chart, transition: TransitionId) -> String {
    let has_code = chart[transition].block.is_some() || chart.work(transition).statements.is_some();
    let transition = &chart[transition];
    let text = transition.trigger_text();
    match (&transition.trigger, transition.targets.first()) {
        (Trigger::Goto, Some(target)) => format!("goto {}", unraw(&target.name)),
        (Trigger::On(_), None) if !has_code && !transition.is_forward => {
            text.replacen("on", "ignore", 1)
        }
        _ => text,
    }
}

/// What follows a trigger to say which outcome is meant, such as " (`match pick()`: `Jab`)". It is
/// empty for a transition without a choice.
pub(super) fn arm_text(chart: &Chart, outcome: TransitionId) -> String {
    let case = chart[outcome].case.as_ref();
    case.map(|case| format!(" (`{}`: `{}`)", case.question, case.answer)).unwrap_or_default()
}

/// Such as "A, B and C". A long list is cut short.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 12;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MOST + 1 {
        let more = items.split_off(MOST).len();
        items.push(format!("{more} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}
