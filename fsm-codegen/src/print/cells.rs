//! The enums that store the active states and their fields, and their values.

use super::function::inline;
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, ident, joined, option_type, some};
use super::{derives, names, place};
use crate::layout::{CellId, FieldId, RegionId};
use crate::program::Inlining;
use fsm_chart::chart::StateId;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The way to a deeper cell ends in a call, or each use of it would grow with the depth.
const MOST_INLINED_LEVELS: usize = 6;

/// The smallest representation that leaves `Option` a value to spare.
pub fn repr(variants: usize) -> TokenStream {
    if variants < 256 { quote!(#[repr(u8)]) } else { quote!(#[repr(u16)]) }
}

/// A method of a cell. A state of the same name would hide one with a plainer name.
pub fn helper(name: &str) -> Ident {
    ident(&format!("__{name}"))
}

/// Whether a cell holds nothing but its region's tip, in the enum of those.
pub fn is_of_tips(p: &Printer<'_>, cell: CellId) -> bool {
    p.layout.cells[cell].owner.is_none() && !p.layout.cells[cell].has_data()
}

/// A region that has one tip needs no enum of them.
pub fn has_tips(p: &Printer<'_>, region: RegionId) -> bool {
    p.layout.regions[region].tips.len() > 1
}

pub fn tip_type(p: &Printer<'_>, region: RegionId) -> TokenStream {
    let name = p.names.tips(region);
    if has_tips(p, region) { quote!(#name) } else { quote!(()) }
}

pub fn tip_value(p: &Printer<'_>, tip: StateId, mention: Option<&Ident>) -> TokenStream {
    let region = p.layout.regions.of(tip);
    let (name, variant) =
        (p.names.tips(region), mention.map_or_else(|| p.variants[tip.0].clone(), adopt));
    if has_tips(p, region) { quote!(#name::#variant) } else { quote!(()) }
}

pub fn inactive_tip(p: &Printer<'_>, region: RegionId) -> Option<TokenStream> {
    let name = p.names.tips(region);
    (!p.layout.regions[region].is_permanent).then(|| quote!(#name::__Inactive))
}

pub fn cell_type(p: &Printer<'_>, cell: CellId) -> TokenStream {
    let name = p.names.cell(cell);
    let applied = p.layout.cells[cell].has_data().then(|| p.generics.of_struct.applied());
    quote!(#name #applied)
}

/// What a cell holds when a state is active, from the values of its fields.
pub fn variant(
    p: &Printer<'_>,
    state: StateId,
    mention: Option<&Ident>,
    values: Vec<TokenStream>,
    inner: Option<TokenStream>,
) -> TokenStream {
    let name = p.names.cell(p.layout.cells.of(state));
    let variant = mention.map_or_else(|| p.variants[state.0].clone(), adopt);
    if values.is_empty() {
        return quote!(#name::#variant);
    }
    let mut members = Vec::from_iter(inner.map(place::inner_member));
    for (field, value) in p.chart[state].fields.iter().zip(values) {
        let field = adopt(&field.name);
        members.push(quote!(#field: #value));
    }
    let members = commas(members);
    quote!(#name::#variant { #members })
}

/// With one such tip the variant need not say which, so that it fits any niche.
fn poisoned_has_tip(p: &Printer<'_>, cell: CellId) -> bool {
    p.layout.cells[cell].tips_with_data > 1
}

/// Whether nothing makes that variant. It is then given no values, so that no `match` pays for it.
fn is_never_poisoned(p: &Printer<'_>, id: CellId) -> bool {
    let (cell, options) = (&p.layout.cells[id], &p.chart.options);
    let is_blank_at_first = cell.owner.is_none()
        && !p.chart[cell.variants[0]].fields.is_empty()
        && p.program.first_values.iter().all(|it| it.cell != id);
    // Without it, an enum of two variants may use up the niche that `Option` needs.
    cell.variants.len() > 2
        && !(p.program.empties_cells || is_blank_at_first || is_made_at_tips(p))
        && options.new.or(options.const_new).is_none()
}

fn is_made_at_tips(p: &Printer<'_>) -> bool {
    let options = &p.chart.options;
    // A parent may make its child blank, or place it cell by cell.
    let is_placed = options.child.is_some()
        && (super::child::is_begun_late(p)
            || p.layout.cells.ids().any(|it| p.layout.cells[it].owner.is_some()));
    options.serde.or(options.start_in).is_some() || is_placed || !p.chart.histories.is_empty()
}

pub fn poisoned(p: &Printer<'_>, cell: CellId, tip: &TokenStream) -> TokenStream {
    let mut parts = Vec::from_iter(poisoned_has_tip(p, cell).then(|| tip.clone()));
    parts.extend(p.marker().map(|_| quote!(::core::marker::PhantomData)));
    let (name, parts) = (p.names.cell(cell), payload(parts));
    quote!(#name::__Poisoned #parts)
}

fn payload(parts: Vec<TokenStream>) -> Option<TokenStream> {
    Some(commas(parts)).filter(|parts| !parts.is_empty()).map(|parts| quote!((#parts)))
}

pub fn poisoned_pattern(p: &Printer<'_>, cell: CellId) -> TokenStream {
    let name = p.names.cell(cell);
    quote!(#name::__Poisoned { .. })
}

/// What a cell holds at any tip, with no fields.
pub fn at(p: &Printer<'_>, cell: CellId, tip: TokenStream) -> TokenStream {
    let (name, at) = (p.names.cell(cell), helper("at"));
    if is_of_tips(p, cell) { tip } else { quote!(#name::#at(#tip)) }
}

/// With only two variants, an enum may use up the one niche of a field, which `Option` needs.
fn needs_spare(p: &Printer<'_>, cell: CellId) -> bool {
    let it = &p.layout.cells[cell];
    it.owner.is_none() && it.region == RegionId::BODY && it.has_data() && it.variants.len() == 1
}

fn can_be_inactive(p: &Printer<'_>, cell: CellId) -> bool {
    let cell = &p.layout.cells[cell];
    cell.owner.is_none() && !p.layout.regions[cell.region].is_permanent
}

/// The variants of a cell that stand for no state with its fields.
pub fn spare_patterns(p: &Printer<'_>, cell: CellId) -> Vec<TokenStream> {
    let name = p.names.cell(cell);
    let mut patterns = Vec::from_iter(can_be_inactive(p, cell).then(|| quote!(#name::__Inactive)));
    patterns.extend(p.layout.cells[cell].has_data().then(|| poisoned_pattern(p, cell)));
    patterns.extend(needs_spare(p, cell).then(|| quote!(#name::__Spare)));
    patterns
}

pub fn declare(p: &Printer<'_>) -> TokenStream {
    let (layout, mut items) = (p.layout, Vec::new());
    for region in layout.regions.ids() {
        let (it, name) = (&layout.regions[region], p.names.tips(region));
        if has_tips(p, region) && *name != p.state_enum {
            items.push(plain_enum(p, name, &it.tips, !it.is_permanent));
        }
    }
    for id in layout.cells.ids().filter(|&id| layout.cells[id].is_stored() && !is_of_tips(p, id)) {
        let cell = &layout.cells[id];
        items.push(if cell.has_data() {
            data_enum(p, id)
        } else {
            plain_enum(p, p.names.cell(id), &cell.variants, false)
        });
        items.push(helpers(p, id));
    }
    concat(items)
}

fn plain_enum(
    p: &Printer<'_>,
    name: &Ident,
    states: &[StateId],
    can_be_inactive: bool,
) -> TokenStream {
    let mut variants: Vec<_> =
        states.iter().map(|it| &p.variants[it.0]).map(|it| quote!(#it)).collect();
    variants.extend(can_be_inactive.then(|| quote!(__Inactive)));
    let (cfg, repr, derives) = (&p.cfg, repr(variants.len()), derives::of_plain_enum(p));
    let variants = commas(variants);
    quote!(#cfg #derives #repr enum #name { #variants })
}

/// Fields are dropped in the order of their declaration, so what is inside a state comes first.
fn data_enum(p: &Printer<'_>, id: CellId) -> TokenStream {
    let (cell, (derives, shares_attrs), mut variants) =
        (&p.layout.cells[id], derives::of_data_enum(p), Vec::new());
    for &state in &cell.variants {
        let inner = p.layout.cells.inner(state).map(|inner| cell_type(p, inner));
        let mut members = Vec::from_iter(inner.map(|ty| quote!(__inner: #ty)));
        for field in FieldId::all_of(p.chart, state) {
            let (name, ty) = (adopt(&field.get(p.chart).name), p.field_type(field));
            members.push(quote!(#name: #ty));
        }
        let members = (!members.is_empty()).then(|| commas(members)).map(|it| quote!({ #it }));
        let (attrs, name) =
            (p.chart[state].attrs.iter().filter(|_| shares_attrs), &p.variants[state.0]);
        variants.push(quote!(#(#attrs)* #name #members));
    }
    variants.extend(can_be_inactive(p, id).then(|| quote!(__Inactive)));
    let mut parts = Vec::from_iter(poisoned_has_tip(p, id).then(|| tip_type(p, cell.region)));
    parts.extend(p.marker());
    // The user's own derives might not take this type.
    let is_void = is_never_poisoned(p, id) && !shares_attrs;
    parts.extend(is_void.then(|| quote!(::core::convert::Infallible)));
    let parts = payload(parts);
    variants.push(quote!(__Poisoned #parts));
    variants.extend(needs_spare(p, id).then(|| quote!(__Spare)));
    let (cfg, name, params, variants) =
        (&p.cfg, p.names.cell(id), &p.generics.of_struct, commas(variants));
    let (declared, bounds) = (params.declared(), params.where_clause());
    let shared = shares_attrs.then(|| super::state_enum::added_attrs(p, false));
    quote!(#cfg #derives #shared enum #name #declared #bounds { #variants })
}

fn helpers(p: &Printer<'_>, id: CellId) -> TokenStream {
    let cell = &p.layout.cells[id];
    let mut methods = Vec::from_iter(has_tips(p, cell.region).then(|| tip_method(p, id)));
    if is_made_at_tips(p) {
        methods.push(at_method(p, id));
    }
    if cell.has_data() && p.program.can_be_poisoned {
        methods.push(is_poisoned_method(p, id));
    }
    if cell.may_drop && p.program.can_be_poisoned && p.layout.regions.are_several() {
        methods.push(vacate_method(p, id));
    }
    for inner in p.layout.cells.ids().filter(|_| cell.owner.is_none()) {
        let it = &p.layout.cells[inner];
        if let Some(owner) = it.owner.filter(|_| it.region == cell.region && it.is_stored()) {
            methods.push(accessors(p, owner, inner));
        }
    }
    let params = cell.has_data().then_some(&p.generics.of_struct);
    let (declared, bounds) = (params.map(|it| it.declared()), params.map(|it| it.where_clause()));
    let (cfg, ty, methods) = (&p.cfg, cell_type(p, id), concat(methods));
    if methods.is_empty() { methods } else { quote!(#cfg impl #declared #ty #bounds { #methods }) }
}

fn first_tip_with_data(p: &Printer<'_>, cell: CellId) -> StateId {
    let mut variants = p.layout.cells[cell].variants.iter().copied();
    let with_data = variants.find(|&it| !p.chart[it].fields.is_empty()).unwrap_or(StateId::ROOT);
    p.layout.regions.tips_under(p.chart, with_data)[0]
}

fn tip_method(p: &Printer<'_>, id: CellId) -> TokenStream {
    let (cell, name, tip, mut arms) =
        (&p.layout.cells[id], p.names.cell(id), helper("tip"), Vec::new());
    for &state in &cell.variants {
        let inner = p.layout.cells.inner(state).map(|_| quote!(__inner));
        let only = || tip_value(p, p.layout.regions.tips_under(p.chart, state)[0], None);
        let value = inner.as_ref().map_or_else(only, |inner| quote!(#inner.#tip()));
        let pattern = place::pattern(p, state, Vec::new(), inner);
        arms.push(quote!(#pattern => #value));
    }
    if let Some(inactive) = inactive_tip(p, cell.region).filter(|_| cell.owner.is_none()) {
        arms.push(quote!(#name::__Inactive => #inactive));
    }
    let mut fixed = Vec::from_iter(needs_spare(p, id).then(|| quote!(#name::__Spare)));
    if poisoned_has_tip(p, id) {
        arms.push(quote!(#name::__Poisoned(__tip, ..) => *__tip));
    } else if cell.has_data() {
        fixed.push(poisoned_pattern(p, id));
    }
    if !fixed.is_empty() {
        let (patterns, value) =
            (joined(fixed, "|"), tip_value(p, first_tip_with_data(p, id), None));
        arms.push(quote!(#patterns => #value));
    }
    let (ty, arms) = (tip_type(p, cell.region), commas(arms));
    quote!(#[inline] fn #tip(&self) -> #ty { match self { #arms } })
}

fn at_method(p: &Printer<'_>, id: CellId) -> TokenStream {
    let (cell, name, mut tests) = (&p.layout.cells[id], p.names.cell(id), Vec::new());
    let mut plain = cell.variants.clone();
    plain.retain(|&state| p.chart[state].fields.is_empty());
    let last = if cell.has_data() { None } else { plain.pop() };
    let value = |state| variant(p, state, None, Vec::new(), None);
    for state in plain {
        let (tip, value) = (tip_value(p, state, None), value(state));
        tests.push(quote!(if __tip == #tip { return #value; }));
    }
    if let Some(inactive) =
        inactive_tip(p, cell.region).filter(|_| cell.owner.is_none() && has_tips(p, cell.region))
    {
        tests.push(quote!(if __tip == #inactive { return #name::__Inactive; }));
    }
    tests.push(last.map_or_else(|| poisoned(p, id, &quote!(__tip)), value));
    let (at, ty, tests) = (helper("at"), tip_type(p, cell.region), concat(tests));
    quote!(#[inline] fn #at(__tip: #ty) -> Self { #tests })
}

fn is_poisoned_method(p: &Printer<'_>, id: CellId) -> TokenStream {
    let (is_poisoned, mut tests) = (helper("is_poisoned"), Vec::new());
    for &state in &p.layout.cells[id].variants {
        if p.layout.cells.inner(state).is_some_and(|inner| p.layout.cells[inner].has_data()) {
            let pattern = place::pattern(p, state, Vec::new(), Some(quote!(__inner)));
            tests.push(quote!(if let #pattern = self { return __inner.#is_poisoned(); }));
        }
    }
    let (tests, poisoned, bool) =
        (concat(tests), poisoned_pattern(p, id), super::tokens::primitive("bool"));
    quote!(#[inline] fn #is_poisoned(&self) -> #bool { #tests ::core::matches!(self, #poisoned) })
}

fn vacate_method(p: &Printer<'_>, id: CellId) -> TokenStream {
    let mut with_data = p.layout.cells[id].variants.clone();
    with_data.retain(|&state| !p.chart[state].fields.is_empty());
    let patterns = joined(
        with_data.into_iter().map(|it| place::pattern(p, it, Vec::new(), None)).collect(),
        "|",
    );
    let (vacate, tip) = (helper("vacate"), helper("tip"));
    let poisoned = poisoned(p, id, &quote!(self.#tip()));
    quote!(#[inline] fn #vacate(&mut self) { if let #patterns = self { *self = #poisoned; } })
}

/// The ways from a region's cell to the one in a state's variant.
fn accessors(p: &Printer<'_>, owner: StateId, inner: CellId) -> TokenStream {
    let [find, get] = ["__in", "__mut_in"].map(|word| names::about(p, word, owner));
    let (found, got) = match p.layout.cells[p.layout.cells.of(owner)].owner {
        None => (quote!(self), quote!(self)),
        Some(outer) => {
            let [find, get] = ["__in", "__mut_in"].map(|word| names::about(p, word, outer));
            (quote!(self.#find()?), quote!(self.#get()))
        }
    };
    let (rt, ty) = (&p.rt, cell_type(p, inner));
    let is_deep = p.layout.cells[inner].depth % MOST_INLINED_LEVELS == 0;
    let inline = inline(if is_deep { Inlining::Never } else { Inlining::Likely });
    let pattern = place::pattern(p, owner, Vec::new(), Some(quote!(__inner)));
    let (optional, inner, none) =
        (option_type(&quote!(&#ty)), some(&quote!(__inner)), super::tokens::none());
    quote! {
        #inline fn #find(&self) -> #optional { if let #pattern = #found { #inner } else { #none } }
        #inline fn #get(&mut self) -> &mut #ty { if let #pattern = #got { __inner } else { #rt::inactive() } }
    }
}
