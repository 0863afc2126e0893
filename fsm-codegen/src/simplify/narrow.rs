//! Takes from the functions that run among a transition's bindings what they do not use.
//!
//! Bindings live across the exit hooks. They can then borrow whatever those leave alone.

use crate::layout::Layout;
use crate::program::{Expr, Function, Holding, Node, Op, Program, Receiver, Subject, each_node};
use fsm_chart::chart::unraw;
use fsm_chart::code::Intrinsic;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    if !layout.needs.bindings {
        return;
    }
    let names: Vec<_> = layout.chart.context.iter().map(|it| unraw(&it.name)).collect();
    for id in program.callees_first() {
        let mut body = std::mem::take(&mut program.functions[id.0].body);
        let (mut unused, mut receiver) = (Vec::from_iter(0..names.len()), Receiver::None);
        let mut is_passed = vec![false; names.len()];
        each_node(&mut body, &mut |node| {
            match &node {
                Node::Site(site) => unused.retain(|&at| !site.code.mentions(&names[at])),
                Node::Expr(Expr::Call(callee, _) | Expr::CallLending(callee)) => {
                    let access = &program.functions[callee.0].access;
                    for (at, is_passed) in is_passed.iter_mut().enumerate() {
                        *is_passed |= access.context && !access.omitted_context.contains(&at);
                    }
                }
                _ => {}
            }
            receiver = receiver.max(need_of(&node, &program.functions));
        });
        unused.retain(|&at| !is_passed[at]);
        let function = &mut program.functions[id.0];
        function.body = body;
        // A parameter that only a narrowed function was given is idle now.
        function.access.idle_context = (0..names.len()).filter(|&at| !is_passed[at]).collect();
        if function.job.meets_bindings() {
            function.access.receiver = receiver;
            function.access.context &= unused.len() < names.len();
            function.access.omitted_context = unused;
        }
    }
}

/// What one part of an exit needs of the machine.
fn need_of(node: &Node<'_, '_>, functions: &[Function<'_>]) -> Receiver {
    match node {
        Node::Site(site) if site.fields.iter().any(|it| it.holding == Holding::Cell) => {
            Receiver::Exclusive
        }
        Node::Site(site) if site.code.uses(Intrinsic::Elapsed) => Receiver::Shared,
        Node::Op(Op::Remember(_) | Op::Lend(..)) | Node::Expr(Expr::Clock(..) | Expr::Slot(_)) => {
            Receiver::Exclusive
        }
        Node::Op(Op::Switch(switch)) if matches!(switch.subject, Subject::Cell(_)) => {
            Receiver::Shared
        }
        Node::Expr(Expr::Debt(account, ..)) if !account.is_lent => Receiver::Exclusive,
        Node::Expr(Expr::LendDebts) => Receiver::Exclusive,
        Node::Expr(Expr::Call(callee, _)) => functions[callee.0].access.receiver,
        Node::Expr(Expr::Runtime(service, _)) if service.reads_states() => Receiver::Shared,
        Node::Expr(Expr::IsActive(_) | Expr::Tip(_)) => Receiver::Shared,
        _ => Receiver::None,
    }
}
