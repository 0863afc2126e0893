//! Folding states in the page.

use crate::browser::browse;
use crate::{GOLDEN, runs};
use serde_json::json;

const HELPERS: &str = include_str!("folding.js");

#[test]
#[ignore = "needs Chromium"]
fn a_folded_state_hides_what_it_holds_and_frees_the_room() {
    let actions = "
        const before = { area: area(), layout: layout() };
        let redrawn = 0;
        svg.addEventListener('redrawn', () => redrawn++);
        const position = user.position();
        fold('Legs');
        user.see(names(), area() < before.area, user.texts('.rule title').includes('after 5s'));
        fold('Alive');
        user.see(names(), area() < before.area / 5, user.texts('.rule title'));
        fold('Alive');
        user.see(names().includes('Patrol'));
        user.press('Enter', {}, control('Legs'));
        user.see(layout() === before.layout, redrawn, svg === user.find('#diagram'), position === user.position());";
    let expected = json!([
        "Sentry Alive Duty Legs Gun Loaded Reloading Feeding Fed Stunned Dead Resume",
        true,
        false,
        "Sentry Alive Dead",
        true,
        ["on Hit(damage) if damage >= body.health"],
        false,
        true,
        4,
        true,
        true,
    ]);
    assert_eq!(browse("fold", GOLDEN, &format!("{HELPERS}{actions}")), expected);
}

/// A chart of nested states and regions, with arrows between any of them.
fn random_recording(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let name = |at: usize| format!("State{at}");
    let states = (0..24).map(|at| {
        let parent = random.usize(..=at.min(9)).checked_sub(1).map(name);
        let kind = if at < 9 && random.u8(..4) == 0 { "parallel" } else { "plain" };
        json!({ "name": name(at), "parent": parent, "kind": kind, "initial": [] })
    });
    let states: Vec<_> = states.collect();
    let transitions = (0..28).map(|at| {
        let [source, target] = [(); 2].map(|()| name(random.usize(..24)));
        json!({ "source": source, "targets": [target], "kind": "on", "subject": format!("E{}", at % 5) })
    });
    let chart = json!({
        "format": "fsm-recording", "version": 1, "machine": "M", "initial": [],
        "states": states, "histories": [], "transitions": transitions.collect::<Vec<_>>(),
    });
    format!("{chart}\n")
}

#[test]
#[ignore = "needs Chromium"]
fn nothing_lies_on_anything_else_however_states_are_folded() {
    let actions = "
        for (let turn = 0; turn < 30; turn++) {
            const controls = all('.fold');
            controls[(turn * turn + 3 * turn + 2) % controls.length].dispatchEvent(new MouseEvent('click'));
            user.see(...faults().map((fault) => `turn ${turn}: ${fault}`));
        }
        user.see('done');";
    let recordings = [
        GOLDEN.into(),
        runs::knight().into(),
        random_recording(1).into_bytes(),
        random_recording(2).into_bytes(),
    ];
    for recording in recordings {
        assert_eq!(browse("refold", recording, &format!("{HELPERS}{actions}")), json!(["done"]));
    }
}
