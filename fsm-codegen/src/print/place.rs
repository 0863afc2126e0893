//! Reaching what is stored: cells, tips and fields.

use super::printer::Printer;
use super::tokens::{commas, joined, located_at, some};
use super::{cells, names};
use crate::layout::{CellId, FieldId, RegionId};
use fsm_chart::chart::StateId;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

/// The variable by which an arm lends the cell in a state's variant.
pub fn lent_cell(p: &Printer<'_>, owner: StateId) -> TokenStream {
    names::about(p, "__inside", owner).into_token_stream()
}

/// A cell as a place that can be assigned to.
pub fn of_cell(p: &Printer<'_>, cell: CellId, is_lent: bool) -> TokenStream {
    let it = &p.layout.cells[cell];
    if it.owner.is_some() {
        let borrow = borrow_of_cell(p, cell, is_lent);
        return quote!(*#borrow);
    }
    let field = names::region_field(p, it.region);
    quote!(self.#field)
}

pub fn borrow_of_cell(p: &Printer<'_>, cell: CellId, is_lent: bool) -> TokenStream {
    borrow_in(p, &quote!(self), cell, is_lent)
}

/// A use of a cell, which rustc reports at one of the user's tokens if a binding is borrowing from it.
pub fn blamed_on(p: &Printer<'_>, cell: TokenStream, user: Span) -> TokenStream {
    if p.layout.needs.bindings { located_at(cell, user) } else { cell }
}

/// A mutable borrow of a cell of some machine.
pub fn borrow_in(
    p: &Printer<'_>,
    machine: &dyn ToTokens,
    cell: CellId,
    is_lent: bool,
) -> TokenStream {
    let (cell, field) =
        (&p.layout.cells[cell], names::region_field(p, p.layout.cells[cell].region));
    match cell.owner {
        None => quote!(&mut #machine.#field),
        Some(owner) if is_lent => lent_cell(p, owner),
        Some(owner) => {
            let get = names::about(p, "__mut_in", owner);
            quote!(#machine.#field.#get())
        }
    }
}

/// A shared borrow of a region's cell, or an `Option` of one of a cell inside it.
pub fn find_cell(p: &Printer<'_>, machine: &dyn ToTokens, cell: CellId) -> TokenStream {
    let (cell, field) =
        (&p.layout.cells[cell], names::region_field(p, p.layout.cells[cell].region));
    match cell.owner.map(|owner| names::about(p, "__in", owner)) {
        None => quote!(&#machine.#field),
        Some(find) => quote!(#machine.#field.#find()),
    }
}

/// A pattern for a state's variant, with some of its members.
pub fn pattern(
    p: &Printer<'_>,
    state: StateId,
    mut members: Vec<TokenStream>,
    inner: Option<TokenStream>,
) -> TokenStream {
    let (name, variant) = (p.names.cell(p.layout.cells.of(state)), &p.variants[state.0]);
    if p.chart[state].fields.is_empty() {
        return quote!(#name::#variant);
    }
    let count = p.chart[state].fields.len() + usize::from(p.layout.cells.inner(state).is_some());
    members.extend(inner.map(inner_member));
    members.extend((members.len() < count).then(|| quote!(..)));
    let members = commas(members);
    quote!(#name::#variant { #members })
}

/// The member for the cell in a variant, with a value or pattern.
pub fn inner_member(inner: TokenStream) -> TokenStream {
    let mut trees = inner.clone().into_iter();
    match (trees.next(), trees.next()) {
        (Some(TokenTree::Ident(name)), None) if name == "__inner" => inner,
        _ => quote!(__inner: #inner),
    }
}

/// The outermost cell that has one of some fields of one region, outermost first, and a pattern for
/// it that binds them all.
pub fn reaching(
    p: &Printer<'_>,
    fields: &[FieldId],
    bind: &dyn Fn(FieldId) -> TokenStream,
) -> (CellId, TokenStream) {
    let (outermost, innermost) = (fields[0].0, fields[fields.len() - 1].0);
    let mut inner = None;
    for state in p.chart.lineage(innermost).take_while(|&state| state >= outermost) {
        if !p.chart[state].fields.is_empty() {
            let own = fields.iter().filter(|field| field.0 == state).map(|&field| bind(field));
            inner = Some(pattern(p, state, own.collect(), inner));
        }
    }
    (p.layout.cells.of(outermost), inner.unwrap_or_default())
}

/// A `let` condition that borrows a state's fields in their locals, if it is active and has them.
pub fn view(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (cell, mut pattern) =
        reaching(p, &FieldId::all_of(p.chart, state), &|field| bind_to_local(p, field));
    if p.layout.cells[cell].owner.is_some() {
        pattern = some(&pattern);
    }
    let cell = find_cell(p, &quote!(self), cell);
    quote!(let #pattern = #cell)
}

/// The same, mutably. It goes through every cell on the way, any of which may hold something else.
pub fn view_mut(p: &Printer<'_>, state: StateId) -> TokenStream {
    let (cells, mut owner) = (&p.layout.cells, state);
    let (_, mut inner) =
        reaching(p, &FieldId::all_of(p.chart, state), &|field| bind_to_local(p, field));
    while let Some(outer) = cells[cells.of(owner)].owner {
        (owner, inner) = (outer, pattern(p, outer, Vec::new(), Some(inner)));
    }
    let cell = borrow_of_cell(p, cells.of(owner), false);
    quote!(let #inner = #cell)
}

/// A member of a pattern that puts a field in a variable that user code cannot see.
pub fn bind_to_local(p: &Printer<'_>, field: FieldId) -> TokenStream {
    let name = super::tokens::adopt(&field.get(p.chart).name);
    let local = names::local(p, crate::program::Local::FieldRef(field));
    quote!(#name: #local)
}

/// A region's active tip, in some machine.
pub fn tip(p: &Printer<'_>, machine: &dyn ToTokens, region: RegionId) -> TokenStream {
    let (field, tip) = (names::region_field(p, region), cells::helper("tip"));
    match cells::has_tips(p, region) {
        false => quote!(()),
        true if cells::is_of_tips(p, p.layout.cells.root(region)) => quote!(#machine.#field),
        true => quote!(#machine.#field.#tip()),
    }
}

/// Whether a state is active in what is stored.
pub fn is_active(p: &Printer<'_>, state: StateId) -> TokenStream {
    match p.layout.deciding(state) {
        Some(state) => lies_under(p, &tip(p, &quote!(self), p.layout.regions.of(state)), state),
        None => quote!(true),
    }
}

/// Whether a tip is one at which a state is active. Tips are in written order, so that is a range.
pub fn lies_under(p: &Printer<'_>, tip: &TokenStream, state: StateId) -> TokenStream {
    let tips = p.layout.regions.tips_under(p.chart, state);
    let (first, last) =
        (cells::tip_value(p, tips[0], None), cells::tip_value(p, tips[tips.len() - 1], None));
    if tips.len() == 1 { quote!(#tip == #first) } else { quote!((#first..=#last).contains(&#tip)) }
}

/// Whether the machine or a child of it is poisoned, unless neither can be.
pub fn is_poisoned(p: &Printer<'_>) -> Option<TokenStream> {
    let is_poisoned = cells::helper("is_poisoned");
    let mut tests = Vec::new();
    for region in p.layout.regions.ids().filter(|_| p.program.can_be_poisoned) {
        let field = names::region_field(p, region);
        let has_data = p.layout.cells[p.layout.cells.root(region)].has_data();
        tests.extend(has_data.then(|| quote!(self.#field.#is_poisoned())));
    }
    tests.push(super::parent::has_poisoned_child(p));
    Some(joined(tests, "||")).filter(|test| !test.is_empty())
}
