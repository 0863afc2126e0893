//! `#[cfg]` and `#[cfg_attr]`.

use super::{chart, chart_of, one_error, state_names, transitions, with_fragments};
use crate::cfg::{Answers, Flag, MAX_FLAGS, Predicate};
use crate::chart::{Events, StateId};
use crate::code::text;
use crate::{Compiled, read};
use quote::{ToTokens, quote};

/// `on` and `key = "on"` are set, and `off` is not.
fn answers(can_ask: bool) -> Answers {
    let flag =
        |name: &str, value: Option<&str>| Flag { name: name.into(), value: value.map(Into::into) };
    let known =
        [(flag("on", None), true), (flag("off", None), false), (flag("key", Some("on")), true)];
    Answers { known: known.into(), can_ask }
}

fn answered(source: &str, can_ask: bool) -> Compiled {
    let (answers, source) = (answers(can_ask).token(), with_fragments(source));
    read(quote!(#answers #source))
}

/// The flags that each undecided machine asks about.
fn questions(compiled: &Compiled) -> Vec<Vec<String>> {
    let switches = &compiled.switches;
    let asked = switches.undecided.iter().map(|it| it.questions(&switches.answers));
    asked.map(|flags| flags.iter().map(|(flag, _)| flag.to_string()).collect()).collect()
}

#[test]
fn a_condition_is_open_only_if_an_unknown_flag_could_change_it() {
    for (condition, value) in [
        ("true", Some(true)),
        ("false,", Some(false)),
        ("all()", Some(true)),
        ("any()", Some(false)),
        ("r#on", Some(true)),
        ("key = r\"on\"", Some(true)),
        ("$(key = $(\"o\\x6e\"))", Some(true)),
        ("not($(off))", Some(true)),
        ("any(other, on,)", Some(true)),
        ("all(other, off)", Some(false)),
        ("key", None),
        ("key = \"off\"", None),
        ("r#true", None),
        ("not(all(on, other))", None),
        ("any(off, version(\"1.90\"))", None),
    ] {
        let predicate = Predicate::parse(with_fragments(condition)).expect(condition);
        assert_eq!(predicate.value(&answers(false)), value, "{condition}");
    }
}

#[test]
fn a_part_that_is_off_declares_nothing_and_has_no_say() {
    let chart = chart(
        &"machine M(OFF a: A, b: B) {
            OFF events: Other; events { OFF A(u8), A(OFF X<Y, Z>, u8), B { OFF c: C, d: D }, OFF E }
            OFF phases { early } phases { OFF late, fixed }
            OFF hooks: a; OFF error: E; OFF assert never Nowhere; OFF initial Nowhere;
            OFF #[fsm(nonsense)] state S { state T; on Nothing => Nowhere; }
            state S(OFF b: u8, f: u8 = 1) {
                OFF enter { a()? } OFF late(dt) {} OFF history H; OFF goto S; OFF catch _ => S;
                OFF 't: after 1s => if a { S } else { S }
                OFF ignore E; OFF defer E for 1s; OFF always do {};
                on A(OFF x, y) | B { OFF c, d: y } => T(OFF x::<Y, Z>(), y, OFF 2);
                't: every 1s => match b { OFF 0 => Nowhere, OFF 1 => do {} P { OFF q, r } => [OFF U, S] }
            }
            state T(g: u8);
        }"
        .replace("OFF", "/** Docs. */ #[cfg(any())]"),
    );
    assert_eq!(state_names(&chart), ["S", "T"]);
    assert_eq!(transitions(&chart), ["on A(y) | B { d: y } => T(y)", "every 1s => S"]);
    assert_eq!(chart.transitions[1].case.as_ref().unwrap().answer, "P { r }");
    assert_eq!((chart.context.len(), chart[StateId(1)].fields.len()), (1, 1));
    assert!(chart.hooks.is_none() && chart.error.is_none() && chart.claims.is_empty());
    assert_eq!(chart.phases, ["fixed"]);
    let Events::Declared { variants, .. } = &chart.events else { panic!() };
    let variants: Vec<_> = variants.iter().map(|it| text(&it.to_token_stream())).collect();
    assert_eq!(variants, ["A(u8)", "B { d: D }"]);
}

#[test]
fn a_part_that_is_on_loses_its_cfg_and_keeps_the_rest() {
    let chart = chart_of(with_fragments(
        "machine M {
            events { #[$(cfg(true))] /** Docs. */ A(#[cfg(true)] #[a] u8) }
            #[cfg(true)] #[b] state S(#[cfg(true)] x: u8 = 1) { on A => T(#[cfg(true)] #[c] d()); }
            state T(y: u8);
        }",
    ));
    let Events::Declared { variants, .. } = &chart.events else { panic!() };
    assert_eq!(
        (variants[0].attrs.len(), text(&variants[0].fields.to_token_stream())),
        (1, "(#[a] u8)".into())
    );
    assert_eq!(chart[StateId(1)].attrs.len(), 1);
    assert_eq!(transitions(&chart), ["on A => T(#[c] d())"]);
}

#[test]
fn cfg_attr_holds_options_and_conditions_at_any_depth() {
    let chart = chart(
        "#[cfg_attr(true, derive(Debug), cfg_attr(all(), fsm(fields), fsm(queue = 2)),)]
        #[cfg_attr(false, fsm(queue = 3), derive(Clone))] #[cfg_attr(other, derive(Hash))]
        machine M {
            #[cfg_attr(false, cfg(false))] state A { #[cfg_attr(true, fsm(allow(dead_end)))] always; }
            #[cfg_attr(true, cfg_attr(true, cfg(false)))] state B;
        }",
    );
    assert!(chart.options.fields.is_some() && chart.options.queue == 2);
    assert_eq!((chart[StateId::ROOT].attrs.len(), chart.transitions[0].levels.len()), (2, 1));
    assert_eq!(state_names(&chart), ["A"]);
}

const OPEN: &str = "
    #[cfg_attr(a, fsm(fields))]
    machine M {
        #[cfg(all(on, key = \"b\"))] state A { #[cfg(inner)] enter {} }
        #[cfg(not(a))] state B { enter { #[cfg(rusts_own)] go(); } }
        #[cfg(off)] state C { #[cfg(gone)] enter {} }
    }
    #[cfg(on)] machine N { state A; }
    #[cfg(off)] machine N { nonsense }
    #[cfg_attr(c, cfg(d))] machine O { state A; }";

#[test]
fn a_machine_waits_for_the_flags_that_it_is_sure_to_need() {
    let compiled = answered(OPEN, true);
    assert_eq!(questions(&compiled), [vec!["a", "key = \"b\""], vec!["c"]]);
    assert!(matches!(&compiled.machines[..], [only] if only.chart.name == "N"));
    assert!(compiled.diagnostics.is_empty() && compiled.switches.machines_off == ["N"]);
}

#[test]
fn where_nobody_can_be_asked_every_open_part_is_taken() {
    let compiled = answered(OPEN, false);
    assert_eq!(questions(&compiled), [vec!["a", "key = \"b\"", "inner"], vec!["c", "d"]]);
    let [m, _, _] = &compiled.machines[..] else { panic!("{:?}", compiled.diagnostics) };
    assert_eq!(state_names(&m.chart), ["A", "B"]);
    assert!(m.chart.options.fields.is_some() && m.chart[StateId(1)].enter.len() == 1);
}

#[test]
fn a_use_of_what_is_off_is_told_so() {
    let source = |item: &str| {
        format!(
            "machine M {{ events {{ A, #[cfg(false)] B }} phases {{ #[cfg(false)] late }}
            state S {{ {item} }} #[cfg(false)] state T {{ state U; }} }}"
        )
    };
    for item in ["on A => U;", "ignore B;", "late {}", "enter { raise!(B) }", "when is_in!(T);"] {
        one_error(&source(item), "switched off");
    }
    let chart = chart(&source("enter { #[cfg(a)] if is_in!(U) { raise!(B) } raise!(A) }"));
    let code = &chart[StateId(1)].enter[0];
    assert_eq!((code.calls.len(), text(&code.tokens).matches("compile_error").count()), (1, 2));
}

#[test]
fn the_limit_counts_distinct_flags() {
    let source = |count| {
        let items =
            (0..count).map(|n| format!("#[cfg(f{n})] enter {{}} #[cfg(not(f{n}))] exit {{}}"));
        format!("machine M {{ state S; {} }}", items.collect::<String>())
    };
    chart(&source(MAX_FLAGS));
    assert!(one_error(&source(MAX_FLAGS + 5), "too many conditions").is_none());
    let asked = answered(&source(MAX_FLAGS + 1), true);
    assert!(asked.diagnostics.len() == 1 && asked.switches.undecided.is_empty());
}
