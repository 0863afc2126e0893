//! What the observer should hear of guards and deferred events.

use super::{Actor, Machine};
use crate::reasons::Reason;
use fsm_chart::chart::{StateId, TransitionId, Trigger};
use fsm_chart::interpret::{Happening, Host, Origin};
use fsm_core::DeferralKind;
use fsm_random::Signal;
use std::collections::HashMap;

#[derive(Default)]
pub struct Reasons {
    /// The last value of each polled guard, with its state.
    told: HashMap<TransitionId, (StateId, bool)>,
    /// A guard with `let` that has held. The observer hears of it unless its `try` or choice fails.
    untold: Option<TransitionId>,
    /// Where the last event came from, unless time has passed since.
    offer: Option<Origin>,
}

impl Actor<'_, '_> {
    pub fn note_guard(&mut self, id: TransitionId, held: bool) {
        let transition = &self.chart()[id];
        let is_tested_apart = transition.trigger.awaited().is_some();
        if held && !transition.work.clauses.is_empty() && !is_tested_apart {
            self.own.reasons.untold = Some(id);
        } else {
            self.tell_of_guard(id, held);
        }
    }

    pub fn note_failure_of(&mut self, id: TransitionId) {
        self.own.reasons.untold.take_if(|it| *it == id);
    }

    pub fn tell_untold(&mut self) {
        if let Some(id) = self.own.reasons.untold.take() {
            self.tell_of_guard(id, true);
        }
    }

    pub fn note_happening<X>(&mut self, it: &Happening<'_, Signal, X>, machine: &Machine<'_>) {
        if !matches!(it, Happening::Reset(_)) {
            self.tell_untold();
        }
        let reasons = &mut self.own.reasons;
        let kept = reasons.offer.map(|origin| match origin {
            Origin::Kept => DeferralKind::KeptAgain,
            _ => DeferralKind::Kept,
        });
        let (event, kinds) = match *it {
            Happening::Exited(state) => return reasons.told.retain(|_, it| it.0 != state),
            Happening::Time(_) => return reasons.offer = None,
            Happening::Offer(event, origin) => {
                reasons.offer = Some(origin);
                (event, [matches!(origin, Origin::Kept).then_some(DeferralKind::Recalled), None])
            }
            Happening::Kept(event) => (event, [kept, None]),
            Happening::Expired(event) => (event, [kept, Some(DeferralKind::Expired)]),
            _ => return,
        };
        for kind in kinds.into_iter().flatten() {
            let event = self.variant(event).map(|id| self.chart()[id].to_string());
            self.explain(Reason::Deferral { kind, state: self.model.first_leaf(machine), event });
        }
    }

    fn tell_of_guard(&mut self, id: TransitionId, held: bool) {
        let transition = &self.chart()[id];
        let is_polled =
            matches!(transition.trigger, Trigger::When(_) | Trigger::Always | Trigger::Await(_));
        let value = (transition.source, held);
        if !is_polled || self.own.reasons.told.insert(id, value) != Some(value) {
            self.explain(Reason::Guard { transition: id.0, held });
        }
    }

    fn explain(&mut self, reason: Reason) {
        if self.chart().hooks.is_some() {
            self.cx.explain(reason);
        }
    }
}
