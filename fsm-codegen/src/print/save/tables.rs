//! The tables of a machine's parts, from which `fsm-core` saves and loads them.

use super::keys;
use crate::layout::{FieldId, Owner, gains, is_done, is_hold, is_timer};
use crate::print::names;
use crate::print::printer::Printer;
use crate::print::tokens::{commas, concat, ident, nanoseconds, number, option, primitive};
use fsm_chart::chart::{Delay, StateId, TransitionId, Trigger, unraw};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashMap;

/// The slots that `TIMERS` lists. A period comes just after its `every`.
pub fn timers(p: &Printer<'_>) -> Vec<Owner> {
    let mut owners = Vec::new();
    for state in p.chart.state_ids() {
        for id in p.layout.own(state, |it| is_timer(it) || is_hold(it)) {
            let has_period = matches!(p.chart[id].trigger, Trigger::Every(Delay::Computed(_)));
            owners.extend(
                [Owner::Timer(id)].into_iter().chain(has_period.then_some(Owner::Period(id))),
            );
        }
    }
    owners
}

fn owner(p: &Printer<'_>, state: StateId) -> TokenStream {
    option((state != StateId::ROOT).then(|| p.state(state)))
}

fn timing(p: &Printer<'_>, id: TransitionId) -> TokenStream {
    let length = option(match p.chart[id].trigger.delay() {
        Some(&Delay::Literal { nanos, .. }) => Some(nanoseconds(nanos)),
        _ => None,
    });
    let can_be_spent = p.layout.can_be_spent(id);
    match p.chart[id].trigger {
        Trigger::After(_) => quote!(After { length: #length, can_be_spent: #can_be_spent }),
        Trigger::Every(_) => quote!(Every { length: #length }),
        _ => quote!(Hold),
    }
}

fn timer_rows(p: &Printer<'_>) -> Vec<TokenStream> {
    let (rt, mut counts, mut rows) = (&p.rt, HashMap::new(), Vec::new());
    for it in timers(p) {
        let (Owner::Timer(id) | Owner::Period(id)) = it else { continue };
        let (suffix, timing) =
            if it == Owner::Timer(id) { ("", timing(p, id)) } else { (" period", quote!(Period)) };
        let (mut key, shown) = (keys::of_timer(p.chart, id), keys::shown(p.chart, id) + suffix);
        let count = counts.entry((key.clone(), suffix)).and_modify(|it| *it += 1).or_insert(1);
        key.extend((*count > 1).then(|| format!(" #{count}")));
        key += suffix;
        let was = keys::old_keys(p.chart, id).into_iter().map(|key| key + suffix);
        let source = p.chart[id].source;
        let (state, slot) = (owner(p, source), names::slot(p, p.layout.timers.slot(source, it)));
        rows.push(quote!(#rt::save::Countdown {
            state: #state, key: #key, was: &[#(#was),*], shown: #shown, slot: #slot, timing: #rt::save::Timing::#timing
        }));
    }
    rows
}

fn field_row(p: &Printer<'_>, field: FieldId) -> TokenStream {
    let (chart, rt) = (p.chart, &p.rt);
    let supply = match gains::default_of(chart, field) {
        None if field.get(chart).is_child => quote!(Child),
        None => quote!(Argument),
        Some(code) => {
            let (context, states) =
                (gains::needs_context(chart, code), gains::needs_states(chart, field, code));
            quote!(Default { needs_context: #context, needs_states: #states })
        }
    };
    let (state, key, was) = (p.state(field.0), keys::of_field(chart, field), &field.get(chart).was);
    quote!(#rt::save::Field { state: #state, key: #key, was: &[#(#was),*], supply: #rt::save::Supply::#supply })
}

fn listener_row(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (chart, layout, rt) = (p.chart, p.layout, &p.rt);
    let leaves = |id: TransitionId| !layout.plan[id].cuts.is_empty();
    let is_sure = layout.own(state, is_done).into_iter().try_fold((), |(), id| {
        let is_refusable = chart[id].guard.is_some();
        match chart.outcomes(id).all(leaves) && !chart[id].may_fail_early() {
            true if is_refusable => Ok(()),
            always_leaves => Err(always_leaves),
        }
    });
    let is_sure = is_sure == Err(true);
    let key = format!(
        "{}.done {}",
        keys::of_state(chart, state),
        if is_sure { "always" } else { "if able" }
    );
    let mark = layout
        .needs
        .marks_done
        .then(|| names::slot(p, layout.timers.slot(state, Owner::Done(state))));
    let (state, mark) = (p.state(state), option(mark));
    quote!(#rt::save::Listener { state: #state, key: #key, is_sure: #is_sure, mark: #mark })
}

fn debtor_rows(p: &Printer<'_>) -> Vec<TokenStream> {
    let row = |id: StateId| {
        let (rt, state, slot) =
            (&p.rt, owner(p, id), names::slot(p, *p.layout.debts.own(id).first()?));
        let key = format!("{}.cancelled step", keys::of_state(p.chart, id));
        Some(quote!(#rt::save::Debtor { state: #state, key: #key, slot: #slot }))
    };
    p.chart.state_ids().filter_map(row).collect()
}

fn keeper_rows(p: &Printer<'_>) -> Vec<TokenStream> {
    let (layout, chart, rt) = (p.layout, p.chart, &p.rt);
    let row = |id| {
        let history: &fsm_chart::chart::History = &chart[id];
        let (name, parent, deep) = (unraw(&history.name), p.state(history.parent), history.deep);
        let [timers, stopwatches] =
            [&layout.timers, &layout.stopwatches].map(|it| number(it.offset(id)));
        quote!(#rt::save::Keeper { history: #name, parent: #parent, deep: #deep, timers: #timers, stopwatches: #stopwatches })
    };
    chart.history_ids().filter(|&id| chart[id].keeps).map(row).collect()
}

/// The constants of `Parts`. Those that are empty are left out.
pub fn all(p: &Printer<'_>) -> TokenStream {
    let (chart, rt, state_enum, str) = (p.chart, &p.rt, &p.state_enum, primitive("str"));
    let (mut ages, mut old_states, mut old_histories) = (Vec::new(), Vec::new(), Vec::new());
    for id in chart.state_ids() {
        for &slot in p.layout.stopwatches.own(id) {
            let (state, slot) = (owner(p, id), names::slot(p, slot));
            ages.push(quote!(#rt::save::Age { state: #state, slot: #slot }));
        }
        old_states.extend(
            chart[id]
                .was
                .iter()
                .map(|old| (old, p.state(id)))
                .map(|(old, now)| quote!((#old, #now))),
        );
    }
    for history in &chart.histories {
        let now = unraw(&history.name);
        old_histories.extend(history.was.iter().map(|old| quote!((#old, #now))));
    }
    let row = |ty| {
        let ty = ident(ty);
        quote!(#rt::save::#ty<#state_enum>)
    };
    let tables = [
        ("FIELDS", row("Field"), p.all_fields().into_iter().map(|it| field_row(p, it)).collect()),
        ("TIMERS", row("Countdown"), timer_rows(p)),
        ("STOPWATCHES", row("Age"), ages),
        (
            "DONES",
            row("Listener"),
            p.layout.needs.listeners.iter().map(|&it| listener_row(p, it)).collect(),
        ),
        ("DEBTORS", row("Debtor"), debtor_rows(p)),
        ("KEEPERS", row("Keeper"), keeper_rows(p)),
        ("OLD_STATES", quote!((&'static #str, #state_enum)), old_states),
        ("OLD_HISTORIES", quote!((&'static #str, &'static #str)), old_histories),
        (
            "FORGOTTEN",
            quote!(&'static #str),
            chart.options.forget.iter().map(|it| quote!(#it)).collect(),
        ),
    ];
    let table = |(name, ty, rows): (&str, TokenStream, Vec<TokenStream>)| {
        let (name, rows) = (ident(name), commas(rows));
        (!rows.is_empty()).then(|| quote!(const #name: &'static [#ty] = &[#rows];))
    };
    concat(tables.into_iter().filter_map(table).collect())
}
