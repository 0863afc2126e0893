//! Removes the writes that the same step writes over.

use crate::layout::{Layout, Owner};
use crate::program::{Block, Clock, Expr, Op, Program, each_block};

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let has_work = layout.timers.len > 0 || !layout.cells.with_data().is_empty();
    for function in program.functions.iter_mut().filter(|it| it.is_live && has_work) {
        each_block(&mut function.body, &mut |block| {
            let mut at = 0;
            while at < block.len() {
                if is_restarted(block, at) || drop_by_storing(block, at) {
                    block.remove(at);
                } else {
                    at += 1;
                }
            }
        });
    }
}

/// Whether a statement stops one timer that those straight after it start.
fn is_restarted(block: &Block<'_>, at: usize) -> bool {
    let Op::Do(Expr::Clock(Clock::Release, stopped, _)) = &block[at] else { return false };
    let mut following = block[at + 1..].iter().map_while(|op| match op {
        Op::Do(Expr::Clock(clock, slots, _)) => Some((*clock, slots.first.index)),

        _ => None,
    });
    matches!(stopped.first.owner, Owner::Timer(_))
        && stopped.is_one()
        && following.any(|it| it == (Clock::Start, stopped.first.index))
}

/// The last cell to be vacated can drop its fields as it gets its new value, as `=` does by hand. That
/// store ends its part of the change, so a panic in a `Drop` finds the rest done.
fn drop_by_storing(block: &mut Block<'_>, at: usize) -> bool {
    let Op::Vacate(cell) = block[at] else { return false };
    for op in &mut block[at + 1..] {
        match op {
            Op::Store(store) if store.cell == cell => {
                store.drops = true;
                return true;
            }
            Op::Vacate(_) => break,
            _ => {}
        }
    }
    false
}
