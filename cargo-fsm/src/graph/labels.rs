//! The words in a diagram, before any format's escapes.

use crate::wording::{self, printable};
use fsm_chart::Chart;
use fsm_chart::chart::{
    Case, Field, History, State, StateId, Transition, TransitionId, Trigger, unraw,
};
use fsm_chart::code::{Code, text};
use std::collections::BTreeSet;
use syn::{Attribute, Expr, ExprLit, Lit};

/// Such as `Hit(damage) if damage > 3`, or `after 5s / raise Bored`.
pub fn transition(chart: &Chart, id: TransitionId, with_docs: bool) -> String {
    let transition = &chart[id];
    let code = transition.work.statements.iter().chain(&transition.block);
    let label = trigger(chart, id, !transition.targets.is_empty())
        + external(transition)
        + &effects(chart, transition.source, code)
        + &remark(transition, with_docs);
    printable(&label)
}

/// What leads to a choice point, such as `every 400ms => match brain.pick()`.
pub fn question(chart: &Chart, head: TransitionId, case: &Case, with_docs: bool) -> String {
    let transition = &chart[head];
    let effects = effects(chart, transition.source, transition.work.statements.iter());
    let (trigger, remark) = (trigger(chart, head, true), remark(transition, with_docs));
    printable(&format!("{trigger}{effects} => {}{remark}", case.question))
}

/// What leads on from a choice point, such as `Move::Beam if *charged / raise Hum`.
pub fn answer(chart: &Chart, outcome: &Transition, case: &Case) -> String {
    let effects = effects(chart, outcome.source, outcome.block.iter());
    printable(&format!("{}{}{effects}", case.answer, external(outcome)))
}

fn trigger(chart: &Chart, id: TransitionId, is_on_arrow: bool) -> String {
    let mut text = wording::trigger(chart, id);
    // On an arrow, an event's name needs no introduction.
    if is_on_arrow && matches!(chart[id].trigger, Trigger::On(_)) {
        text.drain(.."on ".len());
    }
    text
}

fn external(transition: &Transition) -> &'static str {
    if transition.external { " (external)" } else { "" }
}

/// Such as ` / raise Empty / reset 'idle`.
fn effects<'a>(
    chart: &Chart,
    state: StateId,
    code: impl Iterator<Item = &'a Code> + Clone,
) -> String {
    let timers: BTreeSet<_> = code.clone().flat_map(|it| chart.resets(state, it)).collect();
    let labels = timers.iter().flat_map(|&timer| &chart[timer].label);
    let reset = labels.map(|label| format!("'{}", unraw(label))).collect();
    let lists = [("raise", wording::raised(code)), ("reset", reset)].into_iter();
    let lists = lists.filter(|(_, names)| !names.is_empty());
    lists.map(|(verb, names)| format!(" / {verb} {}", names.join(", "))).collect()
}

fn remark(transition: &Transition, with_docs: bool) -> String {
    doc(&transition.attrs).filter(|_| with_docs).map(|doc| format!(" — {doc}")).unwrap_or_default()
}

/// Such as `H* Before (keep)`.
pub fn history(history: &History) -> String {
    let sign = if history.deep { "H*" } else { "H" };
    format!("{sign} {}{}", unraw(&history.name), if history.keeps { " (keep)" } else { "" })
}

/// The title of a child, which tells it from a state.
pub fn machine(name: &str) -> String {
    printable(&format!("machine {name}"))
}

/// A state's fields, then its `run`.
pub fn contents(state: &State) -> Vec<String> {
    let fields = state.fields.iter().filter(|it| !it.is_child).map(field);
    fields.chain(state.run_text().as_deref().map(printable)).collect()
}

/// Such as `spot: Point`.
fn field(field: &Field) -> String {
    // In a type, angle brackets are not the comparisons that `text` spaces them as.
    let ty = text(&field.ty).replace(" < ", "<").replace(" >", ">");
    printable(&format!("{}: {ty}", unraw(&field.name)))
}

/// The first paragraph of a doc comment, on one line.
pub fn doc(attrs: &[Attribute]) -> Option<String> {
    let docs = attrs.iter().filter(|attr| attr.path().is_ident("doc"));
    let pieces = docs.filter_map(|attr| match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    });
    let all = pieces.collect::<Vec<_>>().join("\n");
    let lines = all.lines().map(str::trim).skip_while(|line| line.is_empty());
    let words: Vec<_> =
        lines.take_while(|line| !line.is_empty()).flat_map(str::split_whitespace).collect();
    (!words.is_empty()).then(|| printable(&words.join(" ")))
}
