//! The scanner never claims what syn's syntax tree contradicts.

use super::generate::samples;
use super::oracle::Oracle;
use crate::code::{Code, Runs};
use fastrand::Rng;
use quote::quote;

#[test]
fn uses_and_calls_agree_with_the_syntax_tree() {
    let (mut unmentioned, mut surely_used, mut understated) = (0, 0, 0);
    for (text, block) in samples::<syn::Block>("{ $s $s }", "etpsbo") {
        let Some(oracle) = Oracle::of(&block) else { continue };
        let code = Code::new(text.parse().unwrap());
        assert!(code.mentions("id") || !oracle.needs_variable, "a use is missed in {text}");
        assert!(!code.surely_uses("id") || oracle.counts_as_use, "a use is made up in {text}");
        assert_eq!(code.calls.len(), oracle.calls.len(), "{text}");
        for (call, &(_, runs)) in code.calls.iter().zip(&oracle.calls) {
            let is_cut_short = runs == Runs::Once && !code.flow.is_straight();
            let allowed = if is_cut_short { Runs::AtMostOnce } else { runs };
            assert!([allowed, Runs::Many].contains(&call.runs), "too much is claimed of {text}");
            understated += usize::from(call.runs != allowed);
        }
        unmentioned += usize::from(!code.mentions("id") && text.contains("id"));
        surely_used += usize::from(code.surely_uses("id"));
    }
    // A scanner that always gave up would pass all of the above.
    assert!(unmentioned > 100 && surely_used > 1000, "{unmentioned}, {surely_used}");
    assert!(understated < 5, "{understated}");
}

#[test]
fn rewritten_code_is_still_rust() {
    for (text, _) in samples::<syn::Block>("{ a(move |a| { raise!(A); $e } $o $e, $e); $s }", "") {
        // These two would change where a statement ends: a wrapped future before an operator, which
        // no future has, and a call in braces, which this test replaces by parentheses.
        if text.contains("async move {") || text.contains("raise! {") {
            continue;
        }
        let code = Code::new(text.parse().unwrap());
        let rewritten = code.rewrite(None, &|_, _| quote!((())), Some(&quote!(a();)));
        assert!(syn::parse2::<syn::Block>(rewritten.clone()).is_ok(), "{text}\n{rewritten}");
    }
}

#[test]
fn damaged_code_is_scanned_without_a_panic() {
    let mut rng = Rng::with_seed(1);
    for (text, _) in samples::<syn::Block>("{ $s $s }", "") {
        let mut words: Vec<_> = text.split_inclusive([' ', '.', '!', '<', '|', ':']).collect();
        for _ in 0..3 {
            let (from, to) = (rng.usize(..words.len()), rng.usize(..words.len()));
            if !words[to].contains(['(', ')', '[', ']', '{', '}']) {
                words[to] = if rng.bool() { words[from] } else { "" };
            }
        }
        let Ok(tokens) = words.concat().parse() else { continue };
        let code = Code::new(tokens);
        let rewritten = code.rewrite(None, &|_, _| quote!(replaced), Some(&quote!(a();)));
        assert_eq!(rewritten.to_string().contains("replaced"), !code.calls.is_empty(), "{text}");
    }
}
