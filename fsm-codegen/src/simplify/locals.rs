//! Removes the locals that lowering keeps in case they matter, where nothing reads them.

use crate::layout::Layout;
use crate::program::{Block, Expr, Job, Local, Node, Op, Program, each_block, each_node};

pub fn run<'c>(_: &Layout<'c>, program: &mut Program<'c>) {
    for function in &mut program.functions {
        // A race gets its time by claiming the baton, which it must do even if it has no clocks.
        if function.job != Job::Race && has_spare_local(&mut function.body) {
            remove_unread(&mut function.body);
        }
    }
}

/// Whether setting it has no other effect.
fn is_spare(local: Local) -> bool {
    use Local::*;
    matches!(local, Asked(_) | Turn(..) | Exited(_) | Touched(_) | Nanos | EventName)
}

/// They are all declared at the top of their functions.
fn has_spare_local(body: &mut Block<'_>) -> bool {
    body.iter().any(|op| matches!(op, Op::Let(local, _) | Op::Var(local, _) if is_spare(*local)))
}

fn remove_unread(body: &mut Block<'_>) {
    let mut read = std::collections::HashSet::new();
    each_node(body, &mut |node| match node {
        Node::Expr(Expr::Local(local)) if is_spare(*local) => _ = read.insert(*local),
        _ => {}
    });
    each_block(body, &mut |block| {
        block.retain(|op| match op {
            Op::Let(local, _) | Op::Var(local, _) | Op::Set(Expr::Local(local), _) => {
                !is_spare(*local) || read.contains(local)
            }
            _ => true,
        });
    });
}
