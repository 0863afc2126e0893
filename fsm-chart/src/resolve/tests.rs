use crate::chart::{StateId, Trigger};
use crate::syntax::tests::{chart, one_error, state_names, transitions};

fn machine(items: &str) -> String {
    format!("machine M(cx: &mut Cx) {{ events {{ Go, Hit(u8) }} {items} }}")
}

#[test]
fn a_state_with_parameters_is_fine_where_every_way_in_names_it() {
    for items in [
        "initial A(1); state A(x: u8);",
        "state A { on Go => C(1); } state B { state C(x: u8); }",
        "state A { on Go => [B(1), C]; } state B(x: u8) { state C { on Go => D; } state D; }",
        "state A { on Go => B; } state B { initial D; state C(x: u8); state D; }",
        "state A { on Go => B; } state B { history Unused; state C; state D(x: u8); }",
        "state A { on Go => H; } state B { history H; state C { state D; state E(x: u8); } }",
        "state A { on Go => H; } state B { history H => E(1); state C { state D; state E(x: u8); } }",
        "initial R(1); parallel state P { state L { on Go => L; } state R(x: u8); }",
        "state A(x: u8 = 1, y: u8 = *x) { goto B; } state B(x: u8 = 2);",
    ] {
        chart(&machine(items));
    }
}

#[test]
fn every_other_way_in_is_one_error() {
    for (items, said) in [
        ("state A(x: u8);", "`start` enters `A`"),
        ("state A { state B(x: u8); }", "`start` enters `B`"),
        ("parallel state P { state L; state R(x: u8); }", "`start` enters `R`"),
        ("initial B; state A(x: u8) { state B; }", "going to `B` enters `A`"),
        ("initial A; state A(x: u8);", "missing `x`"),
        ("state A { on Go => B; on Hit => B; } state B { state C(x: u8); }", "enters `C`"),
        ("state A { on Go => C; } state B(x: u8) { state C; }", "going to `C` enters `B`"),
        ("state A { goto B; } state B(x: u8);", "`goto` would enter `B`"),
        ("state A { goto B; } state B { state C(x: u8); }", "enters `C`"),
        ("state A { on Go => H; } state B(x: u8) { history H; state C; }", "enters `B`"),
        ("state A { on Go => H; } state B { history H; state C(x: u8); }", "could enter `C`"),
        ("state B { initial H; history H; state C; state D(x: u8); }", "could enter `D`"),
        (
            "state A { on Go => H; } state B { deep history H; state C { state D; state E(x: u8); } }",
            "could enter `E`",
        ),
        (
            "state A { on Go => H; } state B { history H; state C; state D { state E(x: u8); } }",
            "enters `E`",
        ),
        (
            "initial R(1); parallel state P { state L { on Go => external L; } state R(x: u8); }",
            "enters `R`",
        ),
    ] {
        one_error(&machine(items), said);
    }
}

#[test]
fn targets_must_fit_together() {
    let with = |targets| {
        machine(&format!(
            "on Go => [{targets}];
            parallel state P {{
                history HP;
                state L {{ history HL; deep history DL; state L1; state L2; }}
                state R {{ history HR; state R1; }}
            }}
            state Q;"
        ))
    };
    for fine in ["L1, R1", "P, L, L2", "HL, HR", "HL, R1, P", "HL, L", "P, HP"] {
        chart(&with(fine));
    }
    for apart in ["L1, L2", "L1, R1, L2", "P, Q", "Q, HL", "HL, L1", "HL, DL", "R1, HP", "HP, HL"] {
        assert!(one_error(&with(apart), "together").unwrap().transitions.is_empty());
    }
}

#[test]
fn nothing_follows_from_a_mistake() {
    for (items, said) in [
        ("initial Bee; state A(x: u8); state B;", "unknown state"),
        ("initial; state A(x: u8); state B;", "expected the name"),
        ("state A { on Go => B(1); } state B; state B(x: u8);", "duplicate state"),
        ("state A { on Go => H; } state B { history H; }", "nothing to remember"),
        ("state A { history H; state A; }", "duplicate state"),
        ("parallel state P { state P; }", "duplicate state"),
        ("state A { on Go => B(1); } state B(cx: u8);", "context parameter"),
        ("state A { on Go => ALL; } state ALL;", "`ALL`"),
        ("phases { stop } state A { stop {} }", "cannot be named"),
        ("state A { late {} } state B { late {} }", "phases { late }"),
        ("state A { on Go => C; } final state B { state C; done => A; }", "children"),
    ] {
        one_error(&machine(items), said);
    }
    one_error(
        "machine M { state A { on Go => A; on _ => A; enter { raise!(Hit) } } }",
        "no events",
    );
}

