//! From a chart and its layout to a program.
//!
//! Each function is lowered when it is first called, so a machine gets only those that it uses.
//! `step` states the order of a step, once for every way of taking one.

mod actions;
mod bindings;
mod builder;
mod calls;
mod child;
mod choice;
mod commit;
mod conflicts;
mod direct_parent;
mod entries;
mod exits;
mod failure;
mod fill;
mod frame;
mod fresh;
mod gains;
mod goto;
mod history;
mod joint;
mod keep;
mod line;
mod mend;
mod observer;
mod offer;
mod parent;
mod polling;
mod race;
mod reasons;
mod reset;
mod search;
mod selection;
mod sequel;
mod settle;
mod site;
mod step;
mod time;
mod tree;
mod unused;
mod wanted;

use crate::layout::{Layout, rounds};
use crate::program::{Call, Job, Local, Program, Returns};
use builder::{Builder, Lowered, with_outcome};
pub use child::{passes_at_once, requests};
#[cfg(feature = "serde")]
pub use fill::earlier_named;
use fsm_chart::chart::Events;
pub use wanted::initial_entries;

pub fn lower<'c>(layout: &'c Layout<'c>) -> Program<'c> {
    let mut b = Builder::new(layout);
    b.request(Job::Begin);
    b.request(Job::Entry(Call::Launch));
    if !matches!(layout.chart.events, Events::None) {
        b.request(Job::Entry(Call::Handle));
    }
    for phase in rounds(layout.chart) {
        b.request(Job::Entry(Call::Frame(phase)));
    }
    if layout.needs.goto {
        b.request(Job::Entry(Call::Goto));
    }
    if !layout.needs.entrants.is_empty() {
        b.request(Job::Entry(Call::Wait));
    }
    b.request(Job::Entry(Call::Leave));
    if layout.chart.options.start_in.is_some() {
        b.request(Job::Entry(Call::LaunchIn));
        b.request(Job::Entry(Call::PlaceIn));
    }
    if layout.chart.options.new.is_some() {
        b.request(Job::New);
    }
    if layout.chart.options.child.is_some() {
        child::request_all(&mut b);
    }
    gains::request_all(&mut b);
    if layout.timers.len > 0 {
        b.request(Job::EachTimer);
    }
    b.lower_all(function);
    let unused = unused::mention_unused_code(&mut b);
    b.lower_all(function);
    b.finish(unused)
}

fn function<'c>(b: &mut Builder<'c>, job: Job) -> Lowered<'c> {
    let plain = |body| Lowered::new(Vec::new(), Returns::Nothing, body);
    let stepping = |params, body| Lowered::new(params, Returns::Like(Local::Outcome), body);
    match job {
        Job::Entry(call) => calls::entry(b, call),
        Job::Work(call) => calls::work(b, call),
        Job::Begin => plain(calls::begin(b)),

        Job::BeginWanted => Lowered::new(vec![Local::Wanted], Returns::Nothing, wanted::begin(b)),
        Job::New => Lowered::new(Vec::new(), Returns::Like(Local::Machine), fresh::new(b)),
        Job::Deliver => stepping(vec![Local::Event], offer::deliver(b)),
        Job::Offer => stepping(vec![Local::Event], offer::offer(b)),
        Job::Step(cue) => stepping(search::params(cue), offer::step_for(b, cue)),
        Job::Raised(class) => stepping(vec![Local::Event], sequel::raised_anywhere(b, class)),
        Job::From(state, cue) => stepping(search::params(cue), search::from(b, state, cue)),
        Job::AlwaysWithin(state) => stepping(Vec::new(), search::always_within(b, state)),
        Job::Done(state) => stepping(Vec::new(), search::done(b, state)),
        Job::Select(region, cue) => selection::select(b, region, cue),
        Job::Act(id) => joint::act(b, id),
        Job::Part { .. } => plain(Vec::new()),
        Job::Fire(id) => stepping(Vec::new(), time::fire_and_return(b, id)),
        Job::Poll(id) => stepping(Vec::new(), polling::poll_and_return(b, id)),
        Job::Restart(id) => plain(time::evaluate_and_start(b, id)),
        Job::Recover => stepping(vec![Local::Error], failure::recover(b)),
        Job::Catch => stepping(vec![Local::Error], failure::catch(b)),
        Job::Settle => stepping(vec![Local::Step], settle::settling_loop(b)),

        Job::Exit(state) => exits::exit(b, state),
        Job::ExitInside(state) => exits::exit_inside(b, state),
        Job::RememberInside(state) => plain(history::remember_inside(b, state)),
        Job::VacateRegions(state) => plain(commit::vacate_regions(b, state)),
        Job::CloseRegions(state) => plain(commit::close_regions(b, state)),
        Job::Recall(id) => history::recall(b, id),
        Job::Place(tail) => plain(line::through_tail(b, tail, &commit::PLACING)),
        Job::Descend(tail) => plain(line::through_tail(b, tail, &entries::ENTERING)),
        Job::Fill(state, route) => fill::fill(b, state, route),
        Job::Default(field) => fill::default(b, field, true),
        Job::Gained(field) => gains::default(b, field),
        Job::Enter(state) => entries::enter(b, state),

        Job::PutAside(history) => plain(keep::put_aside(b, history)),
        Job::Resume(state) => keep::resume(b, state),
        Job::Forget(history) => plain(keep::forget(b, history)),

        Job::Child(state) => parent::call(b, state),
        Job::Forward(state) => parent::forward(b, state),
        Job::Race => stepping(vec![Local::Baton], race::race(b)),
        Job::Mend => stepping(Vec::new(), mend::mend(b)),
        Job::SettleChildren => stepping(Vec::new(), parent::settle_all(b)),
        Job::Retry(state) => stepping(Vec::new(), direct_parent::retry(b, state)),
        Job::DoneOfChild => stepping(Vec::new(), direct_parent::done_of_child(b)),
        Job::DonesOfChildren => stepping(Vec::new(), direct_parent::dones_of_children(b)),
        Job::Expire => Lowered::new(vec![Local::Nanos], Returns::Nothing, reasons::expire(b)),
        Job::TellTime => Lowered::new(vec![Local::Dt], Returns::Nothing, time::tell(b)),
        Job::FireDue => stepping(vec![Local::Due], with_outcome(time::fire_due(b))),
        Job::Polling => stepping(Vec::new(), with_outcome(polling::poll(b))),
        Job::UpdateHooks => stepping(vec![Local::Dt], with_outcome(frame::hooks(b, None))),
        Job::Lapse { is_outlasted } => {
            Lowered::new(vec![Local::Nanos], Returns::Nothing, time::lapse(b, is_outlasted))
        }

        Job::Outlasts | Job::PassQuietly => time::outlasts(b, job == Job::PassQuietly),
        Job::Advance => Lowered::new(vec![Local::Nanos], Returns::Nothing, time::advance(b)),
        Job::CatchUp => stepping(vec![Local::Left], time::catch_up(b)),
        Job::NextDue => Lowered::new(Vec::new(), Returns::Like(Local::Due), time::next_due(b)),
        Job::EachTimer => Lowered::new(vec![Local::Visit], Returns::Nothing, time::each_timer(b)),

        Job::Tell(notice) => observer::notify(b, notice),
    }
}
