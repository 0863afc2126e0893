//! What a piece of the user's code does to the machine: it raises, resets and fails.

use super::payloads::{Knowledge, Payloads};
use crate::Facts;
use fsm_chart::chart::{EventId, StateId, TransitionId, unraw};
use fsm_chart::code::{Call, Code, Intrinsic, Runs};

#[derive(Default)]
pub(super) struct Effect {
    /// In written order.
    pub acts: Vec<Act>,
    pub may_fail: bool,
}

/// One `raise!` or `reset!`.
#[derive(Clone, Copy)]
pub(super) struct Act {
    pub deed: Deed,
    pub runs: Runs,
    /// An index into the sites.
    pub site: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    Raise(EventId, Knowledge),
    Reset(TransitionId),
}

/// A call, and the state that it is written in.
pub(crate) type Site<'a> = (&'a Call, StateId);

impl Effect {
    /// Reads some code of a state, and adds its calls to the sites.
    pub fn new<'a>(
        facts: &Facts,
        state: StateId,
        code: &[&'a Code],
        payloads: &mut Payloads,
        sites: &mut Vec<Site<'a>>,
    ) -> Self {
        let Facts { chart, handlers, .. } = facts;
        let mut effect = Self::default();
        for code in code {
            effect.may_fail |= code.flow.may_fail;
            for call in &code.calls {
                let site = sites.len();
                let mut add = |deed, runs| effect.acts.push(Act { deed, runs, site });
                if let Some(label) = call.label() {
                    let Some(timer) = chart.timer_labelled(state, &unraw(&label)) else { continue };
                    add(Deed::Reset(timer), call.runs);
                } else if call.intrinsic != Intrinsic::Raise {
                    continue;
                } else if let Some(event) = handlers.event_of(chart, call) {
                    add(Deed::Raise(event, payloads.of_raise(call)), call.runs);
                } else {
                    for event in handlers.all.iter() {
                        add(Deed::Raise(event, Knowledge::NONE), Runs::Many);
                    }
                }
                sites.push((call, state));
            }
        }
        effect
    }
}
