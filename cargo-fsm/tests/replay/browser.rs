//! The page in headless Chromium, which is found on the `PATH` or named by `CHROMIUM`.

use crate::{GOLDEN, json_in, replay, runs, scratch};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--virtual-time-budget=10000",
    "--dump-dom",
];

/// Opens a recording's page, runs `actions` with `user.js`, and gives what they saw.
pub fn browse(name: &str, recording: impl AsRef<[u8]>, actions: &str) -> Value {
    let folder = scratch(name);
    browse_page(&folder, &replay(&folder, recording).page(), 1280, actions)
}

pub fn browse_page(folder: &Path, page: &str, width: u32, actions: &str) -> Value {
    let watch = "<script>const errors = []; onerror = (error) => errors.push(error)</script>";
    let act = format!(
        "<script>{}\nuser.report(async () => {{ {actions} }})</script>",
        include_str!("user.js")
    );
    let page = page.replacen("<body>", &format!("<body>{watch}"), 1);
    fs::write(folder.join("run.html"), page + &act).unwrap();

    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(FLAGS).arg(format!("--user-data-dir={}", folder.join("profile").display()));
    chromium.arg(format!("--window-size={width},800"));
    // Chromium will not start as root with its sandbox. The folder's owner is whoever runs the test.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg(folder.join("run.html")).output().expect("Chromium is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut result = json_in(str::from_utf8(&output.stdout).unwrap(), "result");
    assert_eq!(result["errors"], json!([]));
    result["seen"].take()
}

