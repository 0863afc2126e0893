use super::{block, code};
use crate::code::{Call, Runs, text};
use quote::quote;

#[test]
fn a_call_claims_no_more_than_its_place_allows() {
    use Runs::{AtMostOnce, Many, Once};
    for (statements, expected) in [
        ("raise!(A)", Once),
        ("f(); raise!(A); g()", Once),
        ("if a { b } raise! { A } c()", Once),
        ("for a in b { } fn f() -> ! { g() } raise!(A);", Once),
        ("fn f<'a>() -> &'a ! { g() } raise!(A);", AtMostOnce),
        ("raise!(A).f()", AtMostOnce),
        ("#[cfg(a)] raise!(A);", AtMostOnce),
        ("if a { return } raise!(A)", AtMostOnce),
        ("m!(); raise!(A)", AtMostOnce),
        ("{ raise!(A) }", AtMostOnce),
        ("if a { raise!(A) }", AtMostOnce),
        ("match a { 0 => raise!(A), _ => {} }", AtMostOnce),
        ("f(|| 1, raise!(A))", AtMostOnce),
        ("let a = b || is_in!(A);", AtMostOnce),
        ("loop { raise!(A) }", Many),
        ("while is_in!(A) { }", Many),
        ("for a in b { if a { raise!(A) } }", Many),
        ("f(|a, b| raise!(A))", Many),
        ("let a = async { raise!(A) };", Many),
        ("match a { 0 | 1 if is_in!(A) => {} }", Many),
        ("macro_rules! m { () => { raise!(A); } }", Many),
        ("fn f() { raise!(A) }", Many),
        ("m! { raise!(A); }", Many),
        ("assert!(is_in!(A))", Many),
    ] {
        let runs: Vec<_> = block(statements).calls.iter().map(|call| call.runs).collect();
        assert_eq!(runs, [expected], "{statements}");
    }
}

#[test]
fn a_payload_is_the_group_after_the_name() {
    for (arguments, payload, is_constant) in [
        ("A", None, true),
        ("A,", None, true),
        ("A(1, -2, B::C),", Some("(1, -2, B::C)"), true),
        ("$(A { b: (), c: [0; 9] })", Some("{ b: (), c: [0; 9] }"), true),
        ("A(b)", Some("(b)"), false),
        ("A { b }", Some("{ b }"), false),
        ("A { b: f() }", Some("{ b: f() }"), false),
        ("A(is_in!(B))", Some("(is_in!(B))"), false),
    ] {
        let call = block(&format!("raise!({arguments})")).calls.remove(0);
        let found = call.payload().map(|group| text(&quote!(#group)));
        assert_eq!((found.as_deref(), call.has_constant_payload()), (payload, is_constant));
    }
}

/// Each call becomes `call(index, arguments)`, and `first();` is put before a `move`.
fn rewritten(source: &str) -> String {
    let replace = |index: usize, call: &Call| {
        let (index, arguments) = (syn::Index::from(index), &call.arguments);
        quote!(call(#index, #arguments))
    };
    text(&code(source).rewrite(
        Some(&|_, _| Some(quote!(break 'body))),
        &replace,
        Some(&quote!(first();)),
    ))
}

#[test]
fn calls_are_replaced_with_their_index() {
    assert_eq!(
        rewritten("{ raise!(A(is_in!(B))); if other::raise!(C) { return } m!(raise!(D)) }"),
        "{ call(0, A(call(1, B))); if other::raise!(C) { break 'body } m!(call(2, D)) }"
    );
}

#[test]
fn what_moves_a_raise_is_wrapped_if_it_is_not_the_last_to_raise() {
    for (source, expected) in [
        ("f(move |a, b| raise!(A), c)", "f({ first(); move |a, b| call(0, A) }, c)"),
        ("async move { raise!(A) }.await", "{ first(); async move { call(0, A) } }.await"),
        (
            "f(async move || -> () { g(move || raise!(A)) })",
            "f({ first(); async move || -> () { g({ first(); move || call(0, A) }) } })",
        ),
        (
            "match move || raise!(A) { f => f() }",
            "match { first(); move || call(0, A) } { f => f() }",
        ),
        ("f(move || is_in!(A))", "f(move || call(0, A))"),
    ] {
        for (outer, rewritten_outer) in
            [("{ _; raise!(B) }", "{ _; call(1, B) }"), ("loop { _ }", "loop { _ }")]
        {
            let expected = rewritten_outer.replace('_', expected).parse().unwrap();
            assert_eq!(rewritten(&outer.replace('_', source)), text(&expected), "{source}");
        }
    }
}

#[test]
fn the_whole_code_is_wrapped_for_the_last_closure_or_one_in_a_macro() {
    for (source, expected) in [
        ("{ f(move || raise!(A)) }", "{ first(); { f(move || call(0, A)) } }"),
        ("{ loop { m!(move || raise!(A)) } }", "{ first(); { loop { m!(move || call(0, A)) } } }"),
    ] {
        assert_eq!(rewritten(source), expected);
    }
}
