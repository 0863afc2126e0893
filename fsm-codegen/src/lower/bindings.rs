//! How long a transition's bindings live, and what they may borrow meanwhile.
//!
//! They share one scope with the exits, the block and the arguments. That scope ends before anything
//! is stored, so a lock that a guard has taken is free again for the `enter` hooks.

use super::builder::{Builder, set};
use super::site;
use crate::layout::FieldId;
use crate::program::{
    Block, EventPlace, Expr, Holding, Local, Node, Op, Patterns, Rebind, Runtime, each_block,
    each_node,
};
use fsm_chart::chart::{Binding, TransitionId, unraw};
use fsm_chart::code::Code;
use fsm_chart::{Chart, sorted};
use proc_macro2::Ident;

/// A step, on either side of the end of its bindings.
pub struct Parts<'c> {
    pub among: Block<'c>,
    /// It is empty if the bindings can do no harm by living on.
    pub after: Block<'c>,
}

impl<'c> Parts<'c> {
    /// The locals that both parts need are added to `declared`.
    pub fn of(mut step: Block<'c>, declared: &mut Block<'c>) -> Self {
        let is_end = |op: &Op<'_>| matches!(op, Op::EndOfBindings);
        let mut after = step.split_off(step.iter().position(is_end).unwrap_or(step.len()));
        after.retain(|op| !is_end(op));
        if !touches_machine(&mut after) {
            step.append(&mut after);
            return Self { among: step, after };
        }
        let mut declare = |op: Op<'c>| {
            let is_known =
                |it: &Op<'_>| matches!((it, &op), (Op::Declare(a), Op::Declare(b)) if a == b);
            if !declared.iter().any(is_known) {
                declared.push(op);
            }
        };
        let mut among = Vec::new();
        for op in step {
            match op {
                Op::Declare(_) | Op::Var(Local::Raised { .. }, _) => declare(op),
                Op::Let(local @ Local::Field(_), value) => {
                    declare(Op::Declare(local));
                    among.push(set(local, value));
                }
                Op::Unpack(locals, call) => {
                    locals.iter().for_each(|&local| declare(Op::Declare(local)));
                    among.push(Op::Set(
                        Expr::Tuple(locals.into_iter().map(Expr::Local).collect()),
                        call,
                    ));
                }
                op => among.push(op),
            }
        }
        Self { among, after }
    }
}

fn touches_machine(block: &mut Block<'_>) -> bool {
    let mut touches = false;
    each_node(block, &mut |node| {
        touches |= matches!(
            node,
            Node::Expr(Expr::Call(..))
                | Node::Op(Op::Store(_) | Op::Vacate(_) | Op::Take(_) | Op::Remember(_))
        );
    });
    touches
}

/// Lets the block of an outcome that stays have the very fields that `try` and the choice have, so
/// that it can change one while a binding borrows another.
pub fn share_fields(block: &mut Block<'_>) {
    each_node(block, &mut |node| {
        let Node::Site(site) = node else { return };
        for it in site.fields.iter_mut().filter(|it| it.holding == Holding::Cell && site.is_mut) {
            it.holding = Holding::Named;
        }
    });
}

/// Borrows the fields once for all the code of the first stage, and fills in each `Lend` and `Name`.
pub fn share<'c>(
    chart: &Chart,
    head: TransitionId,
    ForExits { fields: mut lent, tips: mut before }: ForExits<'c>,
    mut block: Block<'c>,
) -> Block<'c> {
    let (exits_need_any, mut named) = (!lent.is_empty(), Vec::new());
    each_node(&mut block, &mut |node| {
        let Node::Site(site) = node else { return };
        site.among_bindings = Some(head);
        for it in &mut site.fields {
            if it.holding == Holding::Cell && !site.is_mid_step {
                it.holding = if site.is_mut { Holding::Named } else { Holding::Lent };
            }
            if matches!(it.holding, Holding::Named | Holding::Lent) && !lent.contains(&it.field) {
                lent.push(it.field);
            }
            if it.holding == Holding::Named && !named.contains(&it.field) {
                named.push(it.field);
            }
        }
    });
    before.insert(0, Op::Prepare(head));
    let is_mut = exits_need_any || !named.is_empty();
    let lent = sorted(lent, |field| field.0.0);
    let mut is_past_try = false;
    let declared = chart[head].work.statements.iter().flat_map(Code::variables).collect::<Vec<_>>();
    each_node(&mut block, &mut |node| match node {
        Node::Op(Op::Try(_)) => is_past_try = true,
        Node::Op(op @ Op::LendAgain) => *op = Op::Lend(lent.clone(), true),
        Node::Op(Op::Name(fields)) => {
            fields.clone_from(&named);
            let is_hidden =
                |field: &FieldId| declared.iter().any(|it| it.name == field.get(chart).name);
            fields.retain(|field| !(is_past_try && is_hidden(field)));
        }
        _ => {}
    });
    before.push(Op::Lend(lent, is_mut));
    block.splice(..0, before);
    block
}

