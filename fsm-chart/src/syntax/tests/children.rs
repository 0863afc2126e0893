//! `run`, `forward` and `keep`.

use super::{chart, chart_of, one_error, state_names, transitions, with_fragments};
use crate::chart::{Chart, StateId};

const S: StateId = StateId(1);

fn machine(items: &str) -> String {
    format!("machine M(cx: &mut Cx) {{ events {{ A, B(u8) }} state S {{ {items} }} state T; }}")
}

fn run_text(chart: &Chart) -> String {
    chart[S].run_text().unwrap_or_default()
}

#[test]
fn a_child_is_named_by_any_path() {
    for run in [
        "run kid: Kid()",
        "run kid: crate::moves::Kid(cx, 1 + 2)",
        "run kid: Kid<u8, Vec<X>>(&mut cx.body)",
        "run kid: Kid::<u8>(cx)",
        "run kid: <X as Y>::Kid(cx)",
        "run kid: moves::start(cx)",
    ] {
        let chart = chart(&machine(&format!("{run}; done => T;")));
        assert_eq!(run_text(&chart), run);
        assert!(chart[S].is_leaf() && chart[S].parameters().next().is_none());
    }
    let chart = chart_of(with_fragments(&machine("run $(kid): $(a::Kid<u8>)($(cx));")));
    assert_eq!(run_text(&chart), "run kid: a::Kid<u8>(cx)");
}

#[test]
fn a_run_notes_its_await_and_its_place_among_the_transitions() {
    let items = machine("after 1s => T; run kid: Kid().await; after 2s => T;");
    let chart = chart(&format!("#[fsm(child)] async {items}"));
    let run = chart[S].run.as_ref().unwrap();
    assert!(run.wait.is_some() && chart.options.child.is_some());
    assert_eq!(run.transitions_before, 1);
}

#[test]
fn forward_takes_what_ignore_does_before_or_after_the_run() {
    let forwards = ["forward A | B(0)", "forward B(x) if let Some(y) = f(x) && y", "forward _"];
    let [first, second, third] = forwards;
    let chart = chart(&machine(&format!("{first}; run kid: Kid(); {second}; {third}; ignore A;")));
    assert_eq!(transitions(&chart)[..3], forwards);
    let guarded: Vec<_> = chart.transitions.iter().map(|it| it.is_guarded()).collect();
    assert_eq!(guarded, [true, true, true, false]);
}

#[test]
fn the_new_words_are_still_names() {
    for phases in ["run, forward", "r#run, r#forward"] {
        let chart = chart(&format!(
            "machine M {{
                events {{ A }} phases {{ {phases} }}
                state S {{ run {{}} r#run(dt) {{}} run kid: Kid(); forward(dt) {{}} forward (A); r#forward {{}} }}
            }}"
        ));
        assert_eq!(chart[S].frame_hooks.len(), 4);
        assert_eq!(run_text(&chart), "run kid: Kid()");
        assert_eq!(transitions(&chart), ["forward A"]);
    }
    let chart = chart(
        "machine M(forward: bool) {
            events { run, forward }
            initial run;
            state forward { goto keep, run; run run: run(forward); forward forward | run; }
            state run(run: Duration = d) {
                history keep_going;
                on run | forward if forward => forward; after run => run; when forward => keep;
                state keep { history child; state inner; }
            }
        }",
    );
    assert_eq!(state_names(&chart), ["forward", "run", "keep", "inner"]);
    assert_eq!(run_text(&chart), "run run: run(forward)");
    assert!(!super::chart(&machine("deep history keep; state U;")).histories[0].keeps);
}

#[test]
fn cfg_applies_to_a_run_its_arguments_a_forward_and_keep() {
    let read = |items: &str| {
        chart(&machine(&items.replace("OFF", "#[cfg(false)]").replace("ON", "#[cfg(true)]")))
    };
    let chart =
        read("OFF run kid: Old(); ON run kid: New(OFF a, b, ON c); OFF forward A; ON forward B;");
    assert_eq!(run_text(&chart), "run kid: New(b, c)");
    assert_eq!(transitions(&chart), ["forward B"]);
    let chart = read("OFF run kid: Kid(); OFF forward A; state U;");
    assert!(chart[S].run.is_none() && chart[S].fields.is_empty());
    for is_on in [false, true] {
        let chart = read(&format!("#[cfg_attr({is_on}, fsm(keep))] history H; state U;"));
        assert_eq!(chart.histories[0].keeps, is_on);
    }
    one_error(&machine("#[cfg(false)] run kid: Kid(); forward A; forward B;"), "the same `#[cfg]`");
}

