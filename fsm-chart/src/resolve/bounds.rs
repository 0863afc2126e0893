//! What the spelling of a type and of its bounds shows.

use syn::{Generics, TraitBound, Type, TypeParamBound, WherePredicate};

/// Traits of the standard library that leave a `?Sized` type as it is. Any other may imply `Sized`.
const UNSIZED_TRAITS: [&str; 8] =
    ["AsMut", "AsRef", "Debug", "Display", "Read", "Send", "Sync", "Write"];

/// Traits of the standard library that do not imply `Copy`. Any other may.
const MOVE_ONLY_TRAITS: [&str; 6] = ["Clone", "Debug", "Send", "Sized", "Sync", "Unpin"];

/// Whether it is `str`, a slice, a `dyn`, or a parameter or `impl` that is `?Sized`.
pub(super) fn is_plainly_unsized(ty: &Type, generics: &Generics) -> bool {
    let bounds = bounds(ty, generics);
    let allows_it = |bound: &&TraitBound| bound.maybe.is_some() || is_any(bound, &UNSIZED_TRAITS);
    matches!(ungrouped(ty), Type::Slice(_) | Type::TraitObject(_))
        || lone_name(ty).is_some_and(|name| name == "str")
        || bounds.iter().any(|bound| bound.maybe.is_some()) && bounds.iter().all(allows_it)
}

/// Whether it is a parameter or `impl` that is `FnOnce` and surely not `Copy`.
pub(super) fn is_plainly_once_only(ty: &Type, generics: &Generics) -> bool {
    let is_once = |bound: &&TraitBound| is_any(bound, &["FnOnce", "AsyncFnOnce"]);
    let bounds = bounds(ty, generics);
    bounds.iter().any(is_once)
        && bounds.iter().all(|it| is_once(it) || is_any(it, &MOVE_ONLY_TRAITS))
}

/// The traits that an `impl` or a generic parameter is bound by.
fn bounds<'a>(ty: &'a Type, generics: &'a Generics) -> Vec<&'a TraitBound> {
    let mut bounds = Vec::new();
    if let Type::ImplTrait(it) = ungrouped(ty) {
        bounds.extend(&it.bounds);
    }
    if let Some(name) = lone_name(ty) {
        for param in generics.type_params().filter(|param| param.ident == *name) {
            bounds.extend(&param.bounds);
        }
        for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
            match predicate {
                WherePredicate::Type(it) if lone_name(&it.bounded_ty) == Some(name) => {
                    bounds.extend(&it.bounds);
                }
                _ => {}
            }
        }
    }
    let traits = bounds.into_iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(bound),
        _ => None,
    });
    traits.collect()
}

fn is_any(bound: &TraitBound, traits: &[&str]) -> bool {
    bound.path.segments.last().is_some_and(|last| traits.iter().any(|name| last.ident == name))
}

/// A type without parentheses, or the invisible brackets of a `macro_rules!` fragment.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

fn lone_name(ty: &Type) -> Option<&syn::Ident> {
    match ungrouped(ty) {
        Type::Path(it) if it.qself.is_none() => it.path.get_ident(),
        _ => None,
    }
}
