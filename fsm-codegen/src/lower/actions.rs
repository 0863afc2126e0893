//! A transition's block and arguments, and the fields that they own.

use super::builder::{Builder, set};
use super::keep;
use super::reset::Occasion;
use super::sequel::Pending;
use super::site::{self, Scope};
use crate::layout::keep::{filled_by, is_put_aside_by};
use crate::layout::{FieldId, Layout, is_plain_copy};
use crate::program::{Block, Expr, FieldUse, Holding, Local, Op, Role, Take};
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::Code;

/// How long the fields that a transition owns, and does not move, are kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeping {
    /// It is the step's only transition. They last until its arguments are evaluated.
    Alone,
    /// The same, though others act in the same step.
    AmongOthers,
    /// Their variables are declared around the blocks of the whole step.
    Declared,
}

/// Each argument, and the field that it fills.
pub fn arguments(chart: &Chart, id: TransitionId) -> Vec<(&Code, FieldId)> {
    let mut arguments = Vec::new();
    for target in &chart[id].targets {
        let mut given = target.arguments.iter();
        for field in FieldId::all_of(chart, chart.anchor(target.node)) {
            if field.get(chart).default.is_none() {
                arguments.extend(given.next().map(|code| (code, field)));
            }
        }
    }
    arguments
}

fn scope<'c>(chart: &Chart, id: TransitionId) -> Scope<'c> {
    Scope { is_mut: true, is_mid_step: true, ..Scope::past_bindings(chart, id) }
}

/// The fields that a transition's actions name and are given by value, outermost first. With regions
/// inside a state, others may need its fields too, so those are only lent, as are any that a history
/// keeps. Those divide the rest into several takes.
pub fn takes<'c>(layout: &Layout<'_>, id: TransitionId) -> Vec<Take<'c>> {
    let (chart, source) = (layout.chart, layout.chart[id].source);
    if !layout.cells[layout.cells.root(layout.regions.of(source))].has_data() {
        return Vec::new();
    }
    let is_given_up = |&state: &StateId| {
        layout.plan[id].exits(chart, state)
            && layout.regions.inside(chart, state).is_empty()
            && !is_put_aside_by(layout, state, id)
    };
    let mut holders: Vec<_> =
        chart.lineage(source).filter(|&it| !chart[it].fields.is_empty()).collect();
    holders.reverse();
    let mut takes: Vec<Take<'c>> = Vec::new();
    for states in holders.split(|state| !is_given_up(state)) {
        let lies_in_moved = takes.last().is_some_and(|outer| outer.leaves.is_some());
        takes.extend(take(layout, id, states, lies_in_moved));
    }
    takes
}

/// What the actions name of some states' fields.
fn take<'c>(
    layout: &Layout<'_>,
    id: TransitionId,
    states: &[StateId],
    lies_in_moved: bool,
) -> Option<Take<'c>> {
    let (chart, source) = (layout.chart, layout.chart[id].source);
    let (mut named, mut changed, mut span) = (Vec::new(), Vec::new(), None);
    for code in chart[id].actions() {
        for FieldUse { field, .. } in scope(chart, id).fields_named_by(chart, code) {
            if states.contains(&field.0) && !field.get(chart).is_child {
                span.get_or_insert(code.span);
                named.extend((!named.contains(&field)).then_some(field));
                changed.extend(code.lone_name().is_none().then_some(field));
            }
        }
    }
    let outermost = named.iter().map(|field| field.0).min()?;
    let innermost = named.iter().map(|field| field.0).max()?;
    let states = states.iter().copied().filter(|it| (outermost..=innermost).contains(it)).collect();
    let is_moved = lies_in_moved || named.iter().any(|field| !is_plain_copy(field.get(chart)));
    let leaves = is_moved.then(|| {
        let tip = match layout.regions.tips_under(chart, source) {
            [only] => Expr::TipValue(*only, None),
            _ => Local::Tip(layout.regions.of(source)).into(),
        };
        Expr::Poisoned(layout.cells.of(outermost), Box::new(tip))
    });
    let (is_harmless, is_declared, is_borrowed) = (false, false, false);
    let mut idle = named.clone();
    idle.retain(|it| {
        !chart[id].actions().any(|code| code.surely_uses(&unraw(&it.get(chart).name)))
    });
    Some(Take {
        span: span?,
        named,
        changed,
        idle,
        states,
        leaves,
        is_harmless,
        is_declared,
        is_borrowed,
    })
}

/// The outermost state whose fields a transition's actions move, along with all that is inside it.
pub fn outermost_moved(layout: &Layout<'_>, id: TransitionId) -> Option<StateId> {
    takes(layout, id).iter().find(|take| take.leaves.is_some()).map(|take| take.states[0])
}

