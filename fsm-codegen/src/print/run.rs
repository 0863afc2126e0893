//! The struct of what lasts for one call of a public method.

use super::printer::Printer;
use super::storage::{Stored, age_type, declared, initialized};
use super::tokens::{commas, concat, ident, none, number, primitive};
use super::{names, parent, place};
use crate::layout::Settling;
use crate::program::Local;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn queues_events(p: &Printer<'_>) -> bool {
    p.layout.settling == Settling::Loop && p.layout.needs.raise()
}

fn queues_done(p: &Printer<'_>) -> bool {
    p.layout.queues_done() && !has_lone_done(p)
}

/// Whether a `done` is the only thing that can wait, with no other region or step to add a second.
fn has_lone_done(p: &Printer<'_>) -> bool {
    let (layout, needs) = (p.layout, &p.layout.needs);
    let is_overtaken = needs.later_events() || needs.always || needs.marks_done;
    layout.queues_done()
        && (layout.settling == Settling::Direct || !is_overtaken && !layout.regions.are_several())
}

/// Its generic parameters or arguments, if it has any.
fn generics(p: &Printer<'_>, [room, event, error]: [TokenStream; 3]) -> Option<TokenStream> {
    let mut list = Vec::from_iter((queues_events(p) || queues_done(p)).then_some(room));
    list.extend(queues_events(p).then_some(event));
    list.extend(p.layout.failures.are_held().then_some(error));
    Some(commas(list)).filter(|list| !list.is_empty()).map(|list| quote!(<#list>))
}

fn arguments(p: &Printer<'_>) -> Option<TokenStream> {
    generics(p, [quote!('_), p.event.ty.clone(), p.error_type()])
}

pub fn run_type(p: &Printer<'_>) -> TokenStream {
    let (name, arguments) = (names::private_type(p, "Run"), arguments(p));
    quote!(#name #arguments)
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let (cfg, name, fields) = (&p.cfg, names::private_type(p, "Run"), declared(&fields(p, false)));
    let params = generics(p, [quote!('room), quote!(__Event), quote!(__Error)]);
    if fields.is_empty() { fields } else { quote!(#cfg struct #name #params { #fields }) }
}

pub fn begin(p: &Printer<'_>, is_running: bool) -> TokenStream {
    let (name, none) = (names::private_type(p, "Run"), none());
    let mut rooms =
        Vec::from_iter(queues_events(p).then(|| quote!(let mut __room_for_raised = #none;)));
    rooms.extend(queues_done(p).then(|| quote!(let mut __room_for_done = #none;)));
    let arguments = arguments(p).map(|it| quote!(::#it));
    let (rooms, fields) = (concat(rooms), initialized(&fields(p, is_running)));
    quote!(#rooms let __run = &mut #name #arguments { #fields };)
}

fn fields(p: &Printer<'_>, is_running: bool) -> Vec<Stored> {
    let (layout, needs, rt, mut fields) = (p.layout, &p.layout.needs, &p.rt, Vec::new());
    let (steps, room) =
        (Literal::u32_unsuffixed(p.chart.options.max_steps), number(p.chart.options.queue));
    let mut add = |name, ty, arguments: TokenStream, room: Option<TokenStream>| {
        let ty = ident(ty);
        fields.push(Stored(
            ident(name),
            quote!(#rt::#ty<#arguments>),
            quote!(#rt::#ty::new(#room)),
        ));
    };
    if layout.has_budget {
        add("budget", "Budget", quote!(#steps, #room), None);
    }
    if queues_events(p) {
        add(
            "raised",
            "Raised",
            quote!('room, __Event, #room),
            Some(quote!(&mut __room_for_raised)),
        );
    }
    if queues_done(p) {
        let (state, listeners) = (&p.state_enum, number(needs.listeners.len()));
        let room = number(p.chart.done_merges_at() + needs.listeners.len());
        let arguments = quote!('room, #state, #room, #listeners);
        add("finished", "Finished", arguments, Some(quote!(&mut __room_for_done)));
    }
    if has_lone_done(p) {
        let state = &p.state_enum;
        add("finished", "LoneFinished", quote!(#state), None);
    }
    if needs.defer {
        add("round", "Round", age_type(p), None);
    }
    if layout.failures.are_held() {
        add("error", "FirstError", quote!(__Error), None);
    }
    if needs.defer && p.chart.hooks.is_some() {
        fields.push(Stored(ident("offer"), quote!(#rt::Offer), quote!(#rt::Offer::new())));
    }
    if needs.children() {
        let children = quote!(#rt::child::Children);
        fields.push(Stored(ident("children"), children.clone(), quote!(#children::new())));
    }
    let (bool, marks) = (primitive("bool"), number(layout.marks.len));
    if layout.marks.len > 0 {
        fields.push(Stored(ident("marks"), quote!([#bool; #marks]), quote!([false; #marks])));
    }
    for state in layout.states(&|id| needs.watched[id.0]) {
        let value = if is_running { place::is_active(p, state) } else { quote!(false) };
        fields.push(Stored(names::about(p, "in", state), bool.clone(), value));
    }
    for &state in &needs.watched_runners {
        let value = if is_running { parent::is_finished(p, state) } else { quote!(false) };
        fields.push(Stored(names::about(p, "is_over_in", state), bool.clone(), value));
    }
    for &timer in &layout.failures.early_resets {
        fields.push(Stored(names::local(p, Local::Reset(timer)), bool.clone(), quote!(false)));
    }
    for id in p.chart.transition_ids().filter(|&id| layout.counts_attempts(id)) {
        fields.push(Stored(names::transition_variant(p, id), primitive("usize"), quote!(0)));
    }
    fields
}
