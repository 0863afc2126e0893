use super::{chart, compiled, state_names, transitions};
use crate::chart::{Condition, Delay, Events, Kind, StateId};
use crate::code::text;
use crate::lint::{Level, Lint};
use proc_macro2::TokenStream;

fn tokens(source: &str) -> String {
    text(&source.parse::<TokenStream>().unwrap())
}

#[test]
fn reads_the_header() {
    let chart = chart(
        "/// Docs.
        #[cfg(unix)]
        #[fsm(queue = 0x10, max_steps = 5_000, fields, state_derive(Debug, serde::Serialize),)]
        #[fsm(allow(all), deny(dead_end,), serde, crowd, drive, inline)]
        pub(crate) machine M<'a, T: Fn(u8) -> u8, const N: usize>(
            map: &mut Map<K, Vec<T>>, run: impl for<'b> Fn(&'b u8) -> u8, all: [u8; if N > 1 { 1 } else { 2 }],
        ) where T: Into<Wrap<{ N + 1 }>> {
            #[cfg_attr(test, derive(Debug))]
            events<'e> { A, /** Docs. */ B(&'e str), C { x: u8 } = 3, }
            phases { fixed, late, }
            hooks: (map.log, &mut map.other);
            state S;
        }",
    );
    assert_eq!(chart[StateId::ROOT].attrs.len(), 2);
    assert_eq!(chart[StateId::ROOT].levels.len(), Lint::ALL.len() + 1);
    assert_eq!(chart[StateId::ROOT].levels.last(), Some(&(Lint::DeadEnd, Level::Deny)));
    let options = &chart.options;
    assert_eq!((options.queue, options.max_steps, options.state_derives.len()), (16, 5000, 1));
    assert!(
        [options.fields, options.serde, options.crowd, options.drive, options.inline]
            .iter()
            .all(Option::is_some)
    );
    assert!(chart.generics.params.len() == 3 && chart.generics.where_clause.is_some());
    assert_eq!(chart.context.iter().map(|it| &it.name).collect::<Vec<_>>(), ["map", "run", "all"]);
    assert!(matches!(&chart.events, Events::Declared { attrs, .. } if attrs.len() == 1));
    assert_eq!(chart.event_names, ["A", "B", "C"]);
    assert_eq!(chart.phases, ["fixed", "late"]);
    assert!(chart.hooks.is_some());
    assert_eq!((chart.braces.start().line, chart.braces.end().line), (7, 13));
}

#[test]
fn reads_several_machines() {
    let compiled = compiled(
        "#[cfg(a)] machine M { state S; } #[cfg(b)] machine M { state S; }
        pub async machine N() { state S; }",
    );
    assert!(compiled.diagnostics.is_empty());
    let is_async: Vec<_> = compiled.machines.iter().map(|it| it.chart.is_async).collect();
    assert_eq!(is_async, [false, false, true]);
}

#[test]
fn numbers_states_in_preorder_and_transitions_as_written() {
    let chart = chart(
        "machine M {
            on A => external P;
            parallel state P {
                state L { state L1 { on | B(x) | C { y } if x > y => external [L2(x, y), R,]; }
                          state L2(a: u8, b: u8); }
                always do {};
                state R { ignore _; defer A if x for 1s; final state F; done => L; }
            }
            goto P, R,;
            when ready for wait() => P do {}
            every 1s if lucky;
            events { A, B(u8), C { y: u8 } }
        }",
    );
    assert_eq!(state_names(&chart), ["P", "L", "L1", "L2", "R", "F"]);
    assert_eq!((chart[StateId(1)].kind, chart[StateId(6)].kind), (Kind::Parallel, Kind::Final));
    assert_eq!((chart[StateId(2)].last, chart[StateId(4)].depth), (StateId(4), 3));
    assert_eq!(
        transitions(&chart),
        [
            "on A => P",
            "on B(x) | C { y } if x > y => L2(x)(y) => R",
            "always do",
            "on _",
            "defer A if x for 1s",
            "done => L",
            "goto => P",
            "goto => R",
            "when ready for wait() => P do",
            "every 1s if lucky",
        ]
    );
    assert!(!chart.transitions[0].external && chart.transitions[1].external);
}

