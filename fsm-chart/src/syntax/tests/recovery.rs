//! One mistake gives one error, and costs no more than its own item.

use super::{compiled, one_error, state_names, transitions};

/// Mistaken items of a state, and a part of what is said about each.
const MISTAKES: &[(&str, &str)] = &[
    ("on A -> T;", "`=>`"),
    ("on A if a.b() -> T;", "`=>`"),
    ("on A = T;", "`=>`"),
    ("on A => T", "add `;`"),
    ("on A if a", "add `;`"),
    ("when a < b", "add `;`"),
    ("after d", "add `;`"),
    ("ignore A", "add `;`"),
    ("defer A for 1s", "add `;`"),
    ("goto T", "add `;`"),
    ("on A => T,", "not a comma"),
    ("when a => T,", "not a comma"),
    ("goto T,", "not a comma"),
    ("ignore A,", "not a comma"),
    ("ignore A, B;", "`A | B`"),
    ("on A || B => T;", "`A | B`"),
    ("on A T;", "`=>`"),
    ("when a T;", "`=>`"),
    ("on A => T { a() }", "=> T do"),
    ("on A => T { a() };", "=> T do"),
    ("on A { a() }", "`do`"),
    ("on A { a.b(); };", "`do`"),
    ("on A(x) { a() }", "`do`"),
    ("on A if a == MAX { b() };", "`do`"),
    ("on A if a { b };", "`do`"),
    ("on A if a {};", "`do`"),
    ("on A if a == P { x: 9 }", "add `;`"),
    ("when a { b() }", "`do`"),
    ("after 1s { b() }", "`do`"),
    ("every 1s { b() };", "`do`"),
    ("on A => do { a() }", "without `=>`"),
    ("on A => { a() },", "without `=>`"),
    ("on A { a() },", "`do`"),
    ("on A => T { a() },", "=> T do"),
    ("on A => T if a,", "before the target"),
    ("enter => a(),", "`enter { .. }`"),
    ("on A => ;", "name of a state"),
    ("on A do { a() } => T;", "before the block"),
    ("on A => T if a;", "before the target"),
    ("on A if let Some(x) = t || u => T do { a(x) }", "`||` cannot join"),
    ("when !let P { x } = t for 1s => T;", "`matches!"),
    ("always if a && let Some(x) => T;", "`let pattern = value`"),
    ("ignore A if match a { _ => b } == let Some(x) = t;", "`matches!"),
    ("defer A if if a { b } else { c } && let Some(x) = ;", "not whole"),
    ("on A try a() => T;", "`try { .. }`"),
    ("on A try { a() } T;", "`=>`, `do` or `;`"),
    ("on A try { a() } if b => T;", "before `try`"),
    ("on A try { a() } { b() }", "`do`"),
    ("on A => T try { a() }", "`try` comes before"),
    ("on A do { b() } try { a() }", "`try` comes before"),
    ("ignore A try { a() }", "neither"),
    ("on A => match { X => T }", "needs a value"),
    ("on A => match a;", "needs a value"),
    ("on A => match a {}", "no arms"),
    ("on A => match a { X -> T, _ => S }", "`=>`"),
    ("on A => match a { X T, _ => S }", "`=>`"),
    ("on A => match a { X do { b() } _ => S }", "`=>`"),
    ("on A => match a { X => T _ => S }", "add `,`"),
    ("on A => match a { X => T; _ => S }", "commas"),
    ("on A => match a { X => T if b, _ => S }", "before `=>`"),
    ("on A => match a { X => T try { b() }, _ => S }", "one `try`"),
    ("on A => match a { X => try { b() } => T, _ => S }", "one `try`"),
    ("on A => match a { X => T { b() } _ => S }", "=> T do"),
    ("on A => match a { X => {} _ => S }", "`do {}`"),
    ("on A => match a { X => (), _ => S }", "`do { .. }`"),
    ("on A => match a { X => { b(); T } _ => S }", "`do { .. }`"),
    ("on A => match a { X => unreachable!(), _ => S }", "`do { .. }`"),
    ("on A => match a { X => b.c(), _ => S }", "`do { .. }`"),
    ("on A => match a { X => T, _ => S } do { b() }", "its own `do"),
    ("on A => external match a { X => T, _ => S }", "each outcome"),
    ("on A => if a { T }", "needs an `else`"),
    ("on A => if a { T } else if b { S };", "needs an `else`"),
    ("on A => if a { T } else S;", "`else { Target }`"),
    ("on A => if a T else S;", "needs a value"),
    ("on A => [if a { T } else { S }];", "straight after"),
    ("initial match a { _ => T };", "straight after"),
    ("'t after 1s => T;", "`'t: after"),
    ("'t: on A => T;", "only a timer"),
    ("'t: when a => T;", "only a timer"),
    ("'t: enter { reset!('t) }", "only a timer"),
    ("'t: after => T; on A do { reset!('t) }", "a duration"),
    ("after 1s => T 't: after 2s => T;", "add `;`"),
    ("catch => T;", "`catch _`"),
    ("catch { a() }", "`catch _`"),
    ("catch E::X -> T;", "`=>`"),
    ("catch E::X T;", "`=>`"),
    ("catch E::X", "add `;`"),
    ("catch E::X { y }", "add `;`"),
    ("catch e { a(e) }", "`do`"),
    ("catch _ { a() }", "`do`"),
    ("catch E::X(y) { a(y) }", "`do`"),
    ("catch e: E => T;", "no type"),
    ("catch E::X, E::Y => T;", "`A | B`"),
    ("cach _ => T;", "`catch`"),
    ("error { a() }", "phases { error }"),
    ("on A when a => T;", "`if condition`"),
    ("after 3 => T;", "`3s`"),
    ("after 3u64 => T;", "`3s`"),
    ("after 500 ms => T;", "`500ms`"),
    ("after 2m => T;", "`2min`"),
    ("after 2 * 3s => T;", "from_secs(3)"),
    ("on MEvent::A => T;", "`A` alone"),
    ("on A => MState::T;", "`T` alone"),
    ("on A => Outer.T;", "`T` alone"),
    ("A => T;", "`on A`"),
    ("On A => T;", "`on`"),
    ("evry 1s do {}", "`every`"),
    ("if a => T;", "`when`"),
    ("allways => T;", "`always`"),
    ("on_enter { a() }", "`enter`"),
    ("OnExit { a() }", "`exit`"),
    ("on_update(dt) { a() }", "`update`"),
    ("on enter { a() }", "without `on`"),
    ("enter do { a() }", "`enter { .. }`"),
    ("enter => { a() }", "`enter { .. }`"),
    ("enter: a();", "`enter { .. }`"),
    ("fn on_enter(&mut self) { a() }", "`enter { .. }`"),
    ("pub fn helper() -> u8 { 1 }", "outside `fsm!`"),
    ("update(a, b) {}", "one name"),
    ("let a = 1;", "goes in a block"),
    ("42;", "expected an item"),
    ("{ a() }", "expected an item"),
    ("hooks: a;", "inside a state"),
    ("#[cfg] on A => T;", "needs a condition"),
    ("#[cfg()] on A => T;", "expected a condition"),
    ("#[cfg(a, b)] on A => T;", "`all(..)`"),
    ("#[cfg(not(a, b))] on A => T;", "`all(..)`"),
    ("#[cfg(a && b)] on A => T;", "`all`"),
    ("#[cfg(!a)] on A => T;", "`not`"),
    ("#[cfg(nto(a))] on A => T;", "`not`"),
    ("#[cfg(a = b)] on A => T;", "a string"),
    ("#[cfg_attr(1, fsm(allow(all)))] on A => T;", "expected a condition"),
    ("#[cfg(false)] on A T;", "`=>`"),
    ("on A => [#[cfg(false)] T];", "every target"),
    ("on A => match a { #[cfg(false)] _ => T }", "no arms"),
];

