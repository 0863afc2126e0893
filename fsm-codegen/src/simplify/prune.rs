//! Removes what does nothing or cannot be reached: branches, labels, calls and functions.
//!
//! User code stays even where it cannot run, so that rustc checks it.

use crate::layout::Layout;
use crate::program::{Block, Expr, Label, Node, Op, Program, Runs, Runtime, each_node};
use std::mem::take;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let mut is_empty = vec![false; program.functions.len()];
    for id in program.callees_first() {
        let body = &mut program.functions[id.0].body;
        Pruner { layout, is_empty: &is_empty }.block(body);
        is_empty[id.0] = body.iter().all(is_preamble);
    }
    program.functions.iter_mut().for_each(|function| function.is_live = false);
    for id in program.callees_first() {
        program.functions[id.0].is_live = !is_empty[id.0];
    }
}

/// Whether it matters only to what follows it.
fn is_preamble(op: &Op<'_>) -> bool {
    match op {
        Op::If(Expr::IsPoisoned, then, _) => matches!(then.as_slice(), [Op::Return(Expr::Unit)]),
        op => matches!(op, Op::BeginRun { .. }),
    }
}

struct Pruner<'a, 'c> {
    layout: &'a Layout<'c>,
    /// By function, for those that have been pruned.
    is_empty: &'a [bool],
}

impl<'c> Pruner<'_, 'c> {
    fn block(&self, block: &mut Block<'c>) {
        let mut rest = take(block).into_iter();
        loop {
            if block.last().is_some_and(|last| self.never_ends(last)) {
                // What leads up to user code stays with it, as it may declare names that the code uses.
                if !has_user_code(rest.as_mut_slice()) {
                    return;
                }
                let last = Vec::from_iter(block.pop());
                block.push(unless_folded(last));
            }
            let Some(mut op) = rest.next() else { return };
            op.each_block(&mut |inner| self.block(inner));
            self.push(op, block);
        }
    }

    /// Adds what is left of a statement whose blocks are pruned.
    fn push(&self, mut op: Op<'c>, block: &mut Block<'c>) {
        match &mut op {
            Op::Do(Expr::Call(callee, _)) if self.is_empty[callee.0] => return,
            Op::If(Expr::Bool(holds), then, otherwise) => {
                let (taken, other) = if *holds { (then, otherwise) } else { (otherwise, then) };
                if !has_user_code(other) {
                    return block.append(taken);
                }
            }
            Op::If(condition, then, otherwise) if then.is_empty() => {
                if otherwise.is_empty() && is_pure(condition) {
                    return;
                }
                // An `else` that is a `Choice` already does nothing for no transition.
                if let (Expr::Is(local, None), [Op::Choice(Expr::Local(subject), _)]) =
                    (&*condition, otherwise.as_slice())
                {
                    if local == subject {
                        return block.append(otherwise);
                    }
                }
                if !otherwise.is_empty() {
                    op = Op::If(
                        std::mem::replace(condition, Expr::Unit).not(),
                        take(otherwise),
                        Vec::new(),
                    );
                }
            }
            Op::IfSome(_, value, then, otherwise) => {
                let has_no_body = then.is_empty() && otherwise.is_empty();
                if has_no_body && is_pure(value) {
                    return;
                }
            }
            Op::Switch(switch) if switch.otherwise.is_empty() => {
                switch.arms.retain(|arm| !arm.body.is_empty());
                if switch.arms.is_empty() {
                    return;
                }
            }
            Op::Switch(switch) if switch.arms.is_empty() => {
                return block.append(&mut switch.otherwise);
            }
            Op::Choice(_, arms) => {
                arms.retain(|(_, body)| !body.is_empty());
                if arms.is_empty() {
                    return;
                }
            }
            Op::Labeled(label, body) => {
                skip_instead_of_breaking(body, *label);
                drop_final_breaks(body, *label);
                if !breaks_to(body, *label) {
                    // Removing a `break` may have emptied a branch.
                    self.block(body);
                    return block.append(body);
                }
            }
            Op::Match(it) => {
                // A guard has a value, which rustc would call unreachable.
                for arm in it.arms.iter_mut().filter(|arm| arm.runs == Runs::AsGuard) {
                    if arm.body.last().is_some_and(|last| self.never_ends(last)) {
                        arm.body = vec![unless_folded(take(&mut arm.body))];
                    }
                }
            }
            Op::Mention(names) if names.is_empty() => return,
            Op::Lend(fields, _) | Op::Name(fields) if fields.is_empty() => return,
            _ => {}
        }
        block.push(op);
    }

    /// Whether rustc would call the next statement unreachable.
    fn never_ends(&self, op: &Op<'_>) -> bool {
        let ends = |block: &Block<'_>| block.last().is_some_and(|last| self.never_ends(last));
        match op {
            Op::Return(_)
            | Op::Fail(_)
            | Op::Break(_)
            | Op::Continue
            | Op::Unreachable
            | Op::Loop(_)
            | Op::LookUp(_) => true,
            Op::If(_, then, otherwise) | Op::IfSome(_, _, then, otherwise) => {
                ends(then) && ends(otherwise)
            }
            Op::Switch(switch) => {
                switch.arms.iter().all(|arm| ends(&arm.body))
                    && (ends(&switch.otherwise) || switch.coverage(self.layout).1 == 0)
            }
            Op::Scope(body) => ends(body),
            Op::Pick(pick) => !pick.is_partial && pick.arms.iter().all(|arm| ends(&arm.body)),
            Op::Match(it) => {
                it.arms.iter().all(|arm| {
                    arm.runs == Runs::AsGuard || arm.runs == Runs::Afterwards && ends(&arm.body)
                }) && it.otherwise.as_ref().is_none_or(ends)
            }
            _ => false,
        }
    }
}

