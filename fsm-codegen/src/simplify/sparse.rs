//! A `match` on a state names every state, so one that concerns few of them becomes a row of tests.
//!
//! That reads better, and keeps the output from growing with the square of the machine.

use crate::layout::Layout;
use crate::program::{Node, Op, Program, each_node};

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    for function in program.functions.iter_mut().filter(|it| it.is_live) {
        each_node(&mut function.body, &mut |node| {
            let Node::Op(Op::Switch(switch)) = node else { return };
            let (covered, left) = switch.coverage(layout);
            let tests: usize = switch.arms.iter().map(|arm| arm.states.len()).sum();
            let is_lopsided = left > 8 + 4 * covered || tests <= 3 && covered + left > 12;
            switch.is_sparse = left > 0 && (tests == 1 || is_lopsided);
        });
    }
}