#[test]
fn a_mistaken_item_spares_its_neighbours() {
    for (item, said) in MISTAKES {
        for next in ["on B => T;", "/** Docs. */ on B => T;", "late {} on B => T;"] {
            let source = format!(
                "machine M {{
                    events {{ A, B }} phases {{ late }} error: E;
                    state S {{ always if go => T; {item} {next} }} state T;
                }}"
            );
            let chart = one_error(&source, said).unwrap();
            let kept = transitions(&chart);
            assert_eq!(state_names(&chart), ["S", "T"], "{item}");
            assert_eq!(
                [&kept[0], &kept[kept.len() - 1]],
                ["always if go => T", "on B => T"],
                "{item}"
            );
        }
    }
}

#[test]
fn each_mistaken_arm_has_its_error() {
    let arms = "0 => S { a() } 1 => {} 2 => try {} => S, 3 => if a { S } 4 => b!(), _ => S";
    let compiled =
        compiled(&format!("machine M {{ state S {{ always => match a {{ {arms} }} }} }}"));
    assert_eq!(compiled.diagnostics.len(), 5, "{:#?}", compiled.diagnostics);
}

#[test]
fn a_mistaken_state_is_still_declared() {
    for (state, said) in [
        ("sate T { state U; }", "`state`"),
        ("State T { state U; }", "`state`"),
        ("T { state U; }", "`state T`"),
        ("T; state U;", "`state T`"),
        ("pub state T { state U; }", "`pub`"),
        ("state T state U;", "add `;`"),
        ("state T, state U;", "not a comma"),
        ("state T {}, state U;", "remove it"),
        ("final T; state U;", "`final state Name`"),
        ("fianl state T; state U;", "`final`"),
        ("paralel state T { state U; }", "`parallel`"),
        ("parallel sate T { state U; }", "`parallel state Name`"),
        ("state parallel T { state U; }", "before `state`"),
        ("initial state T; state U;", "first child"),
        ("'t: state T { state U; }", "only a timer"),
        ("state T(u8) { state U; }", "`name: Type`"),
        ("state T { x: u8, y: u8 = 1; state U; }", "parentheses"),
    ] {
        let source = format!("machine M {{ state S {{ always => T; always => U; }} {state} }}");
        assert_eq!(state_names(&one_error(&source, said).unwrap()), ["S", "T", "U"], "{state}");
    }
}

