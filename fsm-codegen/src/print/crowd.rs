//! `#[fsm(crowd)]`: a frame for a whole slice of agents, state by state within blocks of 64.

use super::api::frame_name;
use super::context::{self, Side};
use super::docs::doc;
use super::inspect::exhaustive;
use super::printer::Printer;
use super::tokens::{commas, concat, ident, joined, located_at, number, primitive};
use super::{cells, function, names, place, unit};
use crate::layout::{RegionId, frames};
use crate::program::Job;
use fsm_chart::chart::{StateId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub fn methods(p: &Printer<'_>) -> TokenStream {
    let frames = frames(p.chart).into_iter().filter(|_| p.chart.options.crowd.is_some());
    concat(frames.map(|phase| for_all(p, phase)).collect())
}

/// The names of the slice of machines and of `dt`, and the arguments that all agents share.
pub fn parameters(p: &Printer<'_>) -> (Ident, Ident, TokenStream) {
    let shared = context::arguments(p.context.get(1..).unwrap_or_default(), Side::Public);
    (names::parameter(p, "machines"), names::parameter(p, "dt"), shared)
}

/// A method on slices, with a body that runs once their lengths are known to be equal. Each agent has
/// its own first context parameter.
pub fn method(p: &Printer<'_>, name: &str, summary: &str, body: &TokenStream) -> TokenStream {
    let (vis, rt, name, doc, duration) =
        (&p.vis, &p.rt, ident(name), doc(summary), unit::time_type(p));
    let ((machines, dt, _), shared) = (parameters(p), p.context.get(1..).unwrap_or_default());
    let own = p.context.first().map(|first| {
        let (name, is_mut) = (&first.param.name, first.is_mut.then(|| quote!(mut)));
        let ty = first.param.referent().map_or_else(|| first.param.ty.clone(), |(_, ty)| ty);
        (
            quote!(#name: &#is_mut [#ty],),
            quote!(#rt::crowd::check_lengths(#machines.len(), #name.len());),
        )
    });
    let ((own, check), passable) = (own.unzip(), context::check_passable(p, shared, Side::Public));
    let (shared, params) = (context::params(shared, Side::Public), &p.generics.of_method);
    let (declared, bounds) = (params.declared(), params.where_clause());
    let (usize, error) = (primitive("usize"), p.error_type());
    let output =
        p.chart.error.as_ref().map(|_| quote!(-> ::core::result::Result<(), (#usize, #error)>));
    quote! {
        #doc
        #[inline]
        #[track_caller]
        #vis fn #name #declared(#machines: &mut [Self], #dt: #duration, #own #shared) #output #bounds { #passable #check #body }
    }
}

fn for_all(p: &Printer<'_>, phase: Option<usize>) -> TokenStream {
    let (rt, method, types) = (&p.rt, frame_name(p, phase), p.generics.of_method.turbofish());
    let ((machines, dt, shared), first) = (parameters(p), p.context.first());
    let own = first.map(|first| {
        let borrow =
            first.param.referent().map(|(is_mut, _)| if is_mut { quote!(&mut) } else { quote!(&) });
        located_at(quote!(#borrow __own[__at]), first.param.name.span())
    });
    let arguments = commas(vec![quote!(&mut __agents[__at], #dt), own.unwrap_or_default(), shared]);
    let mut run = quote!(Self::#method #types(#arguments););
    let (mut begin, mut next_block, mut end) = (None, None, None);
    if p.chart.error.is_some() {
        run = quote!(__errors.note(__at, Self::#method #types(#arguments)););
        begin = Some(quote!(let mut __errors = #rt::crowd::Errors::new();));
        (next_block, end) = (Some(quote!(__errors.next_block();)), Some(quote!(__errors.first())));
    }
    let (mut slices, mut blocks, mut rests) =
        (vec![quote!(#machines)], vec![quote!(__agents)], vec![quote!(__rest)]);
    if let Some(first) = first {
        let name = &first.param.name;
        slices.push(quote!(#name));
        blocks.push(quote!(__own));
        rests.push(quote!(__own_rest));
    }
    let splits = commas(
        rests.iter().map(|rest| quote!(#rt::crowd::Blocks::next_block(&mut #rest))).collect(),
    );
    let found = commas(blocks.iter().map(|block| super::tokens::some(block)).collect());
    let mutable = commas(rests.iter().map(|rest| quote!(mut #rest)).collect());
    let (slices, blocks, rests) = (commas(slices), commas(blocks), commas(rests));
    let in_block = for_block(p, &run, &dt, phase.is_none());
    let body = quote! {
        let (#mutable,) = (#slices,);
        #begin
        while let (#found,) = (#splits,) { #next_block #in_block }
        #next_block
        let (#blocks,) = (#rests,);
        for __at in 0..__agents.len() { #run }
        #end
    };
    let frame = unraw(&method);
    let mut summary = format!(
        "Calls [`Self::{frame}`] once on each machine, with its own first parameter. The order is\n\
         repeatable, but is not the slice's.\n\n# Panics\n\nIf the slices differ in length, or on a fault."
    );
    if p.chart.error.is_some() {
        summary += "\n\n# Errors\n\nThat of the first machine that failed, with its index. All have had their call.";
    }
    self::method(p, &format!("{frame}_all"), &summary, &body)
}

/// Runs a statement for each `__at` in `__agents`, with those in the same states one after another.
fn for_block(p: &Printer<'_>, run: &TokenStream, dt: &Ident, moves_clock: bool) -> TokenStream {
    let (rt, (key, bits), tips) = (&p.rt, grouping_key(p), &p.layout.regions[RegionId::BODY].tips);
    let groups = |among| quote!(#rt::crowd::Groups::<#bits>::new(__agents, #among, #key));
    if tips.len() == 1 && !p.layout.regions.are_several() {
        return quote!(for __at in 0..#rt::crowd::BLOCK { #run });
    }
    if !p.layout.is_crowd_specialized() {
        let groups = groups(quote!(#rt::crowd::Members::ALL));
        return quote!(for __group in #groups { for __at in __group { #run } });
    }
    // Where an agent is known to be in a leaf with no timer due, the code for other states and for
    // catching up folds away.
    let (agent, outlasts) =
        (quote!(__agents[__at]), p.program.live(Job::Outlasts).filter(|_| moves_clock));
    let outlasts = outlasts.map(|it| {
        function::call(p, it, &agent, vec![unit::to_count(p, quote!(#dt))], Side::Public)
    });
    let quiet_loop = |leaf: StateId, places: TokenStream| {
        let is_there = place::lies_under(p, &place::tip(p, &agent, RegionId::BODY), leaf);
        let is_quiet = joined(vec![is_there, outlasts.clone().unwrap_or_default()], "&&");
        quote!(for __at in #places { if #is_quiet { #run } else { __left.insert(__at); } })
    };
    let (mut uniform, mut mixed, u8) = (Vec::new(), Vec::new(), primitive("u8"));
    for &leaf in tips {
        let tip = cells::tip_value(p, leaf, None);
        mixed.push(quiet_loop(leaf, quote!(__groups.with_key(#tip as #u8))));
        uniform.push((tip, Some(quiet_loop(leaf, quote!(0..#rt::crowd::BLOCK)))));
    }
    let uniform = exhaustive(
        &place::tip(p, &quote!(__agents[0]), RegionId::BODY),
        uniform,
        &TokenStream::new(),
    );
    let (groups, mixed) = (groups(quote!(__left)), concat(mixed));
    quote! {
        let mut __left = #rt::crowd::Members::ALL;
        if #rt::crowd::seems_uniform(__agents, #key) {
            __left = #rt::crowd::Members::NONE;
            #uniform
            if __left.is_empty() { continue; }
        }
        let __groups = #groups;
        __left = #rt::crowd::Members::NONE;
        #mixed
        for __at in __left { #run }
    }
}

/// A closure from a machine to a byte that tells its states apart as far as a byte can, and the
/// number of bits that it uses.
fn grouping_key(p: &Printer<'_>) -> (TokenStream, proc_macro2::Literal) {
    let (mut parts, mut bits, u8) = (Vec::new(), 0, primitive("u8"));
    for region in p.layout.regions.ids() {
        // Whether a region is active follows from the region around it, so the last value needs no bit.
        let width = p.layout.regions[region].tips.len().next_power_of_two().ilog2() as usize;
        if width > 0 && bits < 8 {
            let (tip, shift) = (place::tip(p, &quote!(__agent), region), number(bits));
            parts.push(if bits == 0 {
                quote!((#tip as #u8))
            } else {
                quote!((#tip as #u8) << #shift)
            });
            bits += width;
        }
    }
    let key = if parts.is_empty() { quote!(0) } else { joined(parts, "^") };
    (quote!(|__agent| #key), number(bits.min(8)))
}
