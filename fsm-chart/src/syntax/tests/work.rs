//! Bindings, `try`, choices, labels and `catch`.

use super::{chart, chart_of, one_error, transitions, with_fragments};
use crate::chart::{Chart, MAX_OUTCOMES, StateId, Transition, TransitionId, Trigger};
use crate::code::{Intrinsic, text};
use crate::lint::{Level, Lint};
use crate::syntax::nesting::MAX_BRACKETS;

fn machine(items: &str) -> String {
    format!(
        "machine M {{ events {{ A }} error: E; state S {{ {items} }} state T; state U(n: u8); }}"
    )
}

/// The clauses of the first transition's guard, as `pattern <- value`.
fn clauses(chart: &Chart) -> Vec<String> {
    let clauses = chart.transitions[0].work.clauses.iter();
    clauses
        .map(|clause| match &clause.pattern {
            Some(it) => format!("{} <- {}", text(&it.tokens), text(&clause.value.tokens)),
            None => text(&clause.value.tokens),
        })
        .collect()
}

fn bindings(transition: &Transition) -> Vec<String> {
    transition.bindings.iter().map(|it| it.name.to_string()).collect()
}

fn answers(chart: &Chart) -> Vec<&str> {
    chart.transitions.iter().flat_map(|it| &it.case).map(|it| it.answer.as_str()).collect()
}

#[test]
fn a_condition_comes_apart_beside_each_let() {
    for (condition, expected) in [
        ("a && b || c", &[][..]),
        ("if let Some(a) = b && c { a } else { d }", &[]),
        ("let Some(a) = b", &["Some(a) <- b"]),
        ("a && b && let C { d } = e && f && g", &["a && b", "C { d } <- e", "f && g"]),
        ("let A | B = &&c && let 0..=9 = d", &["A | B <- &&c", "0..=9 <- d"]),
        (
            "(a || b) && let c = match d { _ => e && f }",
            &["(a || b)", "c <- match d { _ => e && f }"],
        ),
        ("let Ok(a) = b::<C, D>()? && a.await", &["Ok(a) <- b::<C, D>()?", "a.await"]),
    ] {
        for item in
            ["on A if _ => T;", "when _ for 1s => T;", "when _ try {} => T;", "ignore A if _;"]
        {
            assert_eq!(clauses(&chart(&machine(&item.replace('_', condition)))), expected);
        }
    }
}

#[test]
fn each_outcome_is_a_transition_with_the_bindings_on_its_way() {
    let chart = chart(&machine(
        "'t: every 1s if let Some(a) = x try { let b = y?; } => match z {
            P(c) if let Some(d) = c => U(d),
            Q => if let Some(e) = w { external S } else { T do { v() } }
            | R { f } | V(f) => { do {} }
            _ => match k { true => [T], false => T do {} },
        };
        done try {} on A try {} do {}",
    ));
    let head = "every 1s if let Some(a) = x";
    let written = transitions(&chart);
    let effects: Vec<_> = written.iter().filter_map(|it| it.strip_prefix(head)).collect();
    assert_eq!(effects, [" => U(d)", " => S", " => T do", " do", " => T", " => T do"]);
    assert_eq!(chart.heads(StateId(1)).map(|id| id.0).collect::<Vec<_>>(), [0, 6, 7]);
    assert!(chart.transitions[1].external && !chart.transitions[2].external);
    let bound: Vec<_> = chart.transitions[..5].iter().map(|it| bindings(it).concat()).collect();
    assert_eq!(bound, ["abcd", "abe", "ab", "abf", "ab"]);
    assert_eq!(answers(&chart)[1..3], ["Q, if let Some(e) = w", "Q, else"]);
}

#[test]
fn a_chain_of_else_if_has_one_answer_for_each_branch() {
    let chart = chart(&machine("on A => if a { S } else if b { T } else if c { S } else { T }"));
    assert_eq!(answers(&chart), ["then", "else if b", "else if c", "else"]);
}

#[test]
fn an_arm_sets_the_lint_levels_of_its_outcomes() {
    let chart = chart(&machine(
        "#[fsm(deny(dead_end))] on A => match a {
            /** Docs. */ #[fsm(allow(dead_end))] 0 => if b { S } else { T }
            _ => T,
        }",
    ));
    let levels: Vec<_> = chart.transitions.iter().map(|it| it.levels.last().copied()).collect();
    assert_eq!(
        levels,
        [Level::Allow, Level::Allow, Level::Deny].map(|it| Some((Lint::DeadEnd, it)))
    );
}

