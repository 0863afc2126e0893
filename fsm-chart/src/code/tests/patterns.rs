use crate::code::PatternFacts;
use crate::syntax::tests::with_fragments;
use proc_macro2::TokenTree;

fn facts(payload: &str) -> PatternFacts {
    match with_fragments(payload).into_iter().next() {
        Some(TokenTree::Group(group)) => PatternFacts::new(&group),
        _ => panic!("{payload} is no group"),
    }
}

#[test]
fn bindings_are_the_lone_lowercase_names() {
    for (payload, expected, may_bind) in [
        ("(a, ref mut b, c @ 1..=9, _, ..)", &["a", "b", "c"][..], true),
        ("{ a, label: Some([b, ..]), c: io::Kind::Other }", &["a", "b"], true),
        ("(Ok(a) | Err($(a)))", &["a"], true),
        ("(MAX)", &[], true),
        ("(None, true, m::n, m!(), $(Point) { x: 0 })", &[], false),
    ] {
        let facts = facts(payload);
        assert_eq!(
            Vec::from_iter(facts.bindings.iter().map(|it| &it.name)),
            Vec::from_iter(expected),
            "{payload}"
        );
        assert_eq!(facts.may_bind, may_bind, "{payload}");
    }
}

#[test]
fn the_text_of_a_literal_is_no_part_of_the_pattern() {
    let plain = facts("('|', \"ref mut a\", ref b, mut c)");
    assert!(!plain.has_alternatives && !plain.borrows_mutably);
    let nested = facts("(Some((1 | 2, ref mut a)))");
    assert!(nested.has_alternatives && nested.borrows_mutably);
}
