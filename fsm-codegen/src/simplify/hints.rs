//! Decides which functions are always inlined.
//!
//! A branch on the state folds away in a caller that knows the state, which LLVM cannot tell until
//! it has inlined the call. But forcing every such call makes a large machine's build explode. So
//! each function gets an allowance for the code that its copies may add.

use crate::layout::Layout;
use crate::program::{Call, Expr, Job, Node, Program, each_node};

/// How many operations the copies of all functions may add between them, and those of one.
const ALLOWANCE: usize = 24_000;
const MOST_FOR_ONE: usize = 1_500;
/// A function no larger than this is no longer than its call.
const TINY: usize = 6;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let order = program.callees_first();
    let sites = program.call_sites(&order);
    let shared = order.iter().filter(|id| sites[id.0] > 1).count();
    let allowance = MOST_FOR_ONE.min(ALLOWANCE / shared.max(1));
    // By function: what a call of it adds to its caller.
    let mut sizes = vec![1; program.functions.len()];
    for id in order {
        let (function, mut size) = (&mut program.functions[id.0], 0);
        each_node(&mut function.body, &mut |node| {
            size += match node {
                Node::Site(site) => site.code.size() / 4,
                Node::Expr(Expr::Call(callee, _) | Expr::CallLending(callee)) => sizes[callee.0],
                Node::Expr(_) => 0,
                Node::Op(_) => 1,
            }
        });
        let is_affordable = size <= TINY || size * sites[id.0].saturating_sub(1) <= allowance;
        function.is_always_inlined = match function.job {
            Job::Entry(call) => {
                layout.chart.options.inline.is_some()
                    || matches!(call, Call::Frame(_)) && layout.is_crowd_specialized()
            }
            job => folds_away(layout, job) && is_affordable,
        };
        if function.is_always_inlined {
            sizes[id.0] = size;
        }
    }
}

/// The others are the user's own code, or seldom run, and are left to LLVM.
fn folds_away(layout: &Layout<'_>, job: Job) -> bool {
    match job {
        Job::Settle => layout.needs.always,
        Job::Enter(_) | Job::Exit(_) | Job::Fill(..) | Job::Default(_) => false,
        Job::CatchUp | Job::EachTimer | Job::Begin => false,
        _ => true,
    }
}
