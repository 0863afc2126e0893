//! Types whose spelling shows that they have no size.

use syn::{Generics, Type, TypeParamBound, WherePredicate};

/// Traits of the standard library that leave a `?Sized` type as it is. Any other may imply `Sized`.
const UNSIZED_TRAITS: [&str; 8] =
    ["AsMut", "AsRef", "Debug", "Display", "Read", "Send", "Sync", "Write"];

/// Whether it is `str`, a slice, a `dyn`, or a parameter or `impl` that is `?Sized`.
pub(super) fn is_plainly_unsized(ty: &Type, generics: &Generics) -> bool {
    let mut bounds = Vec::new();
    match ungrouped(ty) {
        Type::Slice(_) | Type::TraitObject(_) => return true,
        Type::ImplTrait(it) => bounds.extend(&it.bounds),
        ty => {
            let Some(name) = lone_name(ty) else { return false };
            if name == "str" {
                return true;
            }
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
    }
    allows_no_size(&bounds)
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

fn allows_no_size(bounds: &[&TypeParamBound]) -> bool {
    let mut is_relaxed = false;
    for bound in bounds {
        let TypeParamBound::Trait(bound) = bound else { continue };
        let name = bound.path.segments.last().map(|segment| segment.ident.to_string());
        if bound.maybe.is_some() {
            is_relaxed = true;
        } else if !name.is_some_and(|name| UNSIZED_TRAITS.contains(&name.as_str())) {
            return false;
        }
    }
    is_relaxed
}