#[test]
fn the_api_outlives_a_mistake() {
    let chart = one_error(&machine("state A; state A { state B; }"), "duplicate").unwrap();
    assert_eq!(state_names(&chart), ["A", "B"]);
    let chart = one_error(&machine("state A { history C; state B; state C; }"), "duplicate");
    assert_eq!(state_names(&chart.unwrap()), ["A", "B", "C"]);
    for (goto, said) in [("goto Nowhere;", "unknown state"), ("goto;", "expected")] {
        let chart = one_error(&machine(&format!("state A; {goto}")), said).unwrap();
        assert!(matches!(&chart.transitions[..], [only] if matches!(only.trigger, Trigger::Goto)));
    }
    assert_eq!(one_error(&machine("state A { late {} }"), "unknown").unwrap().phases, ["late"]);
    let chart = one_error("#[fsm(feilds)] machine M { state A; }", "`fields`").unwrap();
    assert!(chart.options.fields.is_some());
}

#[test]
fn code_is_left_out_only_where_it_would_fail() {
    let chart = one_error(&machine("state A { enter { raise!(Og); cx. } }"), "`Go`").unwrap();
    assert_eq!(chart[StateId(1)].enter.len(), 1);
    let items = "state A(cx: u8 = 0) { when *cx > 0 => B; when go => B; } state B { when cx.go; }";
    let chart = one_error(&machine(items), "named like").unwrap();
    assert_eq!(transitions(&chart), ["when go => B", "when cx.go"]);
}

#[test]
fn the_variants_of_an_existing_enum_come_in_order_of_mention() {
    let chart = chart(
        "machine M { state A { enter { raise!(C(1)) } on B | C => A; defer r#D; ignore D; }
        events: Input<'static>; }",
    );
    assert_eq!(chart.event_names, ["C", "B", "r#D"]);
}

#[test]
fn an_event_that_borrows_cannot_be_deferred() {
    let machine = |ty| format!("machine M {{ events: {ty}; state A {{ defer B; }} }}");
    for ty in ["Input<'_>", "&Input", "Input<fn(u8), (u8, &str)>"] {
        one_error(&machine(ty), "lifetimes");
    }
    for ty in ["&'static Input", "Input<fn(&str) -> &str>"] {
        assert_eq!(chart(&machine(ty)).event_names, ["B"]);
    }
}

#[test]
fn suggestions_are_near() {
    let states = "state Stunned; state Patrol; state B;";
    for (written, said) in [
        ("patrol", "`Patrol`?"),
        ("Partol", "`Patrol`?"),
        ("Stun", "`Stunned`?"),
        ("Flee", "declare it"),
        ("C", "declare it"),
    ] {
        one_error(&machine(&format!("{states} on Go => {written};")), said);
    }
}

#[test]
fn a_crowd_needs_a_first_parameter_with_a_size() {
    let source = |header: &str| format!("#[fsm(crowd, rayon)] machine M{header} {{ state S; }}");
    for header in
        ["<T>(a: &T) where T: ?Sized", "(a: &mut (impl Write + ?Sized))", "<'a>(a: &'a [u8])"]
    {
        one_error(&source(header), "has a size");
    }
    for header in [
        "(a: &[u8; 2], b: &str)",
        "(a: &&str)",
        "(a: &Box<dyn A>)",
        "(a: &mut impl A)",
        "<T, U: ?Sized>(a: &T, b: &U)",
        "<T: ?Sized>(a: &T) where T: Clone",
        "<T: ?Sized + Agent>(a: &T)",
    ] {
        chart(&source(header));
    }
}

#[test]
fn an_event_behind_a_reference_is_raised_only_as_a_constant() {
    let source = |ty: &str, event: &str| {
        format!("machine M {{ events: {ty}; state S {{ enter {{ raise!({event}) }} }} }}")
    };
    chart(&source("&E", "A"));
    chart(&source("&'static E", "A(1, B::C)"));
    chart(&source("E<&mut u8>", "A(b)"));
    one_error(&source("&E", "A { b }"), "must be constant");
    one_error(&source("&'a mut E", "A"), "`&mut`");
}