#[test]
#[ignore = "needs Chromium"]
fn each_step_lights_the_states_that_the_lines_leave_active() {
    let mut expected: Vec<Vec<String>> = Vec::new();
    let chart: Value = GOLDEN.lines().next().unwrap().parse().unwrap();
    for line in GOLDEN.lines().skip(1).map(|line| line.parse::<Value>().unwrap()) {
        let state = line["state"].as_str().unwrap_or_default().to_owned();
        match line["type"].as_str().unwrap() {
            "enter" => expected.last_mut().unwrap().push(state),
            "exit" => expected.last_mut().unwrap().retain(|active| *active != state),
            "transition" => {}
            _ => expected.push(expected.last().cloned().unwrap_or_default()),
        }
    }
    let written = chart["states"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let lit = |active: &Vec<String>| {
        written
            .clone()
            .filter(|name| active.iter().any(|it| it == name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let actions = format!(
        "for (let n = 0; n < {}; n++) {{ user.see(user.lit().replace('∥ ', '')); user.press('ArrowRight') }}",
        expected.len()
    );
    assert_eq!(browse("lit", GOLDEN, &actions), Value::from_iter(expected.iter().map(lit)));
}

#[test]
#[ignore = "needs Chromium"]
fn each_transition_says_why_it_fired() {
    let actions = "
        for (const label of ['after 5s', 'for 2s', 'done', 'after 500ms', 'if damage']) {
            user.click('.rule', label);
            user.see(user.text('#why p'));
        }
        user.click('.name', 'Stunned');
        user.see(user.text('#why h2'), user.text('#why p'), user.texts('.rule.fired title'));
        user.click('#steps li', 'Noise');
        user.see(user.text('#why h2'), user.texts('.fired'));";
    let expected = json!([
        "The timer of 5s ran out. Search had been active for 5s.",
        "Every poll for 2s found !body.sees_player true.",
        "Reloading had reached a final state.",
        "The timer of 500ms ran out. Stunned had been active for 0.5s. The history Resume chose what to enter.",
        "An event matched Hit(damage). The guard damage >= body.health held.",
        "Alive: on Hit(damage) => Stunned",
        "An event matched Hit(damage).",
        ["on Hit(damage)"],
        "Noise was not handled",
        [],
    ]);
    assert_eq!(browse("why", GOLDEN, actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn the_arm_or_catch_that_was_taken_is_lit_and_explained() {
    let actions = "
        const look = () => user.see(user.text('#why h2'), user.text('#why p'), user.texts('.fired > title'));
        for (const label of ['catch', 'retry']) { user.click('.rule', label); look() }
        for (let n = 0; n < 2; n++) { user.click('.choice', 'match number'); look() }";
    let dial = "on Dial(number) if number > 0";
    let guards = "An event matched Dial(number). The guard number > 0 held.";
    let expected = json!([
        r#"Idle: catch "<no signal>" => Waiting"#,
        "An error matched \"<no signal>\". It came from a hook or block that had just run, or from a \
         step that was given up before it left any state.",
        [r#"catch "<no signal>""#],
        "Waiting: 'retry: after 2s => Idle",
        "The timer of 2s ran out. Waiting had been active for 3s. A reset!('retry) may have started it \
         afresh since.",
        ["'retry: after 2s"],
        format!("Idle: {dial} => match number: _"),
        format!(
            "{guards} Then match number chose _, of 4 outcomes. It has no target, so it exits nothing."
        ),
        ["match number", "_ (stays)", dial],
        format!("Idle: {dial} => match number: 2..=9, if signal > 1 => Talking"),
        format!("{guards} Then match number chose 2..=9, if signal > 1, of 4 outcomes."),
        ["match number", dial, "2..=9, if signal > 1"],
    ]);
    assert_eq!(browse("arms", runs::caller(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn children_and_kept_timers_are_explained() {
    let actions = "
        for (const label of ['forward Parry', 'done', 'after 1s', 'after 3s', 'on Parry']) {
            user.click('.rule', label);
            user.see(user.text('#why p'));
        }
        user.click('.run', 'swing');
        user.see(user.lit());";
    let expected = json!([
        "An event matched Parry, and the machine that Swinging runs took it.",
        "The machine that Swinging runs had finished.",
        "The timer of 1s ran out. Dazed had been active for 1s. The history Before chose what to \
         enter, and gave back any data that it had kept.",
        "The timer of 3s ran out. Resting had been active for 1s. If Before resumed it, the timer had \
         run before that too.",
        "An event matched Parry. The child machine was offered it first, and did not take it.",
        "Fighting Swinging",
    ]);
    assert_eq!(browse("child", runs::knight(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn every_control_works_at_100_000_steps() {
    let actions = "
        const look = () => user.see(`${user.position()}: ${user.lit()}`);
        // A late event for an address that the page wrote itself would pull it back to that step.
        let hashChanges = 0;
        addEventListener('hashchange', () => hashChanges++);
        user.press('ArrowLeft'); look();
        user.press('End'); look();
        user.press('PageUp'); look();
        user.press('ArrowLeft', { shiftKey: true }); look();
        user.scrub(50000); look();
        user.jump('12.3456s'); look();
        user.jump('70,001'); look();
        user.jump('soon'); look();
        user.click('.name', 'A', { shiftKey: true }); look();
        user.press(' '); await user.wait(900); user.press(' '); await user.wait(900); look();
        user.see(location.hash);
        await user.visit('#5'); look();
        user.see(hashChanges);
        user.see(document.querySelectorAll('*').length < 300);
        // Each pixel of the timeline spans many turns of the ring, so it shows all three states.
        const pixel = (y) => user.find('#lanes').getContext('2d').getImageData(600, y, 1, 1).data.join();
        user.see(new Set([8, 26, 44].map(pixel)).size);";
    let expected = json!([
        "Step 1 of 100,000 at 0s: A",
        "Step 100,000 of 100,000 at 99.999s: A",
        "Step 99,900 of 100,000 at 99.899s: C",
        "Step 99,890 of 100,000 at 99.889s: B",
        "Step 50,001 of 100,000 at 50s: C",
        "Step 12,346 of 100,000 at 12.345s: A",
        "Step 70,001 of 100,000 at 70s: B",
        "Step 70,001 of 100,000 at 70s: B",
        "Step 70,000 of 100,000 at 69.999s: A",
        "Step 70,002 of 100,000 at 70.001s: C",
        "#70002",
        "Step 5 of 100,000 at 0.004s: B",
        1,
        true,
        3,
    ]);
    assert_eq!(browse("long", runs::ring(100_000), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn names_and_guards_are_shown_as_text() {
    let actions = "
        user.press('End');
        user.see(user.text('#why li'), user.text('#blocked'));
        user.press('ArrowLeft');
        user.see(document.title, user.text('#why h2'), user.texts('.rule title'), user.lit());
        user.see(document.images.length);";
    let when = r#"when text != "</script><script>document.title = 'ran'</script>""#;
    let always = r#"always if text == "<!--<script> <img src=x> &amp; {data} ]]> \\\"""#;
    let expected = json!([
        format!("The guard of 终: {always} was false."),
        format!("终: {always}"),
        "标记 · replay",
        format!("loop: {when} => 终"),
        ["goto", "goto", when, always],
        "终",
        0
    ]);
    assert_eq!(browse("text", runs::markup(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn text_fits_the_boxes_that_were_made_for_it() {
    let actions = "
        const texts = [...document.querySelectorAll('#diagram text')];
        const overflows = (text) => {
            const [inner, outer] = [text.getBBox(), text.parentNode.querySelector('.box, rect').getBBox()];
            return inner.x < outer.x || inner.x + inner.width > outer.x + outer.width;
        };
        user.see(texts.length > 20, texts.filter(overflows).map((text) => text.textContent));";
    assert_eq!(browse("fit", GOLDEN, actions), json!([true, []]));
    assert_eq!(browse("fit", runs::caller(), actions), json!([true, []]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_recording_that_is_cut_short_says_so() {
    let cut = &GOLDEN[..GOLDEN.find(r#""type":"transition""#).unwrap()];
    let actions =
        "user.press('End'); user.see(user.text('#notice').trim(), ...user.texts('#why > *'))";
    let expected = json!([
        "The recording is cut off in line 11, so its last step may be incomplete.",
        "on Say(word)",
        "This step began, but was cut short before its transition.",
        "The recording ends inside this step. The states that are lit are those from before it.",
    ]);
    assert_eq!(browse("short", cut, actions), expected);
    let chart_only = GOLDEN.lines().next().unwrap();
    assert_eq!(browse("empty", chart_only, actions), json!(["The recording has no steps."]));
}