/// Statements that always run, though rustc's lints cannot tell.
fn unless_folded(block: Block<'_>) -> Op<'_> {
    Op::If(Runtime::Opaque.of(vec![Expr::Bool(true)]), block, Vec::new())
}

fn has_user_code(block: &mut [Op<'_>]) -> bool {
    let mut found = false;
    each_node(block, &mut |node| found |= matches!(node, Node::Site(site) if !site.is_constant));
    found
}

fn is_pure(value: &mut Expr<'_>) -> bool {
    let mut is_pure = true;
    value.each(&mut |node| match node {
        Node::Expr(Expr::Runtime(service, _)) => is_pure &= service.is_pure(),
        Node::Site(_) | Node::Expr(Expr::Call(..) | Expr::CallLending(_)) => is_pure = false,
        _ => {}
    });
    is_pure
}

fn breaks_to(block: &mut Block<'_>, label: Label) -> bool {
    let mut found = false;
    each_node(block, &mut |node| found |= matches!(node, Node::Op(Op::Break(to)) if *to == label));
    found
}

/// A `break` to the end of a block is idle where that is what comes next anyway.
fn drop_final_breaks(block: &mut Block<'_>, label: Label) {
    match block.last_mut() {
        Some(Op::Break(to)) if *to == label => _ = block.pop(),
        Some(Op::Loop(_)) | None => {}
        // What comes after a guard is the next arm.
        Some(Op::Match(it)) if it.arms.iter().any(|arm| arm.runs == Runs::AsGuard) => {}
        Some(last) => last.each_block(&mut |inner| drop_final_breaks(inner, label)),
    }
}

/// Puts the rest of the last branch of a block under an `if`, where a `break` would pass over it.
fn skip_instead_of_breaking(block: &mut Block<'_>, label: Label) {
    let Some(Op::If(_, then, _)) = block.last_mut() else { return };
    let is_break = |op: &Op<'_>| {
        matches!(op, Op::If(_, then, otherwise)
            if otherwise.is_empty() && matches!(then[..], [Op::Break(to)] if to == label))
    };
    let Some(at) = then.iter().position(is_break).filter(|_| matches!(label, Label::Past(_)))
    else {
        return;
    };
    let rest = then.split_off(at + 1);
    if let Some(Op::If(condition, ..)) = then.pop() {
        then.push(Op::If(condition.not(), rest, Vec::new()));
    }
}