#[test]
fn each_place_allows_its_own_ways_out() {
    for (items, said) in [
        ("state A { enter { cx.go()? } }", "`error: YourError;`"),
        ("state A { on Go if cx.go()? => A; }", "`error: YourError;`"),
        ("state A { on Go => match cx.go()? { _ => A } }", "`error: YourError;`"),
        ("state A { on Go try { return Err(1) } }", "`error: YourError;`"),
        ("state A { catch _ => A; }", "`error: YourError;`"),
        ("error: E; state A { on Go => B(cx.go()?); } state B(x: u8);", "`try {"),
        ("error: E; state A(x: u8 = cx.go()?);", "`try {"),
        ("error: E; state A { after cx.go()? => A; }", "`try {"),
        ("state A { on Go try { if cx.go { return } } => A; }", "`if let"),
        ("state A { on Go try { raise!(Go) } => A; }", "`do` block"),
    ] {
        one_error(&machine(items), said);
    }
    chart(&machine("state A { on Go => B(Some(cx.go()? + 1)); } state B(x: Option<u8>);"));
}

#[test]
fn a_label_reaches_inwards_only() {
    let timer = "'t: after 1s => A;";
    let reset = "on Go do { reset!('t) }";
    let chart = chart(&machine(&format!(
        "state A {{ {timer} }} state B {{ state C {{ {reset} }} {timer} }}"
    )));
    let is_reset: Vec<_> = chart.transitions.iter().map(|it| it.is_reset).collect();
    assert_eq!(is_reset, [false, false, true]);
    for (items, said) in [
        (format!("{reset} state A {{ {timer} }}"), "belongs to `A`"),
        (format!("state A {{ {timer} }} state B {{ {reset} }}"), "belongs to `A`"),
        (format!("state A {{ {timer} {timer} }}"), "duplicate label"),
        (format!("state A {{ state B {{ {timer} {reset} }} {timer} }}"), "duplicate label"),
        (format!("state A {{ {timer} when {{ reset!('t); true }} => A; }}"), "only in a block"),
    ] {
        one_error(&machine(&items), said);
    }
}

#[test]
fn new_needs_a_start_that_runs_nothing() {
    let source = |items: &str| format!("#[fsm(new)] async {}", machine(items));
    for items in [
        "state A(x: u8 = 1) { exit {} update {} when cx.go for cx.time => B; } state B { enter {} }",
        "initial B(2); state A(x: u8 = cx.x); state B(x: u8) { after TIME => A; }",
        "state A { done => A; state B; final state C; }",
    ] {
        assert!(!chart(&source(items)).is_new_refused);
    }
    for (items, said) in [
        ("enter {} state A;", "`enter` hook of the machine"),
        ("parallel state A { state B; state C { enter {} } }", "`enter` hook of `C`"),
        ("state A { always => if cx.go { A } else { do {} } }", "`always`"),
        ("state A { done => A; final state B; }", "`done`"),
        ("hooks: Log; state A;", "observer"),
        ("state A(x: u8 = cx.x);", "`cx`"),
        ("state A(x: u8 = go().await);", "to await"),
        ("state A { every cx.time do {} }", "`cx`"),
        ("initial B(cx.x); state A { state B(x: u8); }", "`cx`"),
        ("initial H; history H => B(cx.x); state A; state B(x: u8);", "`cx`"),
        ("initial Nowhere; state A { enter {} } state B;", "unknown state"),
    ] {
        assert!(one_error(&source(items), said).unwrap().is_new_refused, "{items}");
    }
    one_error(&source(""), "no states");
}

#[test]
fn a_closure_that_runs_once_is_no_context() {
    let source = |header: &str| format!("machine M{header} {{ state S; }}");
    for header in [
        "(f: impl FnOnce())",
        "<F: FnOnce(u8) -> u8 + Send + 'static>(a: u8, f: F)",
        "<F>(f: F) where F: core::ops::FnOnce()",
    ] {
        one_error(&source(header), "`&mut impl FnMut(..)`");
    }
    for header in [
        "(f: impl FnOnce() + Copy)",
        "<F: FnOnce()>(f: F) where F: Cheap",
        "(f: &mut Option<impl FnOnce()>)",
    ] {
        chart(&source(header));
    }
}

#[test]
fn raise_takes_no_variable() {
    let source = |event: &str| machine(&format!("state A {{ enter {{ raise!({event}) }} }}"));
    one_error(&source("next"), "a call such as `next`");
    one_error(&source("make(1)"), "a call such as `make`");
    one_error(&source("hit(1)"), "did you mean `Hit`?");
    one_error(&source("Stop"), "add it to `events");
    chart("machine M { events { tick } state A { enter { raise!(tick) } } }");
}

