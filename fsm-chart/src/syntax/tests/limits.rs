//! These run on a test thread, whose stack is smaller than the compiler's.

use super::{chart, one_error};
use crate::chart::{MAX_DEPTH, MAX_STATES};
use crate::code::extent::MAX_RUST_NESTING;
use crate::syntax::nesting::MAX_BRACKETS;

fn flat(count: usize) -> String {
    format!("machine M {{ {} }}", (0..count).map(|n| format!("state S{n};")).collect::<String>())
}

fn nested(depth: usize) -> String {
    let open: String = (0..depth).map(|n| format!("state S{n} {{")).collect();
    format!("machine M {{ {open} {} }}", "}".repeat(depth))
}

fn wrapped(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn the_limits_on_states_are_exact() {
    assert_eq!(chart(&flat(MAX_STATES)).states.len(), MAX_STATES + 1);
    assert_eq!(chart(&nested(MAX_DEPTH)).states[MAX_DEPTH].depth, MAX_DEPTH);
    assert!(one_error(&flat(MAX_STATES + 1), "4096").is_none());
    assert!(one_error(&flat(3 * MAX_STATES), "4096").is_none());
    for depth in [MAX_DEPTH + 1, MAX_BRACKETS - 1, 20_000] {
        assert!(one_error(&nested(depth), "64").is_none());
    }
}

#[test]
fn brackets_up_to_the_limit_fit_the_stack() {
    for (before, open, core, after) in [
        ("assert never", "!(", "S", ";"),
        ("on", "(", "A", ";"),
        ("when", "(", "is_in!(S)", ";"),
        ("after", "(", "d", ";"),
    ] {
        let source = |depth| {
            let deep = wrapped(open, core, ")", depth);
            format!("machine M {{ events {{ A }} state S; {before} {deep} {after} }}")
        };
        chart(&source(MAX_BRACKETS - 2));
        one_error(&source(MAX_BRACKETS), "nested more than");
    }
}

#[test]
fn deep_rust_without_brackets_is_refused() {
    for (open, close) in
        [("&", ""), ("A<", ">"), ("*const ", ""), ("fn() -> ", ""), ("<", " as A>::B")]
    {
        for place in [
            "machine M(x: TYPE) { state S; }",
            "machine M<T: Into<TYPE>> { state S; }",
            "machine M<T> where TYPE: Copy { state S; }",
            "machine M { events { A(TYPE) } state S; }",
            "machine M { state S(x: TYPE = 0); }",
        ] {
            let source = |depth| place.replace("TYPE", &wrapped(open, "u8", close, depth));
            chart(&source(MAX_RUST_NESTING / 4));
            one_error(&source(1500), "deep");
        }
    }
    for chain in ["!", "-", "1 + ", "a = "] {
        let deep = wrapped(chain, "1", "", 3000);
        one_error(&format!("#[doc = {deep}] machine M {{ state S; }}"), "deep");
        one_error(&format!("machine M {{ events {{ A = {deep} }} state S; }}"), "deep");
    }
}

#[test]
fn the_deepest_rust_that_is_let_through_fits_the_stack() {
    for (open, close) in [("&", ""), ("A<", ">"), ("(", ",)"), ("[", "]")] {
        let ty = wrapped(open, "u8", close, MAX_RUST_NESTING - 1);
        chart(&format!("machine M(x: {ty}) {{ events {{ A({ty}) }} state S; }}"));
    }
}

#[test]
fn long_is_not_deep() {
    let negations = "!".repeat(50_000);
    let terms = "S && ".repeat(10_000);
    let fields = "/** Docs. */ pub x: &'static Map<A, B>,".repeat(200);
    let calls = ".a()".repeat(200);
    let chart = chart(&format!(
        "#[tool(x{calls})] machine M {{ events {{ A {{ {fields} }} }} state S; assert never {terms} {negations} S; }}"
    ));
    assert_eq!(chart.claims.len(), 1);
}
