//! What a machine with the option `child` does for its parent.

use super::builder::{Builder, when, with_outcome};
use super::{fresh, settle, time, wanted};
use crate::layout::{Layout, rounds};
use crate::program::{Block, Call, Expr, Job, Local, Op, Request, Runtime};

use fsm_chart::configuration::Configuration;

/// All that a parent may ask of this machine.
pub fn requests(layout: &Layout<'_>) -> Vec<Request> {
    use Request::*;
    if layout.chart.options.child.is_none() {
        return Vec::new();
    }
    let mut requests = vec![Start, Place, Stop, Offer, Fire, Poll, Settle, Time];
    requests.extend(rounds(layout.chart).into_iter().map(Hooks));
    requests.extend((!layout.needs.entrants.is_empty()).then_some(Wait));
    requests.extend((layout.debts.len > 0).then_some(Mend));
    requests
}

pub fn request_all(b: &mut Builder<'_>) {
    for request in requests(b.layout) {
        if let call @ Call::AsChild(_) = Call::serving(request) {
            b.request(Job::Entry(call));
        }
    }
    b.request(Job::Lapse { is_outlasted: true });
    b.request(Job::Lapse { is_outlasted: false });
    if b.layout.needs.timers {
        b.request(Job::Outlasts);
        b.request(Job::NextDue);
    }
    if passes_at_once(b.layout) {
        b.request(Job::PassQuietly);
    }
}

/// Whether one look at its state can both test its clocks and let them run.
pub fn passes_at_once(layout: &Layout<'_>) -> bool {
    layout.needs.timers && layout.has_one_clock_at_a_time() && !layout.needs.expiry
}

pub fn serve<'c>(b: &mut Builder<'c>, request: Request) -> Block<'c> {
    let outcome = match request {
        Request::Place => return place(b),
        Request::Time => return time::tell(b),
        Request::Settle => return settled(b),
        Request::Fire => return fire(b),
        Request::Mend => b.call(Job::Mend, Vec::new()),
        Request::Poll => b.call(Job::Polling, Vec::new()),
        _ => b.call(Job::UpdateHooks, vec![Local::Dt.into()]),
    };
    vec![Op::Return(outcome)]
}

fn settled<'c>(b: &mut Builder<'c>) -> Block<'c> {
    with_outcome(settle::add_settling(b))
}

/// A `done` that an error has left waiting is due before any timer.
fn fire<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = Vec::new();
    if b.layout.needs.marks_done {
        block.push(when(Runtime::HasFinished.bare(), settled(b)));
    }
    if b.layout.needs.timers {
        block.push(Op::Let(Local::Due, b.call(Job::NextDue, Vec::new())));
        block.push(Op::Return(b.call(Job::FireDue, vec![Local::Due.into()])));
    } else {
        block.push(Op::Return(Expr::UNHANDLED));
    }
    block
}

fn place<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = Vec::new();
    for entered in Configuration::start(b.chart, b.layout.plan).1.entries {
        let (state, entry) = (entered.state, fresh::entry_for(b, entered));
        let fields = (!b.chart[state].fields.is_empty()).then(|| wanted::call_fill(b, entry));
        block.append(&mut wanted::place_state(b, state, Vec::from_iter(fields)));
    }
    block
}
