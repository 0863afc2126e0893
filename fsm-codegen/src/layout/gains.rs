//! What can be made up for the parts that a machine has gained since a save.

use super::FieldId;
use fsm_chart::Chart;
use fsm_chart::chart::unraw;
use fsm_chart::code::Code;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

/// Whether the machine can be loaded at all. Without the feature, its option is only an error.
pub fn is_loaded(chart: &Chart) -> bool {
    cfg!(feature = "serde") && chart.options.serde.is_some()
}

/// Whether it can be loaded with its context, by a caller or by a parent.
pub fn is_loaded_in_context(chart: &Chart) -> bool {
    is_loaded(chart) && chart.options.load.or(chart.options.child).is_some()
}

/// A field's default, if that is the user's.
pub fn default_of(chart: &Chart, field: FieldId) -> Option<&Code> {
    field.get(chart).default.as_ref().filter(|_| !field.get(chart).is_child)
}

fn has_word(tokens: TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|tree| match tree {
        TokenTree::Ident(name) => unraw(&name) == word,
        TokenTree::Group(group) => has_word(group.stream(), word),
        _ => false,
    })
}

/// The generic parameters that only a call with the context has.
fn generics_of_context(chart: &Chart) -> Vec<String> {
    let name = |param: &syn::GenericParam| match param {
        syn::GenericParam::Lifetime(it) => unraw(&it.lifetime.ident),
        syn::GenericParam::Type(it) => unraw(&it.ident),
        syn::GenericParam::Const(it) => unraw(&it.ident),
    };
    let mut names: Vec<_> = chart.generics.params.iter().map(name).collect();
    let fields = || chart.states.iter().flat_map(|state| &state.fields);
    names.retain(|name| {
        chart.context.iter().any(|it| has_word(it.ty.clone(), name))
            && !fields().any(|it| has_word(it.ty.clone(), name))
    });
    names
}

/// Whether a default names the context or one of its types, or may have to wait.
pub fn needs_context(chart: &Chart, code: &Code) -> bool {
    let of_context = generics_of_context(chart);
    let has_any = |tokens: TokenStream| of_context.iter().any(|it| has_word(tokens.clone(), it));
    // With `T: From<Cx>`, code can reach a type of the context and never name it.
    let mut others = chart.generics.type_params().filter(|it| !has_any(it.ident.to_token_stream()));
    let mut predicates = chart.generics.where_clause.iter().flat_map(|it| &it.predicates);
    let is_linked = others.any(|it| has_any(it.bounds.to_token_stream()))
        || predicates.any(|it| {
            matches!(it, syn::WherePredicate::Type(it)
                if has_any(it.bounds.to_token_stream()) && !has_any(it.bounded_ty.to_token_stream()))
        });
    chart.context.iter().any(|it| code.mentions(&unraw(&it.name)))
        || has_any(code.tokens.clone())
        || is_linked && !code.is_constant()
        || chart.is_async && code.flow.may_await
}

/// Whether a field's default has a value only while its state is active.
#[cfg(feature = "serde")]
pub fn needs_states(chart: &Chart, field: FieldId, code: &Code) -> bool {
    let mut outer = chart.lineage(field.0).skip(1).flat_map(|state| &chart[state].fields);
    !code.calls.is_empty() || outer.any(|it| code.mentions(&unraw(&it.name)))
}