/// Whether a state goes with those. What its history keeps must then be put aside beforehand.
pub fn moves_out(layout: &Layout<'_>, id: TransitionId, state: StateId) -> bool {
    outermost_moved(layout, id).is_some_and(|moved| layout.chart.holds(moved, state))
}

/// Whether the actions only hand fields on, and leave none to be dropped.
fn only_hands_on(layout: &Layout<'_>, id: TransitionId, take: &Take<'_>) -> bool {
    let chart = layout.chart;
    let is_handed_on =
        |field: &FieldId| is_plain_copy(field.get(chart)) || take.named.contains(field);
    chart[id].actions().all(|code| code.lone_name().is_some() || code.is_constant())
        && chart[id].block.is_none()
        && take.states.iter().all(|&state| FieldId::all_of(chart, state).iter().all(is_handed_on))
        && take.states.last().is_some_and(|&last| !layout.droppers.has_any_inside(last))
}

/// Runs the block, and then puts each argument in the local of its field.
pub fn actions<'c>(
    b: &mut Builder<'c>,
    id: TransitionId,
    keeping: Keeping,
    pending: &mut Pending,
) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let (mut scope, mut before, mut body) = (scope(chart, id), Vec::new(), Vec::new());
    let (mut leaves_some, mut outlives_bindings) = (false, false);
    let (takes, mut keepers) = (takes(layout, id), filled_by(layout, id));
    keepers.retain(|&history| moves_out(layout, id, chart[history].parent));
    for field in chart.lineage(chart[id].source).flat_map(|state| FieldId::all_of(chart, state)) {
        if chart.keeper(field.0).is_some_and(|it| keepers.contains(&it))
            && !field.get(chart).is_child
        {
            scope.at_hand.push(FieldUse { field, holding: Holding::Aside });
        }
    }
    // The inner ones are taken first, yet must be dropped first too.
    let declares = takes.len() > 1 && keeping != Keeping::Declared;
    let moves = takes.iter().filter(|take| declares && take.leaves.is_some());
    body.extend(moves.cloned().map(Op::DeclareTaken));
    for mut take in takes.into_iter().rev() {
        scope
            .at_hand
            .extend(take.named.iter().map(|&field| FieldUse { field, holding: Holding::Owned }));
        if let Some(Expr::Poisoned(cell, tip)) = &take.leaves {
            take.is_harmless = keeping == Keeping::Alone
                && !declares
                && keepers.is_empty()
                && only_hands_on(layout, id, &take);
            take.is_declared = keeping == Keeping::Declared || declares;
            // A binding's `Drop` may panic, so fields that are only handed on wait until that is over.
            outlives_bindings = take.is_harmless && !chart.work(id).is_empty();
            leaves_some = !take.is_harmless && keeping != Keeping::Declared;
            let inside = keepers.partition_point(|&it| chart[it].parent >= take.states[0]);
            body.extend(keepers.drain(..inside).map(|it| keep::call_put_aside(b, id, it)));
            if let Expr::Local(tip) = **tip {
                body.push(Op::Let(tip, Expr::Tip(layout.cells[*cell].region)));
            }
        }
        body.push(Op::Take(take));
    }
    if let Some(block) = &chart[id].block {
        let site = scope.site(chart, block, Role::Block);
        body.append(&mut site::run(b, site, (Occasion::Block(id), true), &mut before, pending));
    }
    for (code, field) in arguments(chart, id) {
        let (local, value) = (Local::Field(field), scope.value(chart, code, Role::Value(field)));
        if leaves_some {
            before.push(Op::Declare(local));
            body.push(set(local, value));
        } else if outlives_bindings
            && scope.fields_named_by(chart, code).iter().all(|it| it.holding != Holding::Owned)
        {
            before.push(Op::Let(local, value));
        } else {
            body.push(Op::Let(local, value));
        }
    }
    before.extend(outlives_bindings.then_some(Op::EndOfBindings));
    before.append(&mut if leaves_some { vec![Op::Scope(body)] } else { body });
    before
}

/// Whether another transition's actions would see one of these variables where they mean something else.
pub fn would_capture(chart: &Chart, take: &Take<'_>, other: TransitionId) -> bool {
    take.named.iter().any(|field| {
        let name = unraw(&field.get(chart).name);
        chart[other].actions().any(|code| {
            let scope = scope(chart, other);
            let is_own = |it: &FieldUse| unraw(&it.field.get(chart).name) == name;
            code.mentions(&name)
                && !scope.hidden.contains(&name)
                && !scope.fields_named_by(chart, code).iter().any(is_own)
        })
    })
}
