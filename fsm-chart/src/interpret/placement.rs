//! The targets of `start_in` and `place_in`, checked as those of `=> [A, B]` are.

use super::{Configuration, Entry, Route};
use crate::chart::{Chart, Kind, Node, StateId, Target};
use crate::plan::{Fill, Plan};

/// One target of `start_in` or `place_in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    /// The state.
    pub state: StateId,
    /// Whether it comes with a value for each field that has no default.
    pub has_arguments: bool,
}

/// Why no machine can be in some targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// These two, in written order, cannot be active together.
    Exclusive(StateId, StateId),
    /// This state would be entered without its arguments.
    LacksArguments(StateId),
    /// This state is given its arguments more than once.
    ArgumentsTwice(StateId),
}

/// The states that a machine begins in. Those on the way to a target have [`Route::Start`].
#[derive(Clone, Debug)]
pub struct Placement {
    pub(super) entries: Vec<Entry>,
}

impl Placement {
    /// Where `start` begins.
    pub fn initial(chart: &Chart, plan: &Plan) -> Self {
        Self { entries: Configuration::empty(chart).first_entries(chart, plan) }
    }

    /// Where these targets lead, or at least one flaw. Missing arguments are looked for only among
    /// targets that go together.
    pub fn new(chart: &Chart, plan: &Plan, targets: &[Named]) -> Result<Self, Vec<Flaw>> {
        let mut flaws = Vec::new();
        for (at, first) in targets.iter().enumerate() {
            for second in &targets[at + 1..] {
                let (a, b) = (first.state.min(second.state), first.state.max(second.state));
                if !chart.can_coexist(a, b) {
                    flaws.push(Flaw::Exclusive(a, b));
                } else if a == b && first.has_arguments && second.has_arguments {
                    flaws.push(Flaw::ArgumentsTwice(a));
                }
            }
        }
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let fill = toward(chart, StateId::ROOT, targets);
        let entries = Configuration::empty(chart).entries_from_body(chart, plan, &fill);
        let lacking = entries.iter().filter(|&&entry| lacks_arguments(chart, entry, targets));
        flaws.extend(lacking.map(|entry| Flaw::LacksArguments(entry.state)));
        if flaws.is_empty() { Ok(Self { entries }) } else { Err(flaws) }
    }
}

fn toward(chart: &Chart, state: StateId, targets: &[Named]) -> Fill {
    let holds_target = |child: &StateId| targets.iter().any(|it| chart.holds(*child, it.state));
    let children = chart[state].children.iter().copied();
    if !children.clone().any(|child| holds_target(&child)) {
        return Fill::Initial;
    }
    let entered = children.filter(|it| chart[state].kind == Kind::Parallel || holds_target(it));
    Fill::Children(entered.map(|child| (child, toward(chart, child, targets))).collect())
}

fn lacks_arguments(chart: &Chart, Entry { state, route }: Entry, targets: &[Named]) -> bool {
    let is_among = |written: &[Target]| written.iter().any(|it| it.node == Node::State(state));
    let has_arguments = match route {
        Route::Initial(outer) => is_among(&chart[outer].initial),
        Route::Default(history) => is_among(&chart[history].default),
        Route::Start | Route::Transition(_) | Route::Memory(_) => {
            targets.contains(&Named { state, has_arguments: true })
        }
    };
    !has_arguments && chart[state].parameters().next().is_some()
}
