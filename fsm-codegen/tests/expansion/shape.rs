//! What holds of the output for any machine, or for a kind of machine.

use super::{expand, for_each_level, snapshots};
use fsm_random::{Dressing, Sample};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::BTreeSet;
use syn::visit::Visit;

/// The machines of the snapshots, and random ones that cover every feature between them.
pub fn inputs() -> impl Iterator<Item = TokenStream> {
    let random = (0..16).flat_map(|seed| {
        [Dressing::Full, Dressing::Bare]
            .map(|it| Sample::with_extras(seed, it).source.parse().unwrap())
    });
    snapshots::NAMES.into_iter().map(snapshots::input).chain(random)
}

pub fn words(tokens: TokenStream) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for_each_level(tokens, &mut |trees| {
        let is_word = |tree: &&TokenTree| matches!(tree, TokenTree::Ident(_));
        words.extend(trees.iter().filter(is_word).map(TokenTree::to_string));
    });
    words
}

#[test]
fn is_the_same_twice() {
    for input in inputs() {
        let [first, second] = [(); 2].map(|()| expand(input.clone()).to_string());
        assert!(first == second, "{input}");
    }
}

#[test]
fn has_no_unsafe_dyn_or_allocation() {
    for input in inputs() {
        let ours = &words(expand(input.clone())) - &words(input.clone());
        for banned in ["unsafe", "dyn", "alloc", "std", "Box", "Vec"] {
            assert!(!ours.contains(banned), "`{banned}` in the expansion of {input}");
        }
    }
}

/// What a machine needs only if it can fault, keep time or queue events.
const RUNTIME: [&str; 6] = ["or_panic", "Budget", "Timer", "Stopwatch", "Raised", "Kept"];

#[test]
fn a_machine_that_cannot_fault_has_no_panic_counter_or_queue() {
    let busy = words(expand(quote! {
        machine Busy {
            events { Ping }
            state A(count: u8 = 0) {
                defer Ping;
                every period() if elapsed!().is_zero() do { *count += 1; raise!(Ping) }
            }
        }
    }));
    assert_eq!(RUNTIME.iter().find(|it| !busy.contains(**it)), None, "it has been renamed");

    let panics = ["panic", "unreachable", "assert", "unwrap", "expect"];
    for name in ["turnstile", "turnstile_table", "regions", "settling", "history"] {
        let plain = words(expand(snapshots::input(name)));
        assert_eq!(
            RUNTIME.iter().chain(&panics).find(|it| plain.contains(**it)),
            None,
            "in {name}"
        );
    }
    for name in ["nested", "defer"] {
        let plain = words(expand(snapshots::input(name)));
        assert_eq!(
            RUNTIME[..2].iter().chain(&panics).find(|it| plain.contains(**it)),
            None,
            "in {name}"
        );
    }
}

#[test]
fn a_table_serves_an_existing_enum_too() {
    let output = expand(quote! {
        machine Gate { events: Input; state Shut { on Coin => Open; } state Open { on Push => Shut; } }
    });
    assert!(words(output).contains("__TABLE"));
}

#[test]
fn the_inline_option_reaches_every_method_that_steps() {
    let forced = |options: TokenStream| {
        let output = expand(quote! {
            #options machine M(x: &mut u8) {
                events { Go }
                phases { late }
                goto B;
                state A { on Go => B do { *x += 1 } update { *x += 2 } late { *x += 3 } }
                state B;
            }
        });
        let mut forced = ForcedMethods::default();
        forced.visit_file(&syn::parse2(output).unwrap());
        forced.0
    };
    let (with, without) = (forced(quote!(#[fsm(inline)])), forced(quote!()));
    for method in ["handle", "update", "late", "goto"] {
        for name in [method.to_owned(), format!("try_{method}"), format!("__{method}")] {
            assert!(with.contains(&name) && !without.contains(&name), "{name}");
        }
    }
}

/// The methods that have `inline(always)`, under any condition.
#[derive(Default)]
struct ForcedMethods(Vec<String>);

impl Visit<'_> for ForcedMethods {
    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        let attributes = &method.attrs;
        if words(quote!(#(#attributes)*)).contains("always") {
            self.0.push(method.sig.ident.to_string());
        }
    }
}
