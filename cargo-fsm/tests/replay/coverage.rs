//! `cargo fsm coverage`.

use crate::{GOLDEN, Replayed, cargo_fsm, finish, runs, scratch};
use fsm_core::Coverage;
use std::fs;
use std::path::Path;

/// The recordings become `0.jsonl`, `1.jsonl` and so on.
fn coverage(folder: &Path, recordings: &[&str], options: &[&str]) -> Replayed {
    let mut command = cargo_fsm(folder, "coverage");
    for (at, recording) in recordings.iter().enumerate() {
        fs::write(folder.join(format!("{at}.jsonl")), recording).unwrap();
        command.arg(format!("{at}.jsonl"));
    }
    finish(command.args(options))
}

#[test]
fn a_recording_gives_the_report_that_the_hook_gives() {
    let mut hook = Coverage::new();
    runs::run_golem(&mut hook);
    let report = coverage(&scratch("hook"), &[&runs::golem()], &[]).stdout;
    assert_eq!(report, format!("{hook}\n"));
    assert_eq!(
        report.lines().take(4).collect::<Vec<_>>(),
        [
            "Golem: 63% covered, with 6 of 8 states and 6 of 11 transitions",
            "  never entered: High",
            "  never entered: Rubble",
            "  never taken: Whole: on Hit(force) if force > 50 => Rubble",
        ]
    );
}

#[test]
fn both_reports_name_an_ignore_as_it_is_written() {
    let (recording, hook) = (runs::golem(), Coverage::<runs::GolemState>::new());
    let report = coverage(&scratch("ignore"), &[recording.lines().next().unwrap()], &[]).stdout;
    assert!(report.contains("never taken: ignore Rain\n"), "{report}");
    assert_eq!(report, format!("{hook}\n"));
}

#[test]
fn runs_of_one_machine_add_up_and_each_machine_must_reach_the_limit() {
    let folder = scratch("limit");
    let (little, all) = (runs::ring(1), runs::ring(4));
    let counted = coverage(&folder, &[&little, &all, &little], &["--fail-under", "100"]);
    let whole = "Ring: 100% covered, with 3 of 3 states and 3 of 3 transitions\n";
    assert_eq!((counted.succeeded, &*counted.stdout), (true, whole));

    assert!(coverage(&folder, &[&little], &["--fail-under", "16.5%"]).succeeded);
    let counted = coverage(&folder, &[&little, &runs::frames()], &["--fail-under", "17"]);
    assert!(!counted.succeeded && counted.stdout.contains("Frames: 100%"));
    assert_eq!(counted.stderr, "error: `Ring` is 16% covered, under 17%\n");
    for limit in ["101", "NaN", "most"] {
        let counted = coverage(&folder, &[&all], &["--fail-under", limit]);
        assert!(!counted.succeeded && counted.stderr.contains("from 0 to 100"));
    }
}

#[test]
fn an_earlier_releases_recording_counts_and_one_of_another_chart_is_refused() {
    let folder = scratch("charts");
    let doubt = "Reloading: defer Fire (these recordings omit deferrals)";
    assert!(coverage(&folder, &[GOLDEN], &[]).stdout.contains(doubt));
    let counted = coverage(&folder, &[GOLDEN, &runs::sentry()], &[]);
    assert!(counted.succeeded && !counted.stdout.contains("defer"), "{}", counted.stdout);

    let counted = coverage(&folder, &[GOLDEN, &GOLDEN.replace("500ms", "600ms")], &[]);
    assert!(!counted.succeeded && counted.stdout.is_empty());
    assert!(counted.stderr.contains("`0.jsonl` and `1.jsonl` have different charts for `Sentry`"));
}

#[test]
fn the_picture_is_of_one_machine_and_keeps_its_text_as_text() {
    let folder = scratch("shaded");
    assert!(coverage(&folder, &[&runs::markup()], &["--picture", "it.svg"]).succeeded);
    let svg = fs::read_to_string(folder.join("it.svg")).unwrap();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|it| it.text() == Some("终 ×1")));
    assert!(!picture.descendants().any(|it| ["script", "img"].contains(&it.tag_name().name())));

    let two = coverage(&folder, &[GOLDEN, &runs::golem()], &["--picture", "it.svg"]);
    assert!(!two.succeeded && two.stderr.contains("a picture shows one machine"));
    let over = coverage(&folder, &[GOLDEN], &["--picture", "0.jsonl"]);
    assert!(!over.succeeded && over.stderr.contains("would overwrite the recording"));
}