#[test]
fn a_mistaken_run_is_one_error_and_spares_what_needs_it() {
    const FORM: &str = "`run name: Machine(arguments);`";
    for (run, said) in [
        ("run;", FORM),
        ("run Kid(cx);", FORM),
        ("run kid = Kid(cx);", FORM),
        ("run kid Kid(cx);", FORM),
        ("run mut kid: Kid(cx);", FORM),
        ("run kid: &mut Kid(cx);", FORM),
        ("run kid: (cx);", FORM),
        ("run _: Kid();", "choose another name"),
        ("run kid: Kid;", "in parentheses"),
        ("run kid: Kid { cx };", "in parentheses"),
        ("run kid: Kid::start(cx);", "remove `::start`"),
        ("run kid: a::Kid::<u8>::new();", "remove `::new`"),
        ("run kid: Kid()", "add `;`"),
        ("run kid: Kid(),", "not a comma"),
        ("run kid: Kid()?;", "takes no `?`"),
        ("run kid: Kid() await;", "only `.await`"),
        ("run kid: Kid() => T;", "`done => Target;`"),
        ("run kid: Kid().await;", "write `async`"),
        ("runs kid: Kid();", "did you mean `run`?"),
        ("invoke kid: Kid();", "did you mean `run`?"),
        ("'a: run kid: Kid();", "only a timer"),
        ("#[fsm(child)] run kid: Kid();", "move it to the machine"),
    ] {
        let source = machine(&format!("{run} forward A; done if kid.won() => T; on B => T;"));
        let chart = one_error(&source, said).unwrap();
        assert_eq!(transitions(&chart).last().unwrap(), "on B => T", "{run}");
    }
}

#[test]
fn a_mistaken_forward_is_one_error() {
    for (item, said) in [
        ("forward;", "`forward _;`"),
        ("forward *;", "`forward _;`"),
        ("forward if c;", "`forward _;`"),
        ("forward A", "add `;`"),
        ("forward A, B;", "`A | B`"),
        ("forward C;", "unknown event"),
        ("forward A => kid;", "the machine that this state runs"),
        ("forward A to kid;", "the machine that this state runs"),
        ("forward A do { f() }", "write `on` instead"),
        ("forward A for 1s;", "`for` does not go with `forward`"),
        ("foward A;", "did you mean `forward`?"),
        ("on A forward;", "`forward Event;`"),
        ("forward { f() }", "`phases { forward }`"),
    ] {
        let chart =
            one_error(&machine(&format!("run kid: Kid(); {item} on B => T;")), said).unwrap();
        assert_eq!(transitions(&chart).last().unwrap(), "on B => T", "{item}");
    }
}

#[test]
fn a_mistaken_keep_is_one_error_and_still_keeps() {
    const REMEDY: &str = "write `#[fsm(keep)]`";
    for (history, said) in [
        ("#[keep] history H;", REMEDY),
        ("keep history H;", REMEDY),
        ("keep deep history H;", REMEDY),
        ("deep keep history H;", REMEDY),
        ("deep history keep H;", REMEDY),
        ("#[fsm(keep = true)] history H;", REMEDY),
        ("#[fsm(kep)] history H;", "did you mean `keep`?"),
        ("#[fsm(keep, child)] history H;", "only `keep` and `was` apply"),
    ] {
        let items = format!("{history} on A => H; state U; state V(x: u8);");
        let chart = one_error(&machine(&items), said).unwrap();
        let declared = &chart.histories[0];
        assert_eq!((declared.keeps, declared.deep), (true, history.contains("deep")), "{history}");
    }
    one_error(&machine("#[fsm(keep)] state U;"), "an option of a history");
}
