use crate::door;
use fsm_core::TracingHooks;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use tracing::Level;

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn traced(run: impl FnOnce()) -> Vec<String> {
    let output = Output::default();
    let subscriber = tracing_subscriber::fmt().without_time().with_ansi(false);
    let subscriber =
        subscriber.with_max_level(Level::TRACE).with_writer(Mutex::new(output.clone()));
    tracing::subscriber::with_default(subscriber.finish(), run);
    let bytes = output.0.lock().unwrap();
    String::from_utf8_lossy(&bytes).lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_run_is_traced_with_fields_inside_the_callers_span() {
    assert_eq!(
        traced(|| door::run(TracingHooks::new())),
        [
            r#"TRACE fsm: enter machine="Door" state="Shut""#,
            r#"TRACE fsm: guard machine="Door" source="Shut" trigger=on Push guard="!locked" held=true"#,
            r#"TRACE fsm: exit machine="Door" state="Shut""#,
            r#"DEBUG fsm: transition machine="Door" source="Shut" trigger=on Push guard="!locked" targets=Open"#,
            r#"TRACE fsm: enter machine="Door" state="Open""#,
            r#"DEBUG fsm: transition machine="Door" trigger=on Mail"#,
            r#"DEBUG fsm: unhandled machine="Door" state="Open" event="Ring""#,
            r#"DEBUG fsm: deferred machine="Door" state="Open" event="Knock""#,
            r#"WARN fsm: refused machine="Door" state="Open" event="Knock""#,
            r#"TRACE fsm: resume machine="Door" state="Open""#,
        ]
    );

    let lines =
        traced(|| tracing::info_span!("hall").in_scope(|| door::run(TracingHooks::labelled(7))));
    assert_eq!(lines[0], r#"TRACE hall: fsm: enter machine="Door" label=7 state="Shut""#);
}

#[test]
fn an_outcome_of_a_choice_has_its_arm() {
    let lines = traced(|| door::run_gate(TracingHooks::new()));
    let prefix = r#"DEBUG fsm: transition machine="Gate" "#;
    assert_eq!(
        lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect::<Vec<_>>(),
        [
            r#"source="Shut" trigger=on Coin(worth) arm=match worth: 0"#,
            "trigger=catch 0 targets=Shut",
            r#"source="Shut" trigger=on Coin(worth) arm=match worth: _, else targets=Open"#,
        ]
    );
}

#[test]
fn false_guards_and_deferrals_are_traced() {
    let lines = traced(|| door::run_hatch(TracingHooks::new()));
    let guard = r#"guard machine="Hatch" source="Down" trigger=on Lift guard="clear" held=false"#;
    assert_eq!(
        lines.iter().filter_map(|line| line.strip_prefix("DEBUG fsm: ")).collect::<Vec<_>>(),
        [
            guard,
            r#"deferred machine="Hatch" state="Down" event="Lift""#,
            r#"transition machine="Hatch" source="Down" trigger=on Drop targets=Down"#,
            r#"recalled machine="Hatch" state="Down" event="Lift""#,
            guard,
            r#"deferred again machine="Hatch" state="Down" event="Lift""#,
            r#"expired machine="Hatch" state="Down" event="Lift""#,
        ]
    );
}
