//! Which files open, and what is said of the others.

use crate::{GOLDEN, command, json_in, replay, runs, scratch};
use serde_json::{Value, json};
use std::fs;

#[test]
fn the_recorder_still_writes_version_1_with_more_lines_and_fields() {
    let is_added = |line: &str| {
        let kind = line.parse::<Value>().unwrap()["type"].take();
        matches!(kind.as_str(), Some("guard" | "defer" | "recall"))
    };
    let recorded = runs::sentry().replacen(r#","guards":true"#, "", 1);
    let path = scratch("golden").join("recorded.jsonl");
    fs::write(&path, &recorded).unwrap();
    let earlier = recorded.lines().filter(|line| !is_added(line));
    assert!(earlier.eq(GOLDEN.lines()), "{} differs from version-1.jsonl", path.display());
}

#[test]
fn the_golden_file_becomes_a_page_beside_it_that_loads_nothing() {
    let folder = scratch("beside");
    fs::write(folder.join("run.jsonl"), GOLDEN).unwrap();
    let replayed = command(&folder, &["run.jsonl"]);
    assert_eq!((replayed.succeeded, &*replayed.stderr), (true, "wrote `run.html`\n"));

    let page = fs::read_to_string(folder.join("run.html")).unwrap();
    let steps = &json_in(&page, "recording")["steps"];
    assert_eq!(steps[0], json!([0, "start", [], [], [1, 2, 3, 4, 7, 8], null]));
    assert_eq!(steps[1], json!([1_000_000_000, "trigger", [4], [4], [5], null]));
    for reference in ["src=", "href=", "url(", "@import", "http:", "https:"] {
        assert!(!page.contains(reference), "{reference}");
    }
}

#[test]
fn a_run_a_forward_and_a_keep_are_recorded_and_drawn() {
    let recorded = runs::knight();
    for piece in [
        r#""initial":[],"run":"swing: Attack(\"<neat>\")"}"#,
        r#""default":[],"keep":true}"#,
        r#""kind":"forward","subject":"Parry""#,
        r#""trigger":"forward Parry""#,
    ] {
        assert_eq!(recorded.matches(piece).count(), 1, "{piece} in {recorded}");
    }
    let page = replay(&scratch("children"), recorded).page();
    for piece in [r#"class="run"><title>run swing: Attack("#, ">forward Parry<", "Before (keep)<"] {
        assert!(page.contains(piece), "{piece}");
    }
    assert!(!page.contains("<neat>"));
}

#[test]
fn crlf_a_byte_order_mark_and_blank_lines_change_nothing() {
    let folder = scratch("saved");
    let clean = replay(&folder, GOLDEN).page();
    let saved = format!("\u{FEFF}{}\r\n", GOLDEN.replace('\n', "\r\n"));
    assert!(replay(&folder, saved).page() == clean);
    assert!(replay(&folder, GOLDEN.trim_end()).page() == clean);
}

#[test]
fn fields_and_types_that_a_later_release_adds_are_skipped() {
    let folder = scratch("later");
    let later = GOLDEN.replace("}\n", ",\"colour\":[1]}\n").replacen(
        '\n',
        "\n{\"t\":0,\"type\":\"remark\",\"state\":7}\n",
        1,
    );
    assert!(replay(&folder, later).page() == replay(&folder, GOLDEN).page());
}

#[test]
fn the_last_line_may_be_cut_at_any_byte() {
    let folder = scratch("cut");
    let mut whole = runs::markup();
    whole.truncate(whole.rfind(r#"{"t":0,"type":"guard""#).unwrap());
    let last_line = whole.trim_end().rfind('\n').unwrap() + 1;
    assert!(whole[last_line..].contains('终'));
    let before = json_in(&replay(&folder, &whole[..last_line]).page(), "recording");
    for end in last_line + 1..whole.trim_end().len() {
        // As a crash leaves it, as an editor then saves it, and as a power cut may leave it.
        for tail in [&b""[..], b"\r\n", b"\0\0\0\0"] {
            let replayed = replay(&folder, [&whole.as_bytes()[..end], tail].concat());
            assert!(replayed.stderr.contains("is cut off in line 8"), "{}", replayed.stderr);
            let after = json_in(&replayed.page(), "recording");
            assert_eq!((&after["steps"], &after["cutOff"]), (&before["steps"], &json!(8)));
        }
    }
}

#[test]
fn a_file_that_cannot_be_replayed_gets_its_cause() {
    let folder = scratch("flawed");
    let edited = |from: &str, to: &str| {
        assert!(GOLDEN.contains(from), "{from}");
        GOLDEN.replacen(from, to, 1).into_bytes()
    };
    let utf16 = "\u{FEFF}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &str); _] = [
        (b" \n".into(), "it is empty"),
        (b"fn main() {}\n".into(), "it is not a recording"),
        (b"\x89PNG\r\n\x1a\n\0".into(), "it is not a recording"),
        (br#"{"level":"info"}"#.into(), "it is not a recording"),
        (edited("fsm-recording", "other"), "it is not a recording"),
        (utf16, "it is UTF-16"),
        (br#"{"format":"fsm-recording","version":2}"#.into(), "it is in version 2 of the format"),
        (GOLDEN.as_bytes()[..100].into(), "it is cut off in the chart"),
        (GOLDEN.repeat(2).into(), "begins a second recording"),
        (edited(r#""states""#, r#""stats""#), "line 1 is damaged: missing field `states`"),
        (edited(r#""name":"Gun""#, r#""name":"Legs""#), "the name `Legs` twice"),
        (edited(r#""parent":null"#, r#""parent":"Alive""#), "no state `Alive` before `Alive`"),
        (edited(r#"["Dead"]"#, r#"["Gone"]"#), "line 1 is damaged: the chart has no state `Gone`"),
        (edited(r#""type":"start"}"#, r#""type":"sta"#), "line 2 is damaged: EOF"),
        (
            edited(r#""type":"start""#, r#""type":"other""#),
            "line 3 is damaged: no start or trigger",
        ),
        (edited(r#""t":0"#, r#""t":9"#), "line 3 is damaged: its time is earlier"),
        (
            edited(r#""state":"Duty""#, r#""state":"Resume""#),
            "line 4 is damaged: the chart has no state",
        ),
        (edited(r#""index":4"#, r#""index":99"#), "the chart has no transition 99"),
        ([GOLDEN, "{\"t\":1}"].concat().into(), "damaged: missing field `type`"),
    ];
    for (bytes, cause) in cases {
        let replayed = replay(&folder, bytes);
        assert!(replayed.stderr.starts_with("error: cannot replay `run.jsonl`: "), "{cause}");
        assert!(replayed.stderr.contains(cause), "{} lacks {cause}", replayed.stderr);
        assert!(!replayed.succeeded && replayed.stdout.is_empty(), "{cause}");
    }
}

#[test]
fn each_choice_gets_one_point_and_one_that_is_torn_apart_is_refused() {
    let (folder, recorded) = (scratch("choices"), runs::caller());
    let chart = &json_in(&replay(&folder, &recorded).page(), "recording")["chart"];
    let points = chart["nodes"].as_array().unwrap().iter().filter(|it| it["kind"] == "choice");
    // Only the last has an outcome inside its source, which is the node 2.
    assert_eq!(points.map(|it| &it["parent"]).collect::<Vec<_>>(), [0, 0, 2]);
    for first in ["1", "3", "99"] {
        let torn = recorded.replacen(r#""first":2"#, &format!(r#""first":{first}"#), 1);
        let complaint = replay(&folder, torn).stderr;
        assert!(complaint.contains("transition 2 is apart from the rest"), "{complaint}");
    }
}

#[test]
fn a_chart_past_the_languages_limits_is_refused() {
    let folder = scratch("limits");
    let chart = |count: usize, nested: bool| {
        let state = |at: usize| {
            let parent = at.checked_sub(1).filter(|_| nested).map(|up| format!("S{up}"));
            json!({ "name": format!("S{at}"), "parent": parent, "kind": "plain", "initial": [] })
        };
        let states: Vec<_> = (0..count).map(state).collect();
        let line = json!({
            "format": "fsm-recording", "version": 1, "machine": "M", "initial": [],
            "states": states, "histories": [], "transitions": [],
        });
        replay(&folder, line.to_string())
    };
    assert!(chart(4096, false).succeeded && chart(64, true).succeeded);
    assert!(chart(4097, false).stderr.contains("it has 4097 states"));
    assert!(chart(65, true).stderr.contains("`S64` is nested more than 64 deep"));
}

#[test]
fn a_missing_file_is_named_and_a_recording_is_never_overwritten() {
    let folder = scratch("paths");
    assert!(command(&folder, &["none.jsonl"]).stderr.contains("cannot read `none.jsonl`"));
    fs::write(folder.join("run.html"), GOLDEN).unwrap();
    for arguments in [&["run.html"][..], &["run.html", "-o", "./run.html"]] {
        let replayed = command(&folder, arguments);
        assert!(!replayed.succeeded && replayed.stderr.contains("would overwrite the recording"));
    }
    assert_eq!(fs::read_to_string(folder.join("run.html")).unwrap(), GOLDEN);
}

#[test]
fn a_guard_cannot_open_or_close_an_element() {
    let page = replay(&scratch("markup"), runs::markup()).page();
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (2, 2));
    assert!(!page.contains("<img") && !page.contains("<!--"));
    let guard = &json_in(&page, "recording")["chart"]["transitions"][3]["guard"];
    assert_eq!(guard, r#"text == "<!--<script> <img src=x> &amp; {data} ]]> \\\"""#);
}
