//! `if` and `match`.

use super::expr::{expr, operand};
use super::op::{Frame, block};
use super::tokens::{concat, joined, some};
use super::{bindings, cells, events, names, place};
use crate::program::{Arm, Block, EventPlace, Expr, Match, Op, Runs, Subject, Switch};
use fsm_chart::chart::{StateId, TransitionId};
use proc_macro2::TokenStream;
use quote::quote;

pub fn if_else(
    f: &Frame<'_>,
    test: TokenStream,
    then: &[Op<'_>],
    otherwise: &[Op<'_>],
    is_tail: bool,
) -> TokenStream {
    let (then, otherwise) = (block(f, then, is_tail), else_branch(f, otherwise, is_tail));
    quote!(if #test { #then } #otherwise)
}

fn else_branch(f: &Frame<'_>, otherwise: &[Op<'_>], is_tail: bool) -> TokenStream {
    let body = block(f, otherwise, is_tail);
    match otherwise {
        [] => body,
        [Op::If(..) | Op::IfSome(..)] => quote!(else #body),
        _ => quote!(else { #body }),
    }
}

pub fn switch(f: &Frame<'_>, switch: &Switch<'_>, is_tail: bool) -> TokenStream {
    let p = f.p;
    let borrows = switch.arms.iter().any(|arm| arm.borrows_inner || !arm.fields.is_empty());
    let subject = match &switch.subject {
        Subject::Tip(_, value) | Subject::State(value) => expr(f, value),
        Subject::Cell(cell) => match p.layout.cells[*cell].owner {
            Some(owner) if switch.is_borrowed => place::lent_cell(p, owner),
            // A machine that lacks its fields may still be looked at.
            Some(_) if f.is_shared() => {
                let (inner, found) =
                    (some(&quote!(__inner)), place::find_cell(p, &quote!(self), *cell));
                let branches = branches(f, switch, &quote!(__inner), false);
                return quote!(if let #inner = #found { #branches });
            }
            None if !borrows => place::of_cell(p, *cell, false),
            None if f.is_shared() => place::find_cell(p, &quote!(self), *cell),
            _ => place::borrow_of_cell(p, *cell, false),
        },
    };
    branches(f, switch, &subject, is_tail)
}

fn branches(
    f: &Frame<'_>,
    switch: &Switch<'_>,
    subject: &TokenStream,
    is_tail: bool,
) -> TokenStream {
    let (p, mut arms) = (f.p, Vec::new());
    if switch.is_sparse {
        for arm in &switch.arms {
            let (test, body) = (test_for(f, switch, arm, subject), block(f, &arm.body, is_tail));
            let joint = (!arms.is_empty()).then(|| quote!(else));
            arms.push(quote!(#joint if #test { #body }));
        }
        arms.push(else_branch(f, &switch.otherwise, is_tail));
        return concat(arms);
    }
    let mut is_covered = vec![false; p.chart.states.len()];
    for arm in &switch.arms {
        for state in &arm.states {
            switch.variants_under(p.layout, state).iter().for_each(|it| is_covered[it.0] = true);
        }
        let (pattern, body) = (pattern_for(f, switch, arm), block(f, &arm.body, is_tail));
        arms.push(quote!(#pattern => { #body }));
    }
    let (all, mut rest): (Vec<StateId>, _) = match switch.subject {
        Subject::Cell(cell) => {
            (p.layout.cells[cell].variants.clone(), cells::spare_patterns(p, cell))
        }
        Subject::Tip(region, _) => {
            (p.layout.regions[region].tips.clone(), Vec::from_iter(cells::inactive_tip(p, region)))
        }
        Subject::State(_) => (p.chart.state_ids().skip(1).collect(), Vec::new()),
    };
    let uncovered = all.into_iter().filter(|state| !is_covered[state.0]);
    rest.splice(..0, uncovered.map(|state| variant_pattern(f, switch, state)));
    if !rest.is_empty() {
        let (rest, body) = (joined(rest, "|"), block(f, &switch.otherwise, is_tail));
        arms.push(quote!(#rest => { #body }));
    }
    let arms = concat(arms);
    quote!(match #subject { #arms })
}

fn variant_pattern(f: &Frame<'_>, switch: &Switch<'_>, state: StateId) -> TokenStream {
    match switch.subject {
        Subject::Cell(_) => place::pattern(f.p, state, Vec::new(), None),
        Subject::Tip(..) => cells::tip_value(f.p, state, None),
        Subject::State(_) => f.p.state(state),
    }
}

fn pattern_for(f: &Frame<'_>, switch: &Switch<'_>, arm: &Arm<'_>) -> TokenStream {
    let (p, mut patterns) = (f.p, Vec::new());
    if arm.borrows_inner || !arm.fields.is_empty() {
        let names = arm.fields.iter().map(|it| &it.get(p.chart).name).map(|name| quote!(#name));
        let inner = arm.borrows_inner.then(|| place::lent_cell(p, arm.states[0]));
        return place::pattern(p, arm.states[0], names.collect(), inner);
    }
    for state in &arm.states {
        let variants = switch.variants_under(p.layout, state);
        patterns.extend(variants.iter().map(|&it| variant_pattern(f, switch, it)));
    }
    joined(patterns, "|")
}

fn test_for(
    f: &Frame<'_>,
    switch: &Switch<'_>,
    arm: &Arm<'_>,
    subject: &TokenStream,
) -> TokenStream {
    let is_of_tips = match switch.subject {
        Subject::Cell(cell) => cells::is_of_tips(f.p, cell),
        Subject::Tip(..) => true,
        Subject::State(_) => false,
    };
    if is_of_tips {
        return joined(
            arm.states.iter().map(|&it| place::lies_under(f.p, subject, it)).collect(),
            "||",
        );
    }
    let pattern = pattern_for(f, switch, arm);
    quote!(let #pattern = #subject)
}

pub fn on_event(f: &Frame<'_>, it: &Match<'_>, is_tail: bool) -> TokenStream {
    let (p, mut arms) = (f.p, Vec::new());
    let is_optional = matches!(it.place, EventPlace::Shared { .. });
    for arm in &it.arms {
        let mut patterns = events::patterns(p, &arm.patterns);
        if is_optional {
            patterns = some(&patterns);
        }
        let body = block(f, &arm.body, is_tail && arm.runs == Runs::Afterwards);
        arms.push(match &arm.guard {
            None if arm.runs == Runs::AsGuard => {
                let (rt, changes) = (&p.rt, bindings::changes(arm.patterns.bindings()));
                quote!(#patterns if { #body false } => { #changes #rt::inactive() })
            }
            Some(guard) if arm.runs == Runs::EndingGuard => {
                let guard = operand(f, guard);
                quote!(#patterns if #guard && { #body } => {})
            }
            Some(guard) => {
                let guard = expr(f, guard);
                quote!(#patterns if #guard => { #body })
            }
            None => quote!(#patterns => { #body }),
        });
    }
    if let Some(otherwise) = &it.otherwise {
        let body = block(f, otherwise, is_tail);
        arms.push(quote!(_ => { #body }));
    }
    let event = events::subject(it);
    let subject = match it.place {
        EventPlace::Shared { is_taken: true, .. } => quote!(#event.take()),
        EventPlace::Lent | EventPlace::Shared { is_lent: true, .. } => quote!(*#event),
        _ => quote!(#event),
    };
    let arms = concat(arms);
    quote!(match #subject { #arms })
}

pub fn choice(
    f: &Frame<'_>,
    subject: &Expr<'_>,
    arms: &[(Vec<TransitionId>, Block<'_>)],
) -> TokenStream {
    let (subject, mut branches) = (expr(f, subject), Vec::new());
    for (transitions, body) in arms {
        let pattern =
            joined(transitions.iter().map(|&id| names::transition(f.p, Some(id))).collect(), "|");
        let body = block(f, body, false);
        if arms.len() == 1 {
            return quote!(if let #pattern = #subject { #body });
        }
        branches.push(quote!(#pattern => { #body }));
    }
    let branches = concat(branches);
    quote!(match #subject { #branches _ => {} })
}
