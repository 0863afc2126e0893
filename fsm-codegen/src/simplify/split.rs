//! Moves each region's work out of a step that many regions take together, as that is too large for LLVM.

use super::size::{self, LARGEST};
use crate::layout::Layout;
use crate::program::{Expr, Function, Job, Local, Node, Op, Program, Returns, each_node};
use std::mem::{replace, take};
use std::slice::from_mut;

/// Less than this is not worth a call.
const SMALLEST: usize = 4;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    for at in 0..program.functions.len() {
        let function = &mut program.functions[at];
        let Job::Step(cue) = function.job else { continue };
        if size::of(layout, &mut function.body) <= LARGEST / 2 {
            continue;
        }
        let mut body = take(&mut function.body);
        for (serial, op) in body.iter_mut().enumerate() {
            let Op::Choice(Expr::Local(chosen @ Local::Chosen(region)), _) = *op else { continue };
            if stands_alone(op, chosen) && size::of(layout, from_mut(op)) >= SMALLEST {
                let job = Job::Part { cue, region, serial };
                let id =
                    program.add(Function::new(job, vec![chosen], Returns::Nothing, Vec::new()));
                let call = Op::Do(Expr::Call(id, vec![chosen.into()]));
                program.functions[id.0].body.push(replace(op, call));
            }
        }
        program.functions[at].body = body;
    }
}

/// Whether a statement runs to its end, and needs nothing of its function but one local.
fn stands_alone(op: &mut Op<'_>, only: Local) -> bool {
    let mut is_alone = true;
    each_node(from_mut(op), &mut |node| match node {
        Node::Expr(Expr::Local(local) | Expr::Borrow(local, _)) => is_alone &= *local == only,
        Node::Op(
            Op::Return(_) | Op::Break(_) | Op::Match(_) | Op::Take(_) | Op::Set(Expr::Local(_), _),
        ) => is_alone = false,
        _ => {}
    });
    is_alone
}
