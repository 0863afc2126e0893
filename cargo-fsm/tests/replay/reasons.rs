//! What the page says of guards, of deferred events, and of a step that was never finished.

use crate::browser::browse;
use crate::{GOLDEN, json_in, replay, runs, scratch};
use serde_json::{Value, json};

#[test]
fn a_recording_is_unfinished_exactly_where_it_stops_inside_a_step() {
    let (folder, lines) = (scratch("unfinished"), Vec::from_iter(GOLDEN.lines()));
    for count in 2..=lines.len() {
        let next = lines.get(count).map(|line| line.parse::<Value>().unwrap()["type"].take());
        let goes_on = next.is_some_and(|it| it == "exit" || it == "transition" || it == "enter");
        let page = replay(&folder, lines[..count].join("\n")).page();
        assert_eq!(json_in(&page, "recording")["unfinished"], goes_on, "after line {count}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn guards_and_deferrals_are_explained_from_their_lines() {
    let actions = "
        user.see(user.rows());
        const why = (row) => { user.click('#steps li', row); user.see(user.texts('#why p, #why li')) };
        why('on Hit(_)');
        user.see(user.texts('.rule.failed > title'));
        why('ignore Rain');
        user.see(user.texts('#blocked > *'), user.texts('#kept > *'));
        for (const row of ['after 2s', 'expired', '(deferred)']) why(row);
        user.see(user.texts('#blocked > *, #kept > *'));
        user.click('.rule', 'force > 50');
        user.see(user.text('#remark'));";
    let expected = json!([
        [
            "0.000s start",
            "0.250s Asleep: when awake is false",
            "0.250s Whole: on Hit(_)",
            "0.500s Order was deferred",
            "0.750s Whisper was deferred",
            "1.000s ignore Rain",
            "2.000s Whisper expired",
            "2.000s Asleep: after 2s if awake: guard is false",
            "4.000s Asleep: when awake => Serving",
            "4.000s Serving: on Order => Asleep (deferred)",
        ],
        [
            "An event matched Hit(_). It has no target, so it exits nothing.",
            "The guard of Whole: on Hit(force) if force > 50 was false.",
        ],
        ["on Hit(force) if force > 50"],
        ["An event matched Rain. It is ignored on purpose."],
        ["Asleep: when awake"],
        ["Order, since 0.500s", "Whisper, since 0.750s"],
        [
            "No transition was taken.",
            "The timer of Asleep: after 2s if awake ran out, but the guard was false, so it is spent.",
        ],
        [
            "It had waited as long as its defer allows, and was dropped.",
            "Whisper came at 0.750s, and had been deferred for 1.25s.",
        ],
        ["An event matched Order.", "Order came at 0.500s, and had been deferred for 3.5s."],
        [],
        "Whole: on Hit(force) if force > 50 is never taken in this recording. Its guard is false in 1 step.",
    ]);
    assert_eq!(browse("reasons", runs::golem(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_panic_in_a_block_is_noticed_and_lights_the_states_from_before() {
    let actions = "user.press('End'); user.see(user.text('#notice'), user.text('#active'))";
    let active = "Whole, Mind, Asleep, Arm, Low";
    assert_eq!(browse("whole", runs::golem(), actions), json!(["", active]));
    let notice = "The recording ends inside its last step, as it does after a panic.";
    assert_eq!(browse("panic", runs::crashed(), actions), json!([notice, active]));
}
