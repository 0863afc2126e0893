//! Each pass runs on a machine that needs it, and `snapshots/passes/NAME.diff` has what it changed.

use super::PASSES;
use crate::layout::Layout;
use crate::lower::lower;
use crate::program::dump;
use similar::TextDiff;
use std::path::Path;
use std::{env, fs};

const TURNSTILE: &str = "
    state Locked { on Go => Open; }
    state Open { on Back => Locked; }";
const TIMERS: &str = "
    state Red { after 2s => Green; on Go => Green; }
    state Green { after 1s => Red; on Back => Red; }";
const FIELDS: &str = "
    state Idle { on Go => Busy(name()); }
    state Busy(job: String) { on Go if job.is_empty() do { job.push('!') } on Back => Idle; }";
const COUNTER: &str = "
    state Idle { on Go => Counting(0); }
    state Counting(count: u8) { on Back => Idle; }";
const NESTED: &str = "
    state Off { on Go => On; }
    state On { on Back => Off; state Dim { exit { fade() } on Go => Bright; } state Bright; }";
const REGIONS: &str = "
    parallel state Both {
        state Legs { state Stand { exit { a() } on Go => Walk do { b() } } state Walk; }
        state Arms { state Rest { exit { c() } on Go => Aim do { d() } } state Aim { on Back => Rest; } }
    }";
const SETTLING: &str = "
    state Idle { on Go => Check; }
    state Check { always if *ready => Idle do { raise!(Go) } on Back => Idle; }";
const BINDING: &str = "
    state Idle { exit { bow() } on Go if let Some(it) = ready.as_mut() => Busy(it.len()); }
    state Busy(size: usize) { on Back => Idle; }";
const PARENT: &str = "
    state Idle { on Go => Busy; }
    state Busy { run job: Job(); on Back => Idle; }";

/// The body of the machine that shows a pass at work.
fn example(pass: &str) -> String {
    match pass {
        "start" | "table" | "prune again" => TURNSTILE.to_owned(),
        "merge" => format!("{TIMERS} state Amber {{ after 1s => Red; }} on Back => Amber;"),
        "stores" => TIMERS.to_owned(),
        "borrow" => FIELDS.to_owned(),
        "poison" => COUNTER.to_owned(),
        "splice" | "sparse" | "hints" => NESTED.to_owned(),
        "locals" | "prune" | "fold" => REGIONS.to_owned(),
        "narrow" => BINDING.to_owned(),
        "niche" => PARENT.to_owned(),
        "access" => SETTLING.to_owned(),
        "split" => {
            let work = "work(1, 2, 3, 4, 5, 6, 7, 8, 9);".repeat(100);
            let region = |name| {
                format!(
                    "state {name} {{ state {name}1 {{ exit {{ a() }} on Go | Back => {name}2 do {{ {work} }} }}
                        state {name}2 {{ enter {{ b() }} }} }}"
                )
            };
            format!("parallel state Both {{ {} {} }}", region("Left"), region("Right"))
        }
        _ => panic!("the pass `{pass}` has no example"),
    }
}

fn change_made_by(pass: &str) -> String {
    let source = format!("machine M(ready: &bool) {{ events {{ Go, Back }} {} }}", example(pass));
    let compiled = fsm_chart::read(source.parse().unwrap());
    assert!(compiled.diagnostics.is_empty(), "errors in {source}");
    let layout = Layout::new(&compiled.machines[0].chart, &compiled.machines[0].plan);
    let mut program = lower(&layout);
    let at = PASSES.iter().position(|it| it.0 == pass).unwrap();
    PASSES[..at].iter().for_each(|(_, earlier)| earlier(&layout, &mut program));
    let before = dump(&layout, &program);
    PASSES[at].1(&layout, &mut program);
    let after = dump(&layout, &program);
    TextDiff::from_lines(&before, &after).unified_diff().to_string()
}

#[test]
fn each_pass_makes_its_recorded_change() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots/passes");
    let (mut idle, mut changed) = (Vec::new(), String::new());
    for (pass, _) in PASSES {
        let (path, change) = (folder.join(pass.replace(' ', "_") + ".diff"), change_made_by(pass));
        if env::var_os("FSM_SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
            fs::write(&path, &change).unwrap();
        }
        if change.is_empty() {
            idle.push(pass);
        }
        if !fs::read_to_string(&path).unwrap().lines().eq(change.lines()) {
            changed += &format!("`{pass}` now does this:\n{change}\n");
        }
    }
    assert!(idle.is_empty(), "these passes do nothing to their examples: {idle:?}");
    assert!(
        changed.is_empty(),
        "{changed}If that is intended, run again with FSM_SNAPSHOTS=overwrite and review the diff."
    );
}
