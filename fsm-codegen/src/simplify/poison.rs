//! Removes the tests for poison, unless user code can run while an active state lacks its fields.

use crate::layout::Layout;
use crate::program::{Call, Expr, Job, Node, Op, Program, each_node};

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let mut is_exposed = false;
    if !layout.cells.with_data().is_empty() {
        // If `start_in` or `place_in` breaks off, there is no machine.
        let leaves_machine = |job: Job| match job {
            Job::Entry(call) => {
                !matches!(call, Call::LaunchIn | Call::Gain(_)) && !call.is_placing()
            }
            _ => job.is_root(),
        };
        for id in program.reached_from(leaves_machine) {
            let function = &mut program.functions[id.0];
            is_exposed |= matches!(function.job, Job::Fill(..) | Job::Resume(_));
            each_node(&mut function.body, &mut |node| match node {
                Node::Op(Op::Vacate(_) | Op::PutAside(_)) => is_exposed = true,
                Node::Op(Op::Take(take)) => {
                    is_exposed |= take.leaves.is_some() && !take.is_harmless
                }
                _ => {}
            });
        }
    }
    program.can_be_poisoned = is_exposed;
    program.empties_cells =
        is_exposed || !layout.cells.with_data().is_empty() && empties_cells(program);
    // A poisoned child poisons its parent.
    for function in program.functions.iter_mut().filter(|_| !is_exposed && !layout.needs.children())
    {
        function.body.retain(|op| !matches!(op, Op::If(Expr::IsPoisoned, ..)));
    }
}

fn empties_cells(program: &mut Program<'_>) -> bool {
    let mut is_found = false;
    let mut visit = |node: Node<'_, '_>| {
        is_found |= matches!(node, Node::Expr(Expr::Poisoned(..) | Expr::At(..)));
    };
    program.functions.iter_mut().for_each(|it| each_node(&mut it.body, &mut visit));
    program.first_values.iter_mut().for_each(|it| it.value.each(&mut visit));
    is_found
}
