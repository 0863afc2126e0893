//! The machines that an interpreted parent runs.

use super::{Actor, Feat, Machine, Model, Own};
use crate::extras::Mishap;
use fsm_chart::chart::StateId;
use fsm_chart::interpret::{Reply, Request};
use fsm_random::Signal;
use std::time::Duration;

/// A child that has been started or placed, and not yet stopped.
pub struct Child<'m> {
    pub machine: Machine<'m>,
    pub own: Own<'m>,
}

impl<'m> Actor<'_, 'm> {
    pub fn serve(&mut self, state: StateId, request: Request<'_, Signal>) -> Reply<Mishap> {
        let model: &'m Model = &self.model.children[&state];
        // A child that has no such hooks is spared its turn, and so settles only with its parent.
        let request = match request {
            Request::Hooks(phase, _)
                if !model.has_hooks(phase.map(ToString::to_string).as_deref()) =>
            {
                Request::Pass(Duration::ZERO)
            }
            Request::Resume if !model.heeds_resume() => Request::Pass(Duration::ZERO),
            other => other,
        };
        let is_stop = matches!(request, Request::Stop);
        if is_stop {
            // The language does not say at which point of the step a child's fields are dropped.
            self.counted_tokens.get_or_insert(std::mem::take(&mut self.cx.counts_tokens));
        }
        let Child { machine, own } = self.own.children.entry(state).or_insert_with(|| Child {
            machine: Machine::unstarted(&model.compiled.chart, &model.compiled.plan),
            own: Own::default(),
        });
        let was_finished = machine.is_finished();
        let host = &mut Actor::new(model, self.cx, self.values, own);
        self.model.calling.set(Some(state));
        let reply = machine.serve(request.clone(), host);
        host.tell_untold();
        self.model.calling.set(None);
        if is_stop {
            host.drop_exited();
            self.own.children.remove(&state);
        }
        let feats = [
            feat(&request, &reply),
            (reply.standing.is_finished && !was_finished).then_some(Feat::Finished),
        ];
        self.model.feats.borrow_mut().extend(feats.into_iter().flatten());
        reply
    }
}

impl Model {
    /// Whether a call of the phase with this name, or else of `update`, could come to any hook.
    fn has_hooks(&self, name: Option<&str>) -> bool {
        let chart = &self.compiled.chart;
        let phase = name.and_then(|name| chart.phases.iter().position(|it| it == name));
        let mut hooks = chart.states.iter().flat_map(|it| &it.frame_hooks);
        phase.is_some() == name.is_some()
            && (hooks.any(|it| it.phase == phase)
                || self.children.values().any(|it| it.has_hooks(name)))
    }

    /// Whether `resume` could come to any hook or observer.
    fn heeds_resume(&self) -> bool {
        self.charts().iter().any(|chart| chart.is_resumable() || chart.hooks.is_some())
    }
}

fn feat(request: &Request<'_, Signal>, reply: &Reply<Mishap>) -> Option<Feat> {
    match request {
        _ if reply.failure.is_some() => Some(Feat::Failed),
        Request::Stop => Some(Feat::Stopped),
        Request::Offer(_) if reply.outcome.deferred => Some(Feat::Deferred),
        _ if !reply.outcome.handled => None,
        Request::Offer(_) => Some(Feat::Forwarded),
        Request::Fire => Some(Feat::Fired),
        Request::Poll => Some(Feat::Polled),
        Request::Settle => Some(Feat::Settled),
        Request::Start
        | Request::Place
        | Request::Hooks(..)
        | Request::Resume
        | Request::Wait
        | Request::Pass(_) => None,
    }
}
