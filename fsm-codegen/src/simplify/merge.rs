//! Makes one branch of several: neighbours that test the same choice, and arms that do the same.

use crate::layout::{Layout, Owner, Slots};
use crate::program::{Arm, Block, Expr, Local, Node, Op, Program, Subject, each_block, each_node};
use fsm_chart::chart::TransitionId;
use std::mem::take;

type Arms<'c> = Vec<(Vec<TransitionId>, Block<'c>)>;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let has_one_timer = layout.timers.width == 1;
    for function in program.functions.iter_mut().filter(|it| it.is_live) {
        if layout.regions.are_several() {
            each_block(&mut function.body, &mut join_choices);
        }
        if has_one_timer {
            each_block(&mut function.body, &mut |block| join_arms(layout, block));
        }
    }
}

fn join_choices(block: &mut Block<'_>) {
    for mut op in take(block) {
        if let (
            Some(Op::Choice(Expr::Local(earlier), first)),
            Op::Choice(Expr::Local(later), second),
        ) = (block.last_mut(), &mut op)
        {
            if earlier == later && can_join(*later, first, second) {
                for (transitions, mut body) in take(second) {
                    match first.iter_mut().find(|arm| arm.0 == transitions) {
                        Some(arm) => arm.1.append(&mut body),
                        None => first.push((transitions, body)),
                    }
                }
                continue;
            }
        }
        block.push(op);
    }
}

fn can_join(subject: Local, first: &mut Arms<'_>, second: &Arms<'_>) -> bool {
    first.iter_mut().all(|(transitions, body)| {
        let overlaps = |arm: &&(Vec<_>, _)| arm.0.iter().any(|id| transitions.contains(id));
        second
            .iter()
            .find(overlaps)
            .is_none_or(|arm| arm.0 == *transitions && leaves_alone(body, subject))
    })
}

/// Whether statements run on to their end, and keep a local as it is.
fn leaves_alone(body: &mut Block<'_>, subject: Local) -> bool {
    let mut is_alone = true;
    each_node(body, &mut |node| match node {
        Node::Op(Op::Set(Expr::Local(local), _)) => is_alone &= *local != subject,
        Node::Op(Op::Return(_)) => is_alone = false,
        _ => {}
    });
    is_alone
}

/// States that share the machine's only timer mostly do the same with it.
fn join_arms<'c>(layout: &Layout<'c>, block: &mut Block<'c>) {
    for mut op in take(block) {
        if let Op::Switch(switch) = &mut op {
            let mut arms: Vec<Arm<'c>> = Vec::new();
            for mut arm in take(&mut switch.arms) {
                let can_be_shared = are_alike(&arm.body, &arm.body);
                match arms.iter_mut().find(|it| can_be_shared && are_alike(&it.body, &arm.body)) {
                    Some(twin) => twin.states.append(&mut arm.states),
                    None => arms.push(arm),
                }
            }
            switch.arms = arms;
            // A machine that lacks its fields never gets as far as its timers.
            let spare = usize::from(
                matches!(switch.subject, Subject::Cell(cell) if layout.cells[cell].has_data()),
            );
            if switch.arms.len() == 1
                && switch.coverage(layout).1 == spare
                && are_alike(&switch.arms[0].body, &switch.arms[0].body)
            {
                block.append(&mut switch.arms[0].body);
                continue;
            }
        }
        block.push(op);
    }
}

/// Whether two blocks do the same to the timer, and nothing else.
fn are_alike(a: &Block<'_>, b: &Block<'_>) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|pair| match pair {
            (Op::Do(a), Op::Do(b)) | (Op::Return(a), Op::Return(b)) => is_same(a, b),
            (Op::If(a, a_then, a_else), Op::If(b, b_then, b_else)) => {
                is_same(a, b) && are_alike(a_then, b_then) && are_alike(a_else, b_else)
            }
            _ => false,
        })
}

fn is_same(a: &Expr<'_>, b: &Expr<'_>) -> bool {
    let is_timer =
        |slots: &Slots| matches!(slots.first.owner, Owner::Timer(_)) && !slots.first.is_aside;
    match (a, b) {
        (Expr::Bool(a), Expr::Bool(b)) => a == b,
        (Expr::Local(a), Expr::Local(b)) => a == b,
        (Expr::Not(a), Expr::Not(b)) => is_same(a, b),
        (Expr::Clock(a, a_slots, a_with), Expr::Clock(b, b_slots, b_with)) => {
            a == b
                && is_timer(a_slots)
                && is_timer(b_slots)
                && a_with.iter().zip(b_with).all(|(a, b)| is_same(a, b))
        }
        _ => false,
    }
}
