//! What `try` and a choice can come to, as far as the active states decide it.

use super::guard::Guard;
use crate::alternatives::{Alternatives, Taken};
use crate::failures::may_fail;
use fsm_chart::chart::{Chart, Choice, TransitionId};
use fsm_chart::configuration::Configuration;

/// What can follow once a transition's guard has passed.
#[derive(Default)]
pub(super) struct Prospect {
    /// The outcomes that can be chosen, in written order.
    pub outcomes: Vec<TransitionId>,
    /// Whether there can be an error instead.
    pub may_fail: bool,
}

/// A choice, read once. An `if` is two arms that match anything, of which the first has a guard.
pub(super) enum Fork {
    Outcome(TransitionId),
    Arms { may_fail: bool, arms: Vec<(Alternatives, Guard, Fork)> },
}

impl Fork {
    pub fn new(chart: &Chart, choice: &Choice) -> Self {
        let arm = |pattern, guard, clauses, choice| {
            (pattern, Guard::new(chart, guard, clauses), Self::new(chart, choice))
        };
        match choice {
            Choice::Outcome(outcome) => Self::Outcome(*outcome),
            Choice::Match { scrutinee, arms } => Self::Arms {
                may_fail: may_fail([scrutinee]),
                arms: (arms.iter())
                    .map(|it| {
                        arm(Alternatives::of(&it.pattern), it.guard.as_ref(), &[], &it.choice)
                    })
                    .collect(),
            },
            Choice::If { condition, clauses, branches } => Self::Arms {
                may_fail: false,
                arms: vec![
                    arm(Alternatives::default(), Some(condition), clauses, &branches[0]),
                    arm(Alternatives::default(), None, &[], &branches[1]),
                ],
            },
        }
    }

    /// Adds all that it can come to.
    pub fn follow(&self, configuration: &Configuration, prospect: &mut Prospect) {
        let (may_fail, arms) = match self {
            Self::Outcome(outcome) => return prospect.outcomes.push(*outcome),
            Self::Arms { may_fail, arms } => (*may_fail, arms),
        };
        prospect.may_fail |= may_fail;
        let mut taken = Taken::default();
        for (pattern, guard, fork) in arms {
            if taken.covers(pattern) {
                continue;
            }
            prospect.may_fail |= guard.may_fail(configuration);
            let value = guard.value(configuration);
            if value != Some(false) {
                fork.follow(configuration, prospect);
            }
            if value == Some(true) {
                taken.add(pattern);
            }
        }
    }
}
