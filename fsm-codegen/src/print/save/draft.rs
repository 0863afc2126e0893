//! The struct that gathers a save's fields, and the code that gives those to their states.

use super::tables;
use crate::layout::{FieldId, Owner, gains, keep};
use crate::lower::earlier_named;
use crate::print::context::Side;
use crate::print::printer::Printer;
use crate::print::tokens::{commas, concat, ident, none, number, option_type, primitive, some};
use crate::print::{aside, cells, function, names, parent, place};
use crate::program::{Call, Gain, Job, Local};
use fsm_chart::chart::StateId;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub fn member(p: &Printer<'_>, field: FieldId) -> Ident {
    names::local(p, Local::Field(field))
}

fn has_gained_timers(p: &Printer<'_>) -> bool {
    let is_gain = |it: &Owner| matches!(*it, Owner::Timer(id) if p.program.live(Job::Entry(Call::Gain(Gain::Timer(id)))).is_some());
    tables::timers(p).iter().any(is_gain)
}

/// Its declaration, and the items of `Parts` that are about it.
pub fn items(p: &Printer<'_>) -> (TokenStream, TokenStream) {
    let (rt, none, mut members, mut blanks) = (&p.rt, none(), Vec::new(), Vec::new());
    for field in p.all_fields() {
        let (name, ty) = (member(p, field), p.field_type(field));
        let ty =
            option_type(&if field.get(p.chart).is_child { parent::loaded(p, field.0) } else { ty });
        members.push(quote!(#name: #ty));
        blanks.push(quote!(#name: #none));
    }
    let (bool, usize, mut methods) = (primitive("bool"), primitive("usize"), Vec::new());
    if has_gained_timers(p) {
        let count = number(tables::timers(p).len());
        members.push(quote!(gained_timers: [#bool; #count]));
        blanks.push(quote!(gained_timers: [false; #count]));
        methods.push(quote!(fn gain_timer(__draft: &mut Self::Draft, __timer: #usize) { __draft.gained_timers[__timer] = true; }));
    }
    let (params, loaded) = (&p.generics.of_struct, quote!(#rt::save::Loaded<Self>));
    let fill = fill(p, false);
    methods.extend([finished_children(p), quote!(fn fill(__loaded: #loaded) -> Self { #fill })]);
    let methods = concat(methods);
    if members.is_empty() {
        return (TokenStream::new(), quote!(type Draft = (); fn draft() {} #methods));
    }
    members.extend(p.marker().map(|ty| quote!(marker: #ty)));
    blanks.extend(p.marker().map(|_| quote!(marker: ::core::marker::PhantomData)));
    let (vis, name, declared, applied, bounds) = (
        &p.vis,
        names::private_type(p, "Draft"),
        params.declared(),
        params.applied(),
        params.where_clause(),
    );
    let (members, blanks) = (commas(members), commas(blanks));
    (
        quote!(#[doc(hidden)] #vis struct #name #declared #bounds { #members }),
        quote!(type Draft = #name #applied; fn draft() -> Self::Draft { #name { #blanks } } #methods),
    )
}

fn finished_children(p: &Printer<'_>) -> TokenStream {
    let needs = &p.layout.needs;
    if !needs.done() || !needs.children() {
        return TokenStream::new();
    }
    let (mut stored, mut drafted) = (Vec::new(), Vec::new());
    for &state in &needs.runners {
        let (it, is_finished) = (p.state(state), parent::is_finished(p, state));
        let (member, core) = (member(p, FieldId::of_child(p.chart, state)), &p.core);
        stored.push(quote!(__state == #it && #is_finished));
        drafted.push(quote!(__state == #it && __draft.#member.as_ref().is_some_and(|__it| #core::Machine::is_finished(&__it.machine))));
    }
    let (state, bool) = (&p.state_enum, primitive("bool"));
    quote! {
        fn has_finished_child(&self, __state: #state) -> #bool { #(#stored)||* }
        fn drafts_finished_child(__draft: &Self::Draft, __state: #state) -> #bool { #(#drafted)||* }
    }
}

/// The body of a function from `__loaded` to the machine. Whatever it could not make up has been refused.
pub fn fill(p: &Printer<'_>, has_context: bool) -> TokenStream {
    let (rt, filler, mut statements) = (&p.rt, Filler { p, has_context }, Vec::new());
    for state in p.chart.state_ids() {
        let active = concat(vec![filler.store(state), filler.timers(state), filler.child(state)]);
        if state == StateId::ROOT {
            statements.push(active);
        } else if !active.is_empty() {
            let it = p.state(state);
            let kept = aside::of_locals(p, state, Local::Field).map(|(value, aside)| {
                let fields = filler.fields(keep::fields(p.chart, state));
                quote!(else if #rt::save::Parts::is_aside(&__machine, #it) { #fields __machine.#aside = #value; })
            });
            statements.push(quote!(if __machine.is_in(#it) { #active } #kept));
        }
    }
    match concat(statements) {
        statements if statements.is_empty() => quote!(__loaded.machine),
        statements => {
            quote!(let (mut __machine, __draft) = (__loaded.machine, __loaded.draft); #statements __machine)
        }
    }
}

struct Filler<'a, 'p> {
    p: &'a Printer<'p>,
    has_context: bool,
}

impl Filler<'_, '_> {
    fn call(&self, job: Job, arguments: Vec<TokenStream>) -> Option<TokenStream> {
        let function = self.p.program.live(job)?;
        Some(function::call(self.p, function, &ident("__machine"), arguments, Side::Public))
    }

    fn gain(&self, gain: Gain, arguments: Vec<TokenStream>) -> Option<TokenStream> {
        self.call(Job::Entry(Call::Gain(gain)), arguments).filter(|_| self.has_context)
    }

    /// A `let` for each of some fields of one state.
    fn fields(&self, fields: Vec<FieldId>) -> TokenStream {
        let (p, rt, none) = (self.p, &self.p.rt, none());
        let bind = |field: FieldId| {
            let (local, saved) = (member(p, field), some(&quote!(__saved)));
            let default = gains::default_of(p.chart, field)
                .filter(|code| self.has_context || !gains::needs_context(p.chart, code));
            let earlier = earlier_named(p.chart, field).into_iter().map(|it| member(p, it));
            let earlier = earlier.map(|it| quote!(&#it)).collect();
            let gained = default.and_then(|_| self.call(Job::Gained(field), earlier));
            let gained = gained.unwrap_or_else(|| quote!(#rt::inactive()));
            let saved_value = match field.get(p.chart).is_child {
                true if self.has_context => {
                    let unstarted = parent::unstarted(p, field.0);
                    return quote!(let #local = #unstarted;);
                }
                true => {
                    let ty = p.field_type(field);
                    quote!(<#ty as #rt::save::Parts>::fill(__saved))
                }
                false => quote!(__saved),
            };
            quote!(let #local = match __draft.#local { #saved => #saved_value, #none => #gained };)
        };
        concat(fields.into_iter().map(bind).collect())
    }

    fn store(&self, state: StateId) -> TokenStream {
        let (p, machine, all) = (self.p, quote!(__machine), FieldId::all_of(self.p.chart, state));
        if all.is_empty() {
            return TokenStream::new();
        }
        let values = all.iter().map(|&it| member(p, it)).map(|it| quote!(#it)).collect();
        let tip = place::tip(p, &machine, p.layout.regions.of(state));
        let inner = p.layout.cells.inner(state).map(|it| cells::at(p, it, tip));
        let (value, fields) = (cells::variant(p, state, None, values, inner), self.fields(all));
        let (rt, cell) = (&p.rt, place::borrow_in(p, &machine, p.layout.cells.of(state), false));
        quote!(#fields #rt::put(#value, #cell);)
    }

    fn timers(&self, state: StateId) -> TokenStream {
        let start = |(at, owner)| {
            let Owner::Timer(id) = owner else { return None };
            let start = self
                .gain(Gain::Timer(id), Vec::new())
                .filter(|_| self.p.chart[id].source == state)?;
            let at = number(at);
            Some(quote!(if __draft.gained_timers[#at] { #start; }))
        };
        let is_timed = self.has_context && !self.p.layout.timers.own(state).is_empty();
        let timers = if is_timed { tables::timers(self.p) } else { Vec::new() };
        concat(timers.into_iter().enumerate().filter_map(start).collect())
    }

    fn child(&self, state: StateId) -> TokenStream {
        let load = self.gain(Gain::InChild(state), vec![quote!(__saved)]);
        let Some((load, place)) = load.zip(self.gain(Gain::Child(state), Vec::new())) else {
            return TokenStream::new();
        };
        let (member, saved, none) = (
            member(self.p, FieldId::of_child(self.p.chart, state)),
            some(&quote!(__saved)),
            none(),
        );
        quote!(match __draft.#member { #saved => #load, #none => #place })
    }
}
