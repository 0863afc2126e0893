//! What holds of the output for any machine, or for a kind of machine.

use super::{expand, snapshots};
use fsm_random::{Dressing, Sample};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::BTreeSet;

/// The machines of the snapshots, and random ones that cover every feature between them.
fn inputs() -> impl Iterator<Item = TokenStream> {
    let random = (0..16).flat_map(|seed| {
        [Dressing::Full, Dressing::Bare].map(|it| Sample::new(seed, it).source.parse().unwrap())
    });
    snapshots::NAMES.into_iter().map(snapshots::input).chain(random)
}

/// Calls `visit` on these tokens, and on those inside each pair of brackets.
fn for_each_level(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let trees: Vec<_> = tokens.into_iter().collect();
    visit(&trees);
    for tree in trees {
        if let TokenTree::Group(group) = tree {
            for_each_level(group.stream(), visit);
        }
    }
}

fn word(tree: &TokenTree) -> Option<String> {
    if let TokenTree::Ident(ident) = tree { Some(ident.to_string()) } else { None }
}

fn words(tokens: TokenStream) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for_each_level(tokens, &mut |trees| words.extend(trees.iter().filter_map(word)));
    words
}

/// For each `match` whose first arm names a state, whether it has a `_` arm.
fn wildcards_over_states(tokens: TokenStream) -> Vec<bool> {
    let is_state_enum = |name: String| {
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
        ["State", "Leaf", "Region"].iter().any(|kind| name.ends_with(kind))
    };
    let is_arrow = |pair: &[TokenTree]| matches!(pair, [TokenTree::Punct(a), TokenTree::Punct(b)] if (a.as_char(), b.as_char()) == ('=', '>'));
    let mut found = Vec::new();
    for_each_level(tokens, &mut |trees| {
        if trees.first().and_then(word).is_some_and(is_state_enum) && trees.windows(2).any(is_arrow)
        {
            let is_wild =
                |it: &[TokenTree]| word(&it[0]).as_deref() == Some("_") && is_arrow(&it[1..]);
            found.push(trees.windows(3).any(is_wild));
        }
    });
    found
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

#[test]
fn names_every_state_in_a_match() {
    let lazy = quote!(match state {
        __MRegion1::A => {}
        _ => {}
    });
    assert_eq!(wildcards_over_states(lazy), [true]);

    let mut matches = 0;
    for input in inputs() {
        let wildcards = wildcards_over_states(expand(input.clone()));
        assert!(!wildcards.contains(&true), "a `_` arm over the states of {input}");
        matches += wildcards.len();
    }
    assert!(matches > 100, "only {matches} were recognised");
}

#[test]
fn a_plain_machine_has_no_panic_timer_or_queue() {
    let runtime = ["or_panic", "live", "Budget", "Timer", "Stopwatch", "Raised", "Kept"];
    let busy = words(expand(quote! {
        machine Busy {
            events { Ping }
            state A(count: u8 = 0) {
                defer Ping;
                every 1s if elapsed!().is_zero() do { *count += 1; raise!(Ping) }
            }
        }
    }));
    assert_eq!(runtime.iter().find(|it| !busy.contains(**it)), None, "it has been renamed");

    let panics = ["panic", "unreachable", "assert", "unwrap", "expect"];
    for name in ["turnstile", "turnstile_table", "regions"] {
        let plain = words(expand(snapshots::input(name)));
        assert_eq!(
            runtime.iter().chain(&panics).find(|it| plain.contains(**it)),
            None,
            "in {name}"
        );
    }
}

/// States that lead round in a ring, all on the same events.
fn ring(prefix: &str, length: usize, has_code: bool) -> String {
    let state = |at| {
        let (next, previous) = ((at + 1) % length, (at + length - 1) % length);
        let (hooks, end) =
            if has_code { ("enter { a() } exit { b() }", "do { c() }") } else { ("", ";") };
        format!(
            "state {prefix}{at} {{ {hooks} on Next => {prefix}{next} {end} on Back => {prefix}{previous} {end} }}"
        )
    };
    (0..length).map(state).collect()
}

fn tokens_generated(states: &str) -> usize {
    let input = format!("machine M {{ events {{ Next, Back }} {states} }}");
    let mut count = 0;
    for_each_level(expand(input.parse().unwrap()), &mut |trees| count += trees.len());
    count
}

fn regions_of_eight(count: usize, has_code: bool) -> usize {
    let region = |at| format!("state R{at} {{ {} }}", ring(&format!("R{at}S"), 8, has_code));
    let regions: String = (0..count).map(region).collect();
    tokens_generated(&format!("parallel state All {{ {regions} }}"))
}

/// Every region reacts to every event, which is the worst case.
#[test]
fn regions_add_up_rather_than_multiply() {
    for has_code in [false, true] {
        let [sixteen, twice] = [16, 32].map(|count| regions_of_eight(count, has_code));
        let flat = tokens_generated(&ring("S", 128, has_code));
        assert!(sixteen <= 4 * flat, "{sixteen} tokens for 16 regions, {flat} for flat states");
        assert!(twice <= 2 * sixteen, "{twice} tokens for 32 regions, {sixteen} for 16");
    }
}
