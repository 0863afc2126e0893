//! Tests for a state that runs a child before the `match` on the others.
//!
//! rustc may keep the tag of an enum in a spare value of the child's own state. Working the tag out
//! then takes five instructions, where asking for that one variant takes a single comparison. If the tag
//! has a place of its own, LLVM makes one `match` of the two again.

use crate::layout::{FieldId, Layout};
use crate::program::{Arm, Node, Op, Program, Subject, Switch, each_node};
use fsm_chart::chart::StateId;
use fsm_chart::code::type_text;
use std::mem::take;

/// A longer row of tests could be slower than the `match`.
const MOST_TESTS: usize = 4;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let hosts = hosts(layout);
    if hosts.is_empty() {
        return;
    }
    for function in program.functions.iter_mut().filter(|it| it.is_live) {
        each_node(&mut function.body, &mut |node| {
            if let Node::Op(Op::Switch(switch)) = node {
                test_first(switch, &hosts);
            }
        });
    }
}

/// The states whose child may hold the tag. Where two run the same machine, neither can.
fn hosts(layout: &Layout<'_>) -> Vec<StateId> {
    let (chart, runners) = (layout.chart, &layout.needs.runners);
    let kind = |&it| (layout.cells.of(it), type_text(&FieldId::of_child(chart, it).get(chart).ty));
    let kinds: Vec<_> = runners.iter().map(kind).collect();
    let is_alone = |kind| kinds.iter().filter(|&it| it == kind).count() == 1;
    runners.iter().zip(&kinds).filter(|it| is_alone(it.1)).map(|it| *it.0).collect()
}

fn test_first(switch: &mut Switch<'_>, hosts: &[StateId]) {
    let Subject::Cell(cell) = switch.subject else { return };
    let is_host = |arm: &Arm<'_>| matches!(arm.states[..], [only] if hosts.contains(&only));
    let tests = switch.arms.iter().filter(|arm| is_host(arm)).count();
    if switch.is_sparse || !(1..=MOST_TESTS).contains(&tests) {
        return;
    }
    let (first, others): (Vec<_>, Vec<_>) = take(&mut switch.arms).into_iter().partition(is_host);
    if !others.is_empty() {
        switch.otherwise =
            vec![Switch::op(Subject::Cell(cell), others, take(&mut switch.otherwise))];
    }
    (switch.arms, switch.is_sparse) = (first, true);
}
