//! Puts the bookkeeping of a step in its caller, where that is no longer than the call.

use crate::layout::Layout;
use crate::program::{Block, Expr, Job, Op, Program, Store, each_block};
use std::mem::take;

/// The most statements that are copied to each of several callers.
const MOST_COPIED: usize = 2;

pub fn run<'c>(_: &Layout<'c>, program: &mut Program<'c>) {
    let is_bookkeeping = |job| {
        use Job::*;
        matches!(
            job,
            ExitInside(_)
                | RememberInside(_)
                | VacateRegions(_)
                | CloseRegions(_)
                | Place(_)
                | Descend(_)
        )
    };
    if !program.functions.iter().any(|it| it.is_live && is_bookkeeping(it.job)) {
        return;
    }
    let order = program.callees_first();
    let sites = program.call_sites(&order);
    for id in order {
        let mut body = take(&mut program.functions[id.0].body);
        each_block(&mut body, &mut |block| {
            for op in take(block) {
                let callee = match &op {
                    Op::Do(Expr::Call(callee, arguments))
                        if arguments.is_empty()
                            && is_bookkeeping(program.functions[callee.0].job) =>
                    {
                        *callee
                    }
                    _ => {
                        block.push(op);
                        continue;
                    }
                };
                let callee_body = &mut program.functions[callee.0].body;
                let spliced =
                    if sites[callee.0] == 1 { Some(take(callee_body)) } else { copy(callee_body) };
                block.append(&mut spliced.unwrap_or_else(|| vec![op]));
            }
        });
        program.functions[id.0].body = body;
    }
}

fn copy<'c>(body: &Block<'c>) -> Option<Block<'c>> {
    let mut copy = Vec::new();
    for op in body {
        copy.push(match op {
            Op::Do(value) => Op::Do(value.clone()),
            Op::Store(store) => Store::op(store.cell, store.value.clone()),
            Op::Vacate(cell) => Op::Vacate(*cell),
            _ => return None,
        });
    }
    (copy.len() <= MOST_COPIED).then_some(copy)
}