#[test]
fn a_mistaken_header_keeps_the_machine() {
    for (source, said) in [
        ("M(a: u8) { state S; }", "`machine`"),
        ("pub struct M(a: u8) { state S; }", "`machine`"),
        ("machin M(a: u8) { state S; }", "`machine`"),
        ("state machine M(a: u8) { state S; }", "`machine`"),
        ("machine M(&mut self, a: u8) { state S { enter { self.go() } } }", "`self`"),
        ("machine M(mut a: u8) { state S; }", "`mut`"),
        ("machine M(a: u8;) { state S; }", "commas"),
        ("machine M(a: u8) { events: In state S { ignore A; } }", "add `;`"),
        ("machine M(a: u8) { events = In; state S { ignore A; } }", "`events: Type;`"),
        ("machine M(a: u8) { events { A B } state S { ignore B; } }", "add `,`"),
        ("machine M(a: u8) { event { A } state S { ignore A; } }", "`events`"),
        ("machine M(a: u8) { phases(late); state S { late {} } }", "`phases {"),
        ("machine M(a: u8) { error = E; state S { enter { a()? } } }", "`error: Type;`"),
        ("machine M(a: u8) { error: E state S { enter { a()? } } }", "add `;`"),
        ("machine M(a: u8) { errors: E; state S { enter { a()? } } }", "`error`"),
        ("machine M(a: u8) { error: E; error: F; state S; }", "`From`"),
        ("machine M(a: u8) { state S { error: E; enter { a()? } } }", "inside a state"),
        ("machine M(a: u8) { hooks: a state S; }", "add `;`"),
    ] {
        let chart = one_error(source, said).unwrap_or_else(|| panic!("{source}"));
        assert_eq!((chart.context.len(), state_names(&chart).len()), (1, 1), "{source}");
    }
}

#[test]
fn a_lost_machine_spares_the_next() {
    for lost in ["machine A(x) { state S; }", "machine { state S; }", "use a::b;", "machine A {}"] {
        let compiled = compiled(&format!("{lost} /** Docs. */ pub machine B {{ state S; }}"));
        assert_eq!(compiled.diagnostics.len(), 1, "{lost}");
        assert!(
            matches!(&compiled.machines[..], [only] if only.is_whole && only.chart.name == "B")
        );
    }
}