/// What a transition gets hold of for its exits, before its bindings can borrow from the same.
#[derive(Default)]
pub struct ForExits<'c> {
    fields: Vec<FieldId>,
    tips: Block<'c>,
}

impl<'c> ForExits<'c> {
    /// Takes from a step the statements by which its exits would get those for themselves.
    pub fn take_from(&mut self, step: &mut Block<'c>) {
        each_block(step, &mut |block| {
            for op in std::mem::take(block) {
                match op {
                    Op::Let(tip @ Local::Tip(_), Expr::Tip(_)) => {
                        let is_known = |it: &Op<'_>| matches!(it, Op::Let(it, _) if *it == tip);
                        self.tips.extend((!self.tips.iter().any(is_known)).then_some(op));
                    }
                    Op::Lend(mut fields, _) => {
                        fields.retain(|field| !self.fields.contains(field));
                        self.fields.append(&mut fields);
                    }
                    op => block.push(op),
                }
            }
        });
    }
}

/// The variables of a transition's pattern that any of its code names. Where the pattern stands twice,
/// only the others should warn.
pub fn named_anywhere(chart: &Chart, id: TransitionId) -> Vec<Ident> {
    let (mut code, mut names) = (chart.later_code(chart[id].head), site::bound_by(chart, id));
    code.extend(chart[id].guard.iter().chain(chart[id].trigger.delay().and_then(|it| it.code())));
    names.retain(|name| code.iter().any(|code| code.mentions(&unraw(name))));
    names
}

/// Takes from the event what the code after a guard with `let` names.
pub fn rebind<'c>(
    b: &Builder<'c>,
    head: TransitionId,
    place: EventPlace,
    patterns: Patterns<'c>,
) -> Option<Op<'c>> {
    let (chart, code) = (b.chart, b.chart.later_code(head));
    let lets = chart[head].work.clauses.iter().filter_map(|clause| clause.pattern.as_ref());
    let is_hidden =
        |name: &Ident| lets.clone().any(|it| it.scan.bindings.iter().any(|it| it.name == *name));
    let (wanted, others): (Vec<_>, Vec<_>) =
        chart[head].trigger.facts()?.bindings.iter().cloned().partition(|it| {
            !is_hidden(&it.name) && code.iter().any(|code| code.mentions(&unraw(&it.name)))
        });
    let (guard, others) = (retry(b, head), others.into_iter().map(|it| it.name).collect());
    (!wanted.is_empty()).then_some(Op::Rebind(Rebind { place, patterns, guard, wanted, others }))
}

/// Moves the variables of a transition's pattern among its other bindings, so that they end with those.
/// One that should warn of being unused is left alone.
pub fn own_payload<'c>(chart: &Chart, head: TransitionId) -> Option<Op<'c>> {
    let (named, mut variables) =
        (named_anywhere(chart, head), chart[head].trigger.facts()?.bindings.clone());
    variables.retain(|it| named.contains(&it.name) || unraw(&it.name).starts_with('_'));
    (!variables.is_empty()).then(|| Op::Restore(variables.clone(), Expr::Variables(variables)))
}

/// For a pattern that is matched a second time: a guard that passes for the alternative that did.
pub fn retry<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Expr<'c>> {
    let head = b.chart[id].head;
    b.layout.counts_attempts(head).then(|| Runtime::Retry.of(vec![Expr::Attempts(head)]))
}

/// The variables that an outcome's block and arguments need from its first stage.
pub fn carried(chart: &Chart, id: TransitionId) -> Vec<Binding> {
    let mut carried: Vec<Binding> = Vec::new();
    for binding in &chart[id].bindings {
        carried.retain(|it| it.name != binding.name);
        carried.push(binding.clone());
    }
    carried.retain(|it| chart[id].actions().any(|code| code.use_of(&unraw(&it.name)).is_some()));
    carried
}

/// Moves them aside while the other regions select.
pub fn carry<'c>(chart: &Chart, id: TransitionId) -> Option<Op<'c>> {
    let variables = Some(carried(chart, id)).filter(|it| !it.is_empty())?;
    Some(set(Local::Carried(id), Expr::Variables(variables).some()))
}

/// Some stages of a step, with the variables that were moved aside.
pub fn with_carried<'c>(chart: &Chart, id: TransitionId, step: Block<'c>) -> Block<'c> {
    let (variables, mut block) = (carried(chart, id), Vec::new());
    if variables.is_empty() {
        return step.into_iter().filter(|op| !matches!(op, Op::EndOfBindings)).collect();
    }
    let Parts { mut among, mut after } = Parts::of(step, &mut block);
    among.insert(
        0,
        Op::Restore(variables, Runtime::Held.of(vec![Expr::Borrow(Local::Carried(id), true)])),
    );
    block.push(Op::Scope(among));
    block.append(&mut after);
    block
}