#[test]
fn an_expression_ends_only_where_the_grammar_says() {
    for expr in [
        "a >= b && c <= d",
        "a < b || c > d",
        "a << 1 > b >> 1",
        "if a { b } else if c { d } else { e }",
        "a && if b { c } else { d }",
        "match a { A => true, _ => false }",
        "if let Some(ref a) | Other(a) = b && a.ok() { c } else { d }",
        "{ a; b }",
        "a as u8 > b as Wrap<A, B>",
        "health as u32 <= low && distance > range",
        "a as fn(u8) -> u8 == b",
        "f::<A, B>() == None::<Map<A, B>>",
        "<A as B<C, D>>::e()",
        "|a, b: Map<A, B>| -> bool { a }",
        "a.await == Point { x: 1 }",
        "unsafe { a } && &raw const b == c as *const _",
        "'a: loop { break 'a true }",
        "for a in b {} == ()",
        "on.state(after) && done",
        "matches!(a, B if c)",
        "body.",
    ] {
        let chart = chart(&format!(
            "machine M {{ state S(a: T = {expr}, b: U = {expr}) {{
                when {expr} for {expr} => T({expr}, {expr});
                after {expr} if {expr} do {{}}
            }} state T(c: T, d: T); }}"
        ));
        let [when, after] = &chart.transitions[..] else { panic!("{expr}") };
        let pieces: Vec<_> = [when, after]
            .into_iter()
            .flat_map(|it| [it.guard.as_ref(), it.trigger.delay().and_then(Delay::code)])
            .chain(when.targets[0].arguments.iter().map(Some))
            .chain(chart[StateId(1)].fields.iter().map(|it| it.default.as_ref()))
            .map(|code| text(&code.unwrap().tokens))
            .collect();
        assert_eq!(pieces, vec![tokens(expr); 8]);
    }
}

#[test]
fn durations_are_exact() {
    for (literal, expected) in [
        ("3s", 3_000_000_000),
        ("1.5s", 1_500_000_000),
        ("0.1s", 100_000_000),
        ("4.35s", 4_350_000_000),
        ("1_000ms", 1_000_000_000),
        ("16.666_667ms", 16_666_667),
        ("40_us", 40_000),
        ("7ns", 7),
        ("0s", 0),
        ("2min", 120_000_000_000),
        ("0.000_000_000_05min", 3),
        ("1e3ms", 1_000_000_000),
        ("2.5e-3s", 2_500_000),
        ("(3s)", 3_000_000_000),
        ("1.9ns", 1),
        ("18446744073.709551614s", u64::MAX - 1),
        ("18446744074s", u64::MAX),
        ("1.0000000000000000000000000000000000000000000001s", 1_000_000_000),
        ("99999999999999999999999999999999999999999999999min", u64::MAX),
        ("1e99999999999999999999s", u64::MAX),
        ("1e-99999999999999999999s", 0),
    ] {
        let chart = chart(&format!("machine M {{ state S {{ after {literal} => S; }} }}"));
        let Some(&Delay::Literal { nanos, .. }) = chart.transitions[0].trigger.delay() else {
            panic!("{literal} is not a literal")
        };
        assert_eq!(nanos, expected, "{literal}");
    }
}

#[test]
fn a_name_may_be_a_grammar_word_raw_or_in_any_script() {
    let chart = chart(
        "machine machine {
            events { on, r#type, 击中, enter { x: u8 } }
            phases { r#loop, Physics }
            state state { on on => external; on r#type => external r#match; r#loop {} }
            state external { on 击中 => 巡逻 do {} on enter { x } => parallel; Physics(_) {} }
            state r#match { goto on, state; on enter { .. }; }
            state 巡逻; state parallel; state on; state r#Raw { always => Raw; }
        }",
    );
    assert_eq!(
        state_names(&chart),
        ["state", "external", "match", "巡逻", "parallel", "on", "Raw"]
    );
    assert_eq!(transitions(&chart)[..2], ["on on => external", "on type => match"]);
    assert_eq!(chart[StateId(2)].frame_hooks[0].phase, Some(1));
}

#[test]
fn and_binds_tighter_than_or_in_a_claim() {
    let chart = chart("machine M { assert never A || !!B && !(A || B); state A; state B; }");
    let [a, b] = [1, 2].map(|id| Condition::In(StateId(id)));
    let neither = Condition::Not(Box::new(Condition::Any(vec![a.clone(), b.clone()])));
    assert_eq!(
        chart.claims[0].condition,
        Condition::Any(vec![a, Condition::All(vec![b, neither])])
    );
}

#[test]
fn a_struct_literal_may_end_a_transition() {
    for literal in ["P { x: 9 }", "P { x }", "P { x, y }", "P {}", "P { ..q }", "c::point { x: 9 }"]
    {
        let items = format!("on Go if p == {literal}; when p == {literal};");
        let chart = chart(&format!("machine M {{ events {{ Go }} state A {{ {items} }} }}"));
        assert_eq!(chart.transitions.len(), 2);
    }
}

#[test]
fn an_expression_within_a_condition_may_use_let() {
    for condition in [
        "if let Some(x) = t { x > 1 } else { false }",
        "a && if let P { x } = p && let Some(y) = x { y } else if let Q {} = q { b } else { c }",
        "if if a { b } else { c } && unsafe { d } && m! { e } && let Some(x) = t { x } else { f }",
        "if match a { _ => b } && let Some(x) = t { x } else { false }",
        "{ let x = t; x > 1 }",
    ] {
        chart(&format!("machine M {{ state A {{ when {condition} => A; }} }}"));
    }
}
