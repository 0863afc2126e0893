//! The ways out of a piece of code, and the variables that it leaves behind.

use super::block;
use crate::code::{Exits, Returned};

/// The exits of a block, by the words that make them.
fn exits(statements: &str) -> Vec<&'static str> {
    let Exits { question, bare_return, error_return, wait, .. } = block(statements).exits;
    let all = [(question, "?"), (bare_return, "return"), (error_return, "Err"), (wait, "await")];
    all.into_iter().filter_map(|(span, word)| span.map(|_| word)).collect()
}

#[test]
fn an_exit_of_the_code_itself_is_found() {
    for (statements, expected) in [
        ("a()?;", "?"),
        ("let a = [b(c?.d)];", "?"),
        ("if a? { b }", "?"),
        ("match a { B if c? => {} _ => {} }", "?"),
        ("println!(\"{}\", a?)", "?"),
        ("a(|b| b, c?)", "?"),
        ("$(a?).b()", "?"),
        ("#[allow(unused)] let a = 1; b?;", "?"),
        ("let Some(a) = b else { return };", "return"),
        ("match a { B => return, _ => {} }", "return"),
        ("#[cfg(a)] b(); for c in d { return; }", "return"),
        ("return Err(a)", "Err"),
        ("return Result::<(), E>::Err(a);", "Err"),
        ("return $(Err(a));", "Err"),
        ("a().await.b()", "await"),
    ] {
        assert_eq!(exits(statements), [expected], "{statements}");
    }
}

#[test]
fn an_exit_of_something_else_or_under_an_attribute_is_not() {
    for statements in [
        "let a = || b?;",
        "a(|| -> R { b?; return Err(c) })",
        "let a = async { b.await?; return; };",
        "fn a<T: ?Sized>() -> R { b?; return Err(c) }",
        "macro_rules! a { ($($b:tt),* $(,)?) => { return } }",
        "info!(?a); mine!(b?);",
        "#[cfg(a)] b()?;",
        "#![cfg(a)] b(); return;",
        "match a { #[cfg(b)] C => return, _ => {} }",
        "a(#[cfg(b)] c?); D { #[cfg(b)] e: f? };",
    ] {
        assert_eq!(exits(statements), [""; 0], "{statements}");
    }
}

#[test]
fn code_may_fail_only_where_it_is_allowed_to() {
    for (statements, can_fail) in
        [("a()?", true), ("bail!(a)", true), ("return Err(a)", true), ("a(); return", false)]
    {
        let mut code = block(statements);
        assert!(!code.flow.may_fail);
        code.allow_failure();
        assert_eq!(code.flow.may_fail, can_fail, "{statements}");
    }
}

#[test]
fn each_return_is_told_by_its_value() {
    let code = block("if a { return } if b { return Err(c) } d(|| return 1); return e");
    let returns: Vec<_> = code.returns.iter().map(|it| (it.value, it.is_own)).collect();
    let (nothing, error, other) = (Returned::Nothing, Returned::Error, Returned::Other);
    assert!(returns == [(nothing, true), (error, true), (other, false), (other, true)]);
}

#[test]
fn only_its_own_statements_declare_its_variables() {
    let code = block(
        "let a = { let no = 1; no }; let (mut b, C { d, e: f }): T = g;
        let Some(h) = i else { let no = 1; panic!() }; if let Some(no) = j {} $(let $(k) = 1);",
    );
    let names: Vec<_> = code.variables().iter().map(|it| it.name.to_string()).collect();
    assert_eq!(names, ["a", "b", "d", "f", "h", "k"]);
}
