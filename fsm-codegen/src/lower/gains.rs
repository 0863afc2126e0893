//! Evaluating the defaults and durations that a save lacks, and loading children with their context.

use super::builder::{Builder, Lowered};
use super::site::Scope;
use super::{fill, parent, time};
use crate::layout::{FieldId, gains};
use crate::program::{Block, Call, Expr, Gain, Job, Op, Request, Role};

pub fn request_all(b: &mut Builder<'_>) {
    let (chart, has_context) = (b.chart, gains::is_loaded_in_context(b.chart));
    for state in chart.state_ids().filter(|_| gains::is_loaded(chart)) {
        for field in FieldId::all_of(chart, state) {
            let default = gains::default_of(chart, field);
            if default.is_some_and(|code| has_context || !gains::needs_context(chart, code)) {
                b.request(Job::Gained(field));
            }
        }
        let mut all = Vec::from_iter(time::computed_timers(b, state).into_iter().map(Gain::Timer));
        if chart[state].run.is_some() {
            all.extend([Gain::Child(state), Gain::InChild(state)]);
        }
        for gain in all.into_iter().filter(|_| has_context) {
            b.request(Job::Entry(Call::Gain(gain)));
        }
    }
}

/// The machine's states are all stored by then, so `is_in!` reads those.
pub fn default<'c>(b: &mut Builder<'c>, field: FieldId) -> Lowered<'c> {
    fill::default(b, field, false)
}

pub fn supply<'c>(b: &mut Builder<'c>, gain: Gain) -> Block<'c> {
    match gain {
        Gain::Timer(id) => vec![b.run(Job::Restart(id))],
        Gain::Child(state) => Vec::from_iter(parent::tell(b, state, Request::Place)),
        Gain::InChild(state) => {
            let scope = Scope { is_mid_step: false, ..Scope::of_hook(state) };
            let site = parent::site(b.chart, &scope, Role::LoadedChild);
            Vec::from_iter(site.map(|site| Op::Do(Expr::Code(site))))
        }
    }
}
