//! Makes a new machine with its cells as they should be, instead of storing them afterwards.

use crate::layout::Layout;
use crate::program::{Expr, Job, Node, Op, Program};

pub fn run<'c>(_: &Layout<'c>, program: &mut Program<'c>) {
    let body = &mut program.functions[program.of_job[&Job::Begin].0].body;
    for mut op in std::mem::take(body) {
        let mut is_constant = true;
        op.each_value(&mut |node| is_constant &= !matches!(node, Node::Expr(Expr::Call(..))));
        match op {
            Op::Store(store) if is_constant => program.first_values.push(store),
            op => body.push(op),
        }
    }
}
