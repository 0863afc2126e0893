//! Machines with random damage are read to the end, and never in silence if something is lost.

use crate::cfg::Answers;
use crate::read;
use proc_macro2::{Group, TokenStream, TokenTree};

const MACHINE: &str = "
    #[cfg_attr(a, fsm(new, start_in), cfg(any(true, b = \"c\")))]
    machine M(#[cfg(not(a))] cx: &mut Cx, f: impl Fn()) {
        events { A(#[cfg(false)] u8, u8), #[cfg(a)] B { x: u8 } }
        phases { #[cfg(false)] late, catch }
        error: E;
        catch E::A { b } | E::B(b) if b > 0 try { b? } => S;
        state S(x: u8 = 1) {
            'a: when let Some(b) = cx.b() && b for 1s => T(#[cfg(a)] b);
            on A(#[cfg(false)] y, z) try { let w = z?; reset!('a) } => match w {
                #[cfg(false)] 0 => external S,
                1 | 2 if *x > 1 => if let P { q } = w { T(q) } else if w { do {} } else { [S] }
                _ => do { #[cfg(a)] raise!(C); return Err(e) }
            }
        }
        #[cfg(false)] state U { events { C } }
        #[cfg(a)] state T(y: u8);
        state V {
            #[fsm(keep)] deep history H;
            state W { run kid: a::Kid<u8>(#[cfg(a)] f, cx); forward A(z) if kid.b(z); done => H; }
        }
    }";

fn all_trees(tokens: TokenStream, into: &mut Vec<TokenTree>) {
    for tree in tokens {
        if let TokenTree::Group(group) = &tree {
            all_trees(group.stream(), into);
        }
        into.push(tree);
    }
}

/// Drops a few tokens, and replaces or follows a few with any of the spares.
fn damaged(tokens: TokenStream, spares: &[TokenTree], random: &mut fastrand::Rng) -> TokenStream {
    let mut trees = Vec::new();
    for tree in tokens {
        let tree = match tree {
            TokenTree::Group(it) => {
                Group::new(it.delimiter(), damaged(it.stream(), spares, random)).into()
            }
            other => other,
        };
        let roll = random.usize(..spares.len());
        trees.extend((roll > 1).then_some(tree));
        trees
            .extend((roll == 1 || roll == 2).then(|| spares[random.usize(..spares.len())].clone()));
    }
    trees.into_iter().collect()
}

#[test]
fn a_machine_that_is_not_whole_has_an_error_or_a_question() {
    let (original, mut spares): (TokenStream, _) = (MACHINE.parse().unwrap(), Vec::new());
    all_trees(original.clone(), &mut spares);
    assert!(read(original.clone()).diagnostics.is_empty());
    for seed in 0..500 {
        let mutant = damaged(original.clone(), &spares, &mut fastrand::Rng::with_seed(seed));
        let mut input = Answers { can_ask: seed % 4 == 0, ..Answers::default() }.token();
        input.extend(mutant.clone());
        let compiled = read(input);
        let switches = &compiled.switches;
        let asks = |it: &crate::cfg::Undecided| !it.questions(&switches.answers).is_empty();
        assert!(switches.undecided.iter().all(asks), "{mutant}");
        let is_waiting = switches.answers.can_ask && !switches.undecided.is_empty();
        let is_whole = compiled.machines.iter().any(|it| it.is_whole);
        let is_off = !switches.machines_off.is_empty();
        assert!(is_whole || is_waiting || is_off || !compiled.diagnostics.is_empty(), "{mutant}");
    }
}