#[test]
fn an_existing_event_type_declares_no_generics() {
    let source = |events: &str| format!("machine M {{ {events}; state S {{ ignore A; }} }}");
    assert!(
        one_error(&source("events<'a>: In<'a, 'static>"), "`events: In<'_, 'static>;`").is_some()
    );
    one_error(&source("events<T>: In<T>"), "after the machine's name");
}

#[test]
fn a_child_has_a_state_to_itself() {
    for (items, said) in [
        ("run kid: Kid(); forward Go;", "move `run` into a state"),
        ("run kid: Kid(); state A;", "move `run` into a state"),
        ("state A { run kid: Kid(); forward Go; state B; }", "`A` has states inside it"),
        ("state A { run kid: Kid(); run other: Kid(); when other.x() => A; }", "already"),
        ("state A; final state F { run kid: Kid(); }", "remove `final`"),
        ("parallel state P { run kid: Kid(); }", "remove `parallel`"),
        ("state A { forward Go; forward Hit; state B { run kid: Kid(); } }", "beside a `run`"),
        ("state A { run cx: Kid(); }", "like a context parameter"),
        ("state A(kid: u8 = 0) { run kid: Kid(); forward Go; }", "declared twice"),
        ("state A(kid: u8 = 0) { state B { run kid: Kid(); } }", "enclosing state `A`"),
        ("state A { on Go => B(1); } state B { run kid: Kid(); }", "takes 0 arguments"),
        ("state A { run kid: Kid(raise!(Go)); forward Go; }", "only in a block"),
        ("error: E; state A { run kid: Kid(cx.get()?); }", "`?` is not allowed"),
    ] {
        one_error(&machine(items), said);
    }
    let source = machine("state A { run kid: Kid(); }");
    one_error(&format!("#[fsm(new)] {source}"), "start the child of `A`");
}

#[test]
fn a_child_is_named_only_while_it_runs() {
    let with =
        |item: &str| machine(&format!("state A {{ run kid: Kid(); {item} }} state B(x: u8);"));
    for item in [
        "when kid.x() => B(1); update { kid.x() } done do { kid.x() }",
        "done try { let end = kid.x(); } => B(end);",
        "done => match kid.x() { 0 => B(0), _ => do { kid.x() } }",
        "on Hit(kid) => B(kid); enter { let kid = 1; f(kid) }",
    ] {
        chart(&with(item));
    }
    for item in ["enter { kid.x() }", "exit { kid.x() }", "after kid.x() => A;"] {
        one_error(&with(item), "in a field or the context");
    }
    for item in ["done => B(kid.x());", "done => A do { kid.x(); kid.y() }"] {
        one_error(&with(item), "`try { let end = kid.state(); }`");
    }
    one_error(&machine("state A { run kid: Kid(kid); }"), "cannot be named here");
}

#[test]
fn a_history_that_keeps_gives_arguments_only_to_what_it_remembers() {
    let with = |history: &str, states: &str| {
        machine(&format!("state A {{ on Go => H; }} state P {{ #[fsm(keep)] {history} {states} }}"))
    };
    let nested = "state B; state C(x: u8) { state D(y: u8); }";
    chart(&with("history H;", "state B; state C(x: u8);"));
    chart(&with("deep history H;", nested));
    one_error(&with("history H;", nested), "enters `D`");
    one_error(&with("history H;", "state B(x: u8);"), "enters `B`");
    one_error(&with("history H;", "state B { on Go => H(1); }"), "remove them");
}

#[test]
fn a_state_has_one_keeper() {
    let nested = |outer: &str| {
        machine(&format!(
            "state P {{ #[fsm(keep)] {outer} H; state B {{ #[fsm(keep)] history G; state C; }} }}"
        ))
    };
    let chart = chart(&nested("history"));
    let keepers =
        [1, 2, 3].map(|state| chart.keeper(StateId(state)).map(|it| chart[it].name.to_string()));
    assert_eq!(keepers, [None, Some("H".to_owned()), Some("G".to_owned())]);
    one_error(&nested("deep history"), "both keep `C`");
    let items = "#[fsm(keep)] history H; state A { on Go => H; } state B(x: u8);";
    one_error(&machine(items), "can keep nothing");
}