#[test]
fn the_limit_on_outcomes_is_exact_and_is_one_error() {
    let shapes: [fn(usize) -> String; 3] = [
        |count| format!("match a {{ {} }}", "_ => T,".repeat(count)),
        |count| format!("match a {{ {} }}", "_ => { T }".repeat(count)),
        |count| format!("{} {{ T }}", "if a { T } else ".repeat(count - 1)),
    ];
    for shape in shapes {
        let source = |count| machine(&format!("on A => {} done => T;", shape(count)));
        assert_eq!(chart(&source(MAX_OUTCOMES)).transitions.len(), MAX_OUTCOMES + 1);
        for count in [MAX_OUTCOMES + 1, MAX_OUTCOMES + 2, 20 * MAX_OUTCOMES] {
            assert_eq!(transitions(&one_error(&source(count), "256").unwrap()), ["done => T"]);
        }
    }
}

#[test]
fn choices_nested_as_deep_as_brackets_may_be_fit_the_compilers_stack() {
    let deepest = || {
        for (open, close) in [("match a { _ => ", "}"), ("if a { ", "} else { T }")] {
            let [open, close] = [open, close].map(|it| it.repeat(MAX_BRACKETS - 2));
            chart(&machine(&format!("on A => {open} T {close}")));
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn catch_takes_any_pattern() {
    for pattern in [
        "_",
        "ref e",
        "mut e @ (E::A | E::B(..))",
        "| E::A { b, .. } | e::c { d: 1 }",
        "E::<A, B>::C { ref d }",
        "<E as F>::G",
        "-1..=9 | 20..",
        "&[a, ..]",
        "(a, b)",
        "\"text\"",
        "m! { a }",
    ] {
        for rest in [";", "if a;", "=> T;", "do {}", "try {} => T;"] {
            let chart = chart(&machine(&format!("catch {pattern} {rest}")));
            let Trigger::Catch(read) = &chart.transitions[0].trigger else { panic!("{pattern}") };
            assert_eq!(text(&read.tokens), text(&pattern.parse().unwrap()));
        }
    }
}

#[test]
fn a_phase_may_be_named_like_a_later_word() {
    for phases in ["catch, error, new, elapsed", "r#catch, r#error, r#new, r#elapsed"] {
        let chart = chart(&format!(
            "machine M {{
                error {{}} error: E; catch (dt) {{}} catch (e) => catch;
                state catch {{ catch {{}} error(dt) {{}} new {{}} elapsed {{}} goto error, catch; }}
                state error(catch: error = error);
                phases {{ {phases} }}
            }}"
        ));
        let hooks: Vec<_> = chart.states.iter().map(|it| it.frame_hooks.len()).collect();
        assert_eq!((hooks, chart.transitions.len()), (vec![2, 4, 0], 3));
    }
    one_error("#[fsm(new)] machine M { phases { new } state S; }", "cannot be named");
}

#[test]
fn reset_is_ours_only_with_the_label_of_a_timer() {
    let calls = |code: &str| {
        let chart = chart(&machine(&format!("'t: after 1s => T; enter {{ {code} }}")));
        let count = chart[StateId(1)].enter[0].calls_of(Intrinsic::Reset).count();
        assert_eq!(chart.transitions[0].is_reset, count > 0);
        count
    };
    assert_eq!(calls("reset!('t); if a { reset!['t,] }"), 2);
    assert_eq!(calls("reset!(); reset!(t); reset!('u); reset!('t, 1); other::reset!('t)"), 0);
}

#[test]
fn fragments_stand_in_every_part() {
    let chart = chart_of(with_fragments(
        "#[fsm(state_attr($(serde(tag = \"t\"))))] machine M {
            events { A } error: $(Box<dyn Error>);
            state S {
                $('t): when let $(Some(a)) = $(x || y) && $(p || q) for $(1s)
                    try $({ $(let b = 1); reset!($('t)) })
                    => match $(P { z }) { $(P | Q) if $(c < d) => $(U(1)), $(_) => $(T) do $({}) }
                catch $(E::A) { e } => $(if f { S } else { T });
                on A => if $(g == h) $({ T }) else $({ $(match i { _ => $([S]) }) })
            }
            state T; state U(n: u8);
        }",
    ));
    assert_eq!(clauses(&chart), ["Some(a) <- x || y", "p || q"]);
    assert_eq!(bindings(&chart.transitions[0]), ["a", "b"]);
    assert_eq!(answers(&chart), ["P | Q if c < d", "_", "then", "else", "then", "else, i is _"]);
    assert!(chart[TransitionId(1)].is_reset && chart.options.state_attrs.len() == 1);
}
