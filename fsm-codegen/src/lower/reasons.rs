//! Telling the observer why a transition was not taken: the values of guards, and what becomes of
//! deferred events. A machine without `hooks:` gets none of this.

use super::builder::{Builder, when};
use super::{observer, time};
use crate::layout::{Owner, is_polled};
use crate::program::{Block, Clock, Expr, Job, Local, Notice, Op, Runtime, each_block};
use fsm_chart::chart::TransitionId;

/// A guard without `let`, whose value the observer hears straight away.
pub fn reported<'c>(b: &mut Builder<'c>, id: TransitionId, guard: Expr<'c>) -> Expr<'c> {
    match report(b, id, Local::Holds.into()) {
        Some((is_news, tell)) => Expr::Reported(Box::new([guard, is_news, tell])),
        None => guard,
    }
}

pub fn tell_of_guard<'c>(b: &mut Builder<'c>, id: TransitionId, holds: Expr<'c>) -> Option<Op<'c>> {
    report(b, id, holds).map(|(is_news, tell)| when(is_news, vec![Op::Do(tell)]))
}

/// Tells that a guard with `let` has held, wherever some statements give its transition up.
///
/// Its bindings may borrow what `hooks:` names, so the observer waits until `try` and the choice are done.
pub fn tell_before_jumps<'c>(b: &mut Builder<'c>, id: TransitionId, block: &mut Block<'c>) {
    each_block(block, &mut |block| {
        if let Some(jump) = block.iter().position(|op| matches!(op, Op::Break(_) | Op::Return(_))) {
            block.splice(jump..jump, tell_of_guard(b, id, Expr::Bool(true)));
        }
    });
}

/// Whether the value of a guard is news, and the call that tells of it.
fn report<'c>(
    b: &mut Builder<'c>,
    id: TransitionId,
    holds: Expr<'c>,
) -> Option<(Expr<'c>, Expr<'c>)> {
    b.chart.hooks.as_ref()?;
    let is_news = if is_polled(&b.chart[id].trigger) {
        let told = b.layout.told.slot(b.chart[id].source, Owner::Told(id));
        Expr::Clock(Clock::IsNews, told.into(), vec![holds.clone()])
    } else {
        Expr::Bool(true)
    };
    Some((is_news, b.call(Job::Tell(Notice::Guard), vec![Expr::Described(id), holds])))
}

/// Notes that a `defer` has chosen the event on offer.
pub fn note_deferrer<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Op<'c>> {
    b.chart.hooks.as_ref().map(|_| Op::Do(Runtime::NoteDeferrer.of(vec![Expr::Index(id)])))
}

/// An offer that leaves its outcome in [`Local::Step`], between the reports of a kept event.
pub fn around_offer<'c>(b: &mut Builder<'c>, offer: Op<'c>) -> Block<'c> {
    if b.chart.hooks.is_none() || !b.layout.needs.defer {
        return vec![offer];
    }
    let can_expire = b.layout.needs.expiry;
    let mut tell_if = |service: Runtime, step: Option<Expr<'c>>, then: Option<Op<'c>>| {
        let about = [Runtime::FirstLeaf.bare(), Local::EventName.into()];
        let mut tell = observer::tell(b, Notice::Deferral, Local::Report.into());
        tell.extend(then);
        Op::IfSome(Local::Report, service.of(step.into_iter().chain(about).collect()), tell, vec![])
    };
    let begin = tell_if(Runtime::BeginOffer, None, None);
    let lapsed = can_expire.then(|| tell_if(Runtime::ReportLapsed, None, None));
    vec![begin, offer, tell_if(Runtime::ReportKept, Some(Local::Step.into()), lapsed)]
}

/// Lets the kept events of an observed machine age, once the observer has heard of that time.
pub fn age_kept_events<'c>(b: &mut Builder<'c>, nanos: Expr<'c>) -> Option<Op<'c>> {
    let is_told = b.chart.hooks.is_some() && b.layout.needs.expiry;
    is_told.then(|| Op::Do(b.call(Job::Expire, vec![nanos])))
}

/// Those that expire go before any ages, so an observer that panics leaves none past its limit.
pub fn expire<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let nanos = time::in_nanos(b, Local::Nanos.into());
    let next = vec![nanos.clone(), Runtime::FirstLeaf.bare(), Expr::EventNamer];
    let tell = observer::tell(b, Notice::Deferral, Local::Report.into());
    let end = vec![Op::Do(Runtime::AgeKept.of(vec![nanos])), Op::Return(Expr::Unit)];
    vec![Op::Loop(vec![Op::IfSome(Local::Report, Runtime::ExpireKept.of(next), tell, end)])]
}
