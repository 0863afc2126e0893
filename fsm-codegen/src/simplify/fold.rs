//! Gives a local its value where it is declared, and returns a value without naming it first.

use crate::layout::Layout;
use crate::program::{
    Block, Expr, Local, Node, Op, Outcome, Program, Runtime, each_block, each_node,
};
use std::mem::{replace, take};
use std::slice::from_mut;

pub fn run<'c>(_: &Layout<'c>, program: &mut Program<'c>) {
    for function in program.functions.iter_mut().filter(|it| it.is_live) {
        let mut has_any = false;
        each_block(&mut function.body, &mut |block| {
            if block.iter().any(|op| matches!(op, Op::Var(local, _) if is_plain(*local))) {
                has_any = true;
                declare_late(block);
                return_directly(block);
            }
        });
        if has_any {
            make_immutable(&mut function.body);
        }
    }
}

/// Whether it starts as a constant, and changes only by assignment.
fn is_plain(local: Local) -> bool {
    use Local::*;
    matches!(local, Outcome | Step | Sequel | Fired | Chosen(_) | First)
}

/// The locals that a statement reads, or assigns to in a block inside it.
fn mentioned(op: &mut Op<'_>) -> Vec<Local> {
    let (mut locals, mut is_inner) = (Vec::new(), false);
    each_node(from_mut(op), &mut |node| match node {
        Node::Expr(Expr::Local(local) | Expr::Is(local, _)) => locals.push(*local),
        Node::Op(Op::Set(Expr::Local(local), _)) if is_inner => locals.push(*local),
        Node::Op(_) => is_inner = true,
        _ => {}
    });
    locals
}

fn declare_late(block: &mut Block<'_>) {
    let mut waiting: Block<'_> = Vec::new();
    let place_of = |waiting: &Block<'_>, local| {
        waiting.iter().position(|it| matches!(it, Op::Var(it, _) if *it == local))
    };
    for mut op in take(block) {
        if matches!(op, Op::Var(local, Expr::Outcome(_) | Expr::Transition(_)) if is_plain(local)) {
            waiting.push(op);
            continue;
        }
        if let Op::Set(Expr::Local(local), Expr::Runtime(Runtime::Both, parts)) = &mut op {
            let first = place_of(&waiting, *local).map(|at| &waiting[at]);
            if matches!(first, Some(Op::Var(_, Expr::Outcome(Outcome::Unhandled)))) {
                op = Op::Set((*local).into(), parts.remove(1));
            }
        }
        for local in if waiting.is_empty() { Vec::new() } else { mentioned(&mut op) } {
            block.extend(place_of(&waiting, local).map(|at| waiting.remove(at)));
        }
        if let Op::Set(Expr::Local(local), value) = &mut op {
            if let Some(at) = place_of(&waiting, *local) {
                waiting.remove(at);
                op = Op::Var(*local, replace(value, Expr::Unit));
            }
        }
        block.push(op);
    }
}

fn return_directly(block: &mut Block<'_>) {
    if let [.., Op::Var(local, value) | Op::Set(Expr::Local(local), value), Op::Return(returned)] =
        &mut block[..]
    {
        if matches!(returned, Expr::Local(it) if it == local) {
            std::mem::swap(value, returned);
            block.remove(block.len() - 2);
        }
    }
}

fn make_immutable(body: &mut Block<'_>) {
    let mut assigned = std::collections::HashSet::new();
    each_node(body, &mut |node| {
        if let Node::Op(Op::Set(Expr::Local(local), _)) = node {
            assigned.insert(*local);
        }
    });
    each_node(body, &mut |node| {
        let Node::Op(op) = node else { return };
        if let Op::Var(local, value) = op {
            if is_plain(*local) && !assigned.contains(local) {
                *op = Op::Let(*local, replace(value, Expr::Unit));
            }
        }
    });
}
