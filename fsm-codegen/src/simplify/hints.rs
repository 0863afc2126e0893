//! Decides which functions are always inlined, and which never.
//!
//! A branch on the state folds away in a caller that knows the state, which LLVM cannot tell until
//! it has inlined the call. But LLVM's time grows faster than a function does. So each function gets
//! an allowance for the code that its copies may add, and a large machine keeps its calls as calls.

use super::size::{self, LARGEST};
use crate::layout::{Layout, Settling};
use crate::lower::requests;
use crate::program::{Call, FunctionId, Inlining, Job, Program};

/// How many operations the copies of all functions may add between them, and those of one.
const ALLOWANCE: usize = 24_000;
const MOST_FOR_ONE: usize = 1_500;
/// A parent gets this many times the room, as most of what it has for its children folds away at once.
/// One call that is left keeps its budget and queue in memory, where the same states inline have neither.
const ROOM_OF_PARENT: usize = 4;
/// With more states that run a child, a call is left in any case.
const MOST_RUNNERS: usize = 48;
/// With more, LLVM may leave even the only call of the function that forwards to them.
const FEW_RUNNERS: usize = 24;
/// A function no larger than this is no longer than its call.
const TINY: usize = 6;
/// LLVM inlines one of about this size by itself.
const SMALL: usize = 40;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let order = program.callees_first();
    let mut sites = program.call_sites(&order);
    // That loop is always inlined, so its one call is copied as often as it is.
    if let Some(each) = program.of_job.get(&Job::DonesOfChildren) {
        sites[program.of_job[&Job::DoneOfChild].0] = sites[each.0];
    }
    let shared = order.iter().filter(|id| sites[id.0] > 1).count();
    let room =
        if (1..=MOST_RUNNERS).contains(&layout.needs.runners.len()) { ROOM_OF_PARENT } else { 1 };
    let (allowance, largest) = (room * MOST_FOR_ONE.min(ALLOWANCE / shared.max(1)), room * LARGEST);
    let served = Vec::from_iter(requests(layout).into_iter().map(Call::serving));
    // By function: its size, with the functions that it is likely to take in.
    let mut sizes = vec![0; program.functions.len()];
    for id in order {
        let callees = program.callees(id);
        let added = |program: &Program<'_>, callee: &FunctionId| match program.functions[callee.0]
            .inlining
        {
            Inlining::Always => sizes[callee.0],
            Inlining::Likely if sizes[callee.0] <= SMALL || sites[callee.0] == 1 => sizes[callee.0],
            Inlining::Likely | Inlining::Never => 0,
        };
        let own = size::of(layout, &mut program.functions[id.0].body);
        let total = |program: &Program<'_>| {
            own + callees.iter().map(|it| added(program, it)).sum::<usize>()
        };
        let whole = total(program);
        // A function that is little more than a call of another adds nothing to LLVM's work.
        for callee in callees
            .iter()
            .filter(|it| whole > largest && (TINY + 1..whole / 2).contains(&sizes[it.0]))
        {
            program.functions[callee.0].inlining = Inlining::Never;
        }
        let size = match program.functions[id.0].job {
            // These mostly fold away, and the child's own code is weighed apart.
            Job::Child(_) => 1,
            Job::Retry(_) if !layout.needs.always => 1,
            _ => total(program),
        };
        let is_affordable = size <= TINY || size * sites[id.0].saturating_sub(1) <= allowance;
        let function = &mut program.functions[id.0];
        let is_forced = match function.job {
            Job::Entry(Call::Frame(_)) if layout.is_crowd_specialized() => true,
            Job::Entry(Call::Frame(_))
                if layout.inlines_frames_for_engine() && size <= MOST_FOR_ONE =>
            {
                true
            }
            // It is then for the parent to say, which knows how many copies it would make.
            Job::Entry(call) if served.contains(&call) => {
                program.weight = program.weight.max(size);
                true
            }
            Job::Entry(_) => layout.chart.options.inline.is_some(),
            // It is compiled once for each request, and most of those come from one place.
            Job::Child(_) => true,
            // Only in its caller can LLVM see that it is no loop.
            Job::DonesOfChildren => true,
            // LLVM then simplifies the child's `match` first, and still inlines the only call.
            Job::Offer if forwards_from_one_place(layout) => false,
            // A call of one would keep all that lasts for the parent's call in memory.
            Job::Enter(state) | Job::Exit(state) if layout.chart[state].run.is_some() => {
                is_affordable
            }
            job => folds_away(job) && is_affordable,
        };
        function.inlining = match function.job {
            Job::Part { .. } => Inlining::Never,
            _ if is_forced => Inlining::Always,
            _ => Inlining::Likely,
        };
        sizes[id.0] = size;
    }
}

/// Whether events reach a few children only through `handle`, and nothing makes copies of that.
fn forwards_from_one_place(layout: &Layout<'_>) -> bool {
    let (needs, options) = (&layout.needs, &layout.chart.options);
    let is_offered_again = layout.settling == Settling::Loop && needs.later_events();
    let is_copied = is_offered_again || options.inline.or(options.child).is_some();
    needs.forward && needs.runners.len() <= FEW_RUNNERS && !is_copied
}

/// The others are the user's own code, or seldom run, and are left to LLVM.
fn folds_away(job: Job) -> bool {
    use Job::*;
    !matches!(
        job,
        Enter(_)
            | Exit(_)
            | Fill(..)
            | Default(_)
            | PutAside(_)
            | Restart(_)
            | CatchUp
            | Race
            | Mend
            | EachTimer
            | Begin
            | BeginWanted
            | New
    )
}
