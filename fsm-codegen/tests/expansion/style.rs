//! Rules that keep the output fit to read, checked on its syntax tree.

use super::expand;
use super::shape::{inputs, words};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Expr, Lit, Pat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    WildcardOverStates,
    LoneVariant,
    ConstantTest,
    BareIndex,
    PrivateNameInSignature,
}

#[derive(Default)]
struct Reader {
    /// The enums whose variants are states. They are known by those, whatever they are called.
    state_enums: BTreeSet<String>,
    /// The enums that some `match` has been seen to take apart.
    matched: BTreeSet<String>,
    is_in_private_trait: bool,
    flaws: Vec<(Flaw, String)>,
}

impl Reader {
    fn read(output: TokenStream) -> Self {
        let file: syn::File = syn::parse2(output).unwrap();
        let enums = || {
            file.items
                .iter()
                .filter_map(|it| if let syn::Item::Enum(it) = it { Some(it) } else { None })
        };
        let states: Vec<_> = enums().next().unwrap().variants.iter().map(|it| &it.ident).collect();
        let of_states =
            enums().filter(|it| it.variants.iter().take(1).any(|it| states.contains(&&it.ident)));
        let mut reader = Self {
            state_enums: of_states.map(|it| it.ident.to_string()).collect(),
            ..Self::default()
        };
        reader.visit_file(&file);
        reader
    }

    fn note(&mut self, flaw: Flaw, is_there: bool, place: &dyn ToTokens) {
        self.flaws.extend(is_there.then(|| (flaw, place.to_token_stream().to_string())));
    }

    fn state_enum_of(&self, pattern: &Pat) -> Option<String> {
        let path = match pattern {
            Pat::Or(it) => return self.state_enum_of(&it.cases[0]),
            Pat::Path(it) => &it.path,
            Pat::Struct(it) => &it.path,
            Pat::TupleStruct(it) => &it.path,
            _ => return None,
        };
        self.state_enums.get(&path.segments[0].ident.to_string()).cloned()
    }
}

/// `__Error` is a parameter of the `impl`, by which a public trait can name a private error type.
fn has_private_name(tokens: &dyn ToTokens) -> bool {
    words(tokens.to_token_stream()).iter().any(|word| word.starts_with("__") && word != "__Error")
}

impl Visit<'_> for Reader {
    fn visit_expr_match(&mut self, it: &syn::ExprMatch) {
        if let Some(name) = it.arms.iter().find_map(|arm| self.state_enum_of(&arm.pat)) {
            self.matched.insert(name);
            let is_open = it.arms.iter().any(|arm| matches!(arm.pat, Pat::Wild(_) | Pat::Ident(_)));
            self.note(Flaw::WildcardOverStates, is_open, it);
        }
        visit::visit_expr_match(self, it);
    }

    fn visit_item_enum(&mut self, it: &syn::ItemEnum) {
        self.note(Flaw::LoneVariant, has_private_name(&it.ident) && it.variants.len() < 2, it);
    }

    fn visit_expr_if(&mut self, it: &syn::ExprIf) {
        self.note(Flaw::ConstantTest, matches!(*it.cond, Expr::Lit(_)), it);
        visit::visit_expr_if(self, it);
    }

    fn visit_expr_index(&mut self, it: &syn::ExprIndex) {
        let is_number = matches!(&*it.index, Expr::Lit(syn::ExprLit { lit: Lit::Int(_), .. }));
        self.note(Flaw::BareIndex, is_number && matches!(*it.expr, Expr::Field(_)), it);
        visit::visit_expr_index(self, it);
    }

    fn visit_item_impl(&mut self, it: &syn::ItemImpl) {
        self.is_in_private_trait = it.trait_.as_ref().is_some_and(|it| has_private_name(&it.0));
        visit::visit_item_impl(self, it);
    }

    fn visit_impl_item_fn(&mut self, it: &syn::ImplItemFn) {
        // The trait that declares `try_race` hides it.
        let is_hidden = it.sig.ident.to_string().starts_with("__") || it.sig.ident == "try_race";
        let is_public = !self.is_in_private_trait && !is_hidden;
        self.note(Flaw::PrivateNameInSignature, is_public && has_private_name(&it.sig), &it.sig);
        visit::visit_impl_item_fn(self, it);
    }
}

fn flaws(output: TokenStream) -> BTreeSet<Flaw> {
    Reader::read(output).flaws.into_iter().map(|(flaw, _)| flaw).collect()
}

#[test]
fn each_flaw_is_noticed() {
    let sloppy = quote! {
        enum MState { A, B }
        enum __Anything { B }
        impl M {
            pub fn handle(&mut self, __event: u8) {
                match self.region { __Anything::B => {} _ => {} }
                if true { self.timers[0].stop() }
            }
        }
    };
    use Flaw::*;
    let all = [WildcardOverStates, LoneVariant, ConstantTest, BareIndex, PrivateNameInSignature];
    assert_eq!(flaws(sloppy), all.into());
}

#[test]
fn the_output_has_none() {
    let mut matched = BTreeSet::new();
    for input in inputs() {
        let mut reader = Reader::read(expand(input.clone()));
        // Code that may not return, or that no step can reach, has to stand under a constant test.
        if !is_plain(&input) {
            reader.flaws.retain(|(flaw, _)| *flaw != Flaw::ConstantTest);
        }
        assert_eq!(reader.flaws.first(), None, "in the expansion of {input}");
        matched.append(&mut reader.matched);
    }
    for kind in ["MState", "__MLeaf", "__MData", "__M_", "__MIn_", "__MData_"] {
        assert!(
            matched.iter().any(|name| name.starts_with(kind)),
            "no `match` on a {kind} was seen"
        );
    }
}

/// Whether its lints are on, and find nothing.
fn is_plain(input: &TokenStream) -> bool {
    !words(input.clone()).contains("allow")
        && fsm_check::compile(input.clone()).diagnostics.is_empty()
}
