use core::time::Duration;
use fsm_core::{Hooks, Recorder, fsm};
use serde_json::{Value, json};
use std::io::{self, BufWriter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

fsm! {
    #[derive(Clone)]
    machine Lamp(hooks: &mut impl Hooks<LampState>) {
        hooks: hooks;
        events { Press, Say(&'static str), Break }
        state Off {
            on Press => On;
            on Say(word) if word == "\"亮\"\\" => Dim;
            on Break => On do { panic!("the bulb broke") }
        }
        state On {
            on Press => Off;
            resume {}
            state Bright { after 1s => Dim; }
            state Dim { after 500ms => Off; }
        }
    }
}

fn parse(bytes: &[u8]) -> Vec<Value> {
    std::str::from_utf8(bytes).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// Each line after the chart, as its milliseconds, type and state.
fn summary(bytes: &[u8]) -> String {
    let brief = |line: &Value| {
        let (millis, kind) =
            (line["t"].as_u64().unwrap() / 1_000_000, line["type"].as_str().unwrap());
        format!("{millis} {kind} {}", line["state"].as_str().unwrap_or("")).trim().to_owned()
    };
    parse(bytes)[1..].iter().map(brief).collect::<Vec<_>>().join(", ")
}

fn recorded(run: impl FnOnce(&mut Recorder<LampState, Vec<u8>>)) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new());
    run(&mut recorder);
    recorder.finish().unwrap()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[test]
fn the_chart_comes_first_with_its_text_intact() {
    let chart = &parse(&recorded(|_| {}))[0];
    assert_eq!((&chart["version"], &chart["machine"]), (&json!(1), &json!("Lamp")));
    assert_eq!(
        chart["states"][3],
        json!({"name": "Dim", "parent": "On", "kind": "plain", "initial": []})
    );
    assert_eq!(chart["transitions"][1]["guard"], r#"word == "\"亮\"\\""#);
}

fsm! {
    machine Kiln(recorder: &mut Recorder<KilnState, Vec<u8>>, heat: u8) {
        hooks: recorder;
        error: u8;
        events { Light, Stoke }
        state Cold {
            on Light try { heat.checked_sub(1).ok_or(heat)?; } => Warm;
            catch 0 => if heat == b'\t' { do {} } else { Cold }
        }
        state Warm {
            on Stoke do { reset!('r#soak) }
            'r#soak: after 1s => match heat {
                0 => Cold,
                1..=9 if heat != 5 => Warm,
                _ => Hot,
            }
        }
        state Hot { 'soak: every 2s => Cold; }
    }
}

#[test]
fn the_chart_has_arms_and_labels_only_where_they_apply() {
    let chart = &parse(&Recorder::<KilnState, _>::new(Vec::new()).finish().unwrap())[0];
    let transitions = chart["transitions"].as_array().unwrap().iter();
    let found =
        transitions.map(|it| (it["kind"].as_str().unwrap(), it.get("label"), it.get("arm")));
    let arm =
        |first, question, answer| json!({"first": first, "question": question, "answer": answer});
    let soak = Some(&json!("soak"));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("on", None, None),
            ("catch", None, Some(&arm(1, r"if heat == b'\t'", "then"))),
            ("catch", None, Some(&arm(1, r"if heat == b'\t'", "else"))),
            ("on", None, None),
            ("after", soak, Some(&arm(4, "match heat", "0"))),
            ("after", soak, Some(&arm(4, "match heat", "1..=9 if heat != 5"))),
            ("after", soak, Some(&arm(4, "match heat", "_"))),
            ("every", soak, None),
        ]
    );
}

#[test]
fn a_catch_is_a_step_and_the_step_that_was_abandoned_is_none() {
    let mut recorder = Recorder::new(Vec::new());
    let mut kiln = Kiln::start(&mut recorder, 0).unwrap();
    assert!(kiln.handle(KilnEvent::Light, &mut recorder, 0).unwrap().caught());
    assert_eq!(
        parse(&recorder.finish().unwrap())[3..],
        [
            json!({"t": 0, "type": "trigger", "trigger": "catch 0"}),
            json!({"t": 0, "type": "exit", "state": "Cold"}),
            json!({"t": 0, "type": "transition", "index": 2, "source": "Cold", "targets": ["Cold"]}),
            json!({"t": 0, "type": "enter", "state": "Cold"}),
        ]
    );
}

#[test]
fn timers_are_stamped_with_their_deadlines_within_one_long_frame() {
    let bytes = recorded(|recorder| {
        let mut lamp = Lamp::start(recorder);
        lamp.update(Duration::from_millis(250), recorder);
        lamp.handle(LampEvent::Press, recorder);
        lamp.update(Duration::from_secs(10), recorder);
        lamp.stop(recorder);
    });
    assert_eq!(
        summary(&bytes),
        "0 start, 0 enter Off, \
         250 trigger, 250 exit Off, 250 transition, 250 enter On, 250 enter Bright, \
         1250 trigger, 1250 exit Bright, 1250 transition, 1250 enter Dim, \
         1750 trigger, 1750 exit Dim, 1750 exit On, 1750 transition, 1750 enter Off, \
         10250 stop, 10250 exit Off"
    );
}

#[test]
fn time_passes_for_a_machine_without_timers() {
    fsm! {
        machine Latch(recorder: &mut Recorder<LatchState, Vec<u8>>) {
            hooks: recorder;
            state Idle;
        }
    }
    let mut recorder = Recorder::new(Vec::new());
    let mut latch = Latch::start(&mut recorder);
    latch.update(Duration::from_millis(16), &mut recorder);
    latch.stop(&mut recorder);
    assert_eq!(
        summary(&recorder.finish().unwrap()),
        "0 start, 0 enter Idle, 16 stop, 16 exit Idle"
    );
}

#[test]
fn a_restart_and_a_new_machine_are_told_from_transitions() {
    let bytes = recorded(|recorder| {
        let mut lamp = Lamp::start(recorder);
        lamp.handle(LampEvent::Press, recorder);
        lamp.restart(recorder);
        Lamp::start(recorder);
    });
    assert_eq!(
        summary(&bytes),
        "0 start, 0 enter Off, 0 trigger, 0 exit Off, 0 transition, 0 enter On, 0 enter Bright, \
         0 stop, 0 exit Bright, 0 exit On, 0 start, 0 enter Off, 0 start, 0 enter Off"
    );
}

#[test]
fn an_unhandled_event_and_a_resumed_machine_have_lines() {
    let mut lamp = Lamp::start(&mut ());
    lamp.handle(LampEvent::Press, &mut ());
    let lines = parse(&recorded(|recorder| {
        recorder.resume(&lamp);
        lamp.handle(LampEvent::Break, recorder);
    }));
    assert_eq!(
        lines[1..],
        [
            json!({"t": 0, "type": "resume", "active": ["On", "Bright"]}),
            json!({"t": 0, "type": "unhandled", "state": "Bright", "event": "Break", "refused": false}),
        ]
    );
}

#[test]
fn guards_and_deferrals_have_lines_that_say_since_when_an_event_has_waited() {
    let mut recorder = Recorder::new(Vec::new());
    crate::door::run_hatch(&mut recorder);
    let lines = parse(&recorder.finish().unwrap());
    let is_reason = |line: &&Value| line.get("held").or(line.get("event")).is_some();
    let t = 100_000_000;
    assert_eq!(
        Value::from_iter(lines.iter().filter(is_reason).cloned()),
        json!([
            {"t": t, "type": "guard", "index": 0, "held": false},
            {"t": t, "type": "defer", "index": 1, "event": "Lift"},
            {"t": t, "type": "recall", "event": "Lift", "since": t},
            {"t": t, "type": "guard", "index": 0, "held": false},
            {"t": t, "type": "defer", "index": 1, "event": "Lift", "since": t},
            {"t": 2_100_000_000_u64, "type": "expire", "event": "Lift", "since": t},
        ])
    );
}

#[test]
fn a_file_has_the_transition_that_crashed() {
    let path = scratch("crashed.jsonl");
    let mut recorder = Recorder::create(&path).unwrap();
    let mut lamp = Lamp::start(&mut recorder);
    catch_unwind(AssertUnwindSafe(|| lamp.handle(LampEvent::Break, &mut recorder))).unwrap_err();
    // The recorder is still open, as it would be at an abort.
    let summary = summary(&std::fs::read(&path).unwrap());
    assert_eq!(summary, "0 start, 0 enter Off, 0 trigger, 0 exit Off, 0 transition");
}

#[test]
fn a_machine_that_resumes_starts_in_its_states() {
    let mut lamp = Lamp::start(&mut ());
    lamp.handle(LampEvent::Press, &mut ());
    let recording = recorded(|recorder| _ = lamp.resume(recorder));
    assert_eq!(summary(&recording), "0 start, 0 enter On, 0 enter Bright");
}

#[test]
fn a_buffer_is_flushed_by_the_next_frame_and_by_stop() {
    let path = scratch("buffered.jsonl");
    let on_disk = || summary(&std::fs::read(&path).unwrap());
    let mut recorder = Recorder::new(BufWriter::new(std::fs::File::create(&path).unwrap()));
    let mut lamp = Lamp::start(&mut recorder);
    assert_eq!(on_disk(), "");
    lamp.update(Duration::from_millis(16), &mut recorder);
    assert_eq!(on_disk(), "0 start, 0 enter Off");
    lamp.stop(&mut recorder);
    assert_eq!(on_disk(), "0 start, 0 enter Off, 16 stop, 16 exit Off");
}

#[test]
fn an_error_ends_the_recording_and_not_the_machine() {
    /// Fails its third write only.
    #[derive(Debug)]
    struct Flaky<'a>(&'a mut usize);

    impl Write for Flaky<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            *self.0 += 1;
            if *self.0 == 3 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(bytes.len()) }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut writes = 0;
    let mut recorder = Recorder::new(Flaky(&mut writes));
    assert!(recorder.error().is_none());
    let mut lamp = Lamp::start(&mut recorder);
    lamp.handle(LampEvent::Press, &mut recorder);
    lamp.update(Duration::from_millis(16), &mut recorder);
    assert_eq!(lamp.state(), LampState::Bright);
    assert_eq!(recorder.error().map(io::Error::kind), Some(io::ErrorKind::StorageFull));
    assert_eq!(recorder.finish().unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(writes, 3);
}

#[test]
fn a_file_that_cannot_be_created_is_an_error_at_once() {
    let error = Recorder::<LampState>::create(scratch("no/such/folder.jsonl")).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::NotFound);
}
