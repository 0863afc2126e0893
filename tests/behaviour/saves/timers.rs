//! Which timer of a patched machine gets the time that a save has.

use super::formats::reload;
use crate::support::ms;
use fsm_core::{Machine, fsm};
use std::time::Duration;

/// Lengths that differ each time they are evaluated: 10 s, 20 s and so on.
#[derive(Default)]
struct Dice(std::cell::Cell<u64>);

impl Dice {
    fn roll(&self) -> Duration {
        self.0.set(self.0.get() + 10);
        Duration::from_secs(self.0.get())
    }
}

const FIRE: Duration = ms(3000);
const HEAL: Duration = ms(9000);

fn note(_: &str) {}

/// The running timers of a machine, in seconds and in written order.
fn running(machine: &impl Machine) -> Vec<u64> {
    let mut all = Vec::new();
    machine.for_each_timer(|_, left| all.push(left.as_secs()));
    all
}

/// Saves a state with some items after two seconds, and loads it with others.
macro_rules! patched {
    ({ $($old:tt)* } { $($new:tt)* }) => { patched!(_dice, _is_on { $($old)* } { $($new)* }) };
    ($dice:ident, $is_on:ident { $($old:tt)* } { $($new:tt)* }) => {{
        fsm! {
            #[fsm(serde, allow(all))]
            machine Old($dice: &Dice, $is_on: bool) { state On { $($old)* } state A; state B; }
            #[derive(Debug, PartialEq)]
            #[fsm(serde, allow(all))]
            machine New($dice: &Dice, $is_on: bool) {
                state On { $($new)* }
                #[fsm(was = "A")] state NewA;
                #[fsm(was = "B")] state NewB;
                state C;
                state D;
            }
        }
        let dice = Dice::default();
        let mut old = Old::start(&dice, true);
        (0..2).for_each(|_| _ = old.update(ms(1000), &dice, true));
        reload::<New>(&old).map(|new| running(&new))
    }};
}

#[test]
fn lines_may_be_swapped_or_deleted() {
    let swapped = patched!(
        { every FIRE do { note("fire") } every HEAL do { note("heal") } }
        { every HEAL do { note("heal") } every FIRE do { note("fire") } }
    );
    assert_eq!(swapped, Ok(vec![7, 1]));
    let deleted = patched!(
        { every FIRE do { note("fire") } every HEAL do { note("heal") } }
        { every HEAL do { note("heal") } }
    );
    assert_eq!(deleted, Ok(vec![7]));
}

#[test]
fn a_deleted_timer_gives_its_time_to_no_other() {
    let replaced = patched!({ every FIRE do { note("fire") } } { every HEAL do { note("heal") } });
    assert!(
        replaced.unwrap_err().contains("timer `On.every HEAL` of machine New is not in the save")
    );
    let count = patched!(dice, is_on { when is_on for 5s => A; } { when !is_on for 5s => C; });
    assert_eq!(count, Ok(vec![]));
}

#[test]
fn guards_targets_and_blocks_may_be_edited() {
    let edited = patched!(dice, is_on
        { after HEAL => A; after 5s if is_on => B; when is_on for 7s => A; }
        { after HEAL if is_on => C do { note("new") } after 5s => D; when is_on && dice.0.get() < 99 for 7s => NewA; }
    );
    assert_eq!(edited, Ok(vec![7, 3, 6]));
}

#[test]
fn timers_of_one_length_are_told_apart_by_the_rest() {
    let by_target = patched!(dice, is_on
        { after dice.roll() if is_on => A; after dice.roll() if !is_on => B; }
        { after dice.roll() => NewB; after dice.roll() if false => NewA; }
    );
    assert_eq!(by_target, Ok(vec![18, 8]));
    let by_elimination = patched!(dice, is_on
        { every dice.roll() do { note("a") } every dice.roll() do { note("b") } }
        { every dice.roll() do { note("edited") } every dice.roll() do { note("a") } }
    );
    assert_eq!(by_elimination, Ok(vec![18, 8]));
    let twins = patched!(dice, is_on
        { every dice.roll() if is_on do {} every dice.roll() if is_on do {} }
        { every dice.roll() if is_on do {} every dice.roll() if is_on do {} }
    );
    assert_eq!(twins, Ok(vec![8, 18]));
}

#[test]
fn an_expression_for_a_length_may_be_edited_if_nothing_else_is() {
    assert_eq!(patched!({ after HEAL => A; } { after HEAL * 2 => NewA; }), Ok(vec![7]));
    assert!(patched!({ after HEAL => A; } { after HEAL * 2 => C; }).is_err());
}

#[test]
fn a_literal_timer_that_is_new_or_of_another_length_starts_afresh() {
    assert_eq!(patched!({ after 5s => A; } { after 6s => NewA; }), Ok(vec![6]));
    assert_eq!(
        patched!({ after 5s => A; } { after 5s do {} after 5000ms => NewA; }),
        Ok(vec![5, 3])
    );
}

#[test]
fn where_it_is_ambiguous_the_error_asks_for_labels() {
    let both_edited = patched!(dice, is_on
        { every dice.roll() do { note("a") } every dice.roll() do { note("b") } }
        { every dice.roll() do { note("c") } every dice.roll() do { note("d") } }
    );
    let twin_deleted = patched!(dice, is_on
        { every dice.roll() if is_on do {} every dice.roll() if is_on do {} }
        { every dice.roll() if is_on do {} }
    );
    let split = patched!({ after 5s do { note("a") } } { after 5s do { note("b") } after 5s do { note("c") } });
    for error in [both_edited, twin_deleted, split].map(Result::unwrap_err) {
        assert!(error.contains("timer `On.") && error.contains("labels"), "{error}");
    }
    let harmless = patched!(
        { after 5s do { note("a") } after 5s do { note("b") } }
        { after 5s do { note("c") } after 5s do { note("d") } }
    );
    assert_eq!(harmless, Ok(vec![3, 3]));
}

#[test]
fn a_label_outlasts_any_edit_and_may_be_added_or_removed() {
    let edited = patched!(dice, is_on
        { 'a: every dice.roll() do { note("a") } 'b: every dice.roll() do { note("b") } }
        { 'b: every HEAL do { note("c") } 'a: every 5s do { note("d") } }
    );
    assert_eq!(edited, Ok(vec![18, 5]));
    assert_eq!(patched!({ after HEAL => A; } { 'a: after HEAL => NewA; }), Ok(vec![7]));
    assert_eq!(patched!({ 'a: after 5s => A; } { after 5s => NewA; }), Ok(vec![3]));
    assert_eq!(patched!({ 'a: after 5s => A; } { 'b: after 5s => NewA; }), Ok(vec![5]));
}

#[test]
fn a_spent_timer_is_due_at_once_if_nothing_could_let_it_pass_now() {
    assert_eq!(
        patched!(dice, is_on { after 1s if !is_on => A; } { after 1s => NewA; }),
        Ok(vec![0])
    );
    assert_eq!(
        patched!(dice, is_on { after ms(5) if !is_on => A; } { after ms(5) => NewA; }),
        Ok(vec![0])
    );
    assert_eq!(patched!(dice, is_on { after 1s if !is_on do {} } { after 1s do {} }), Ok(vec![]));
}

#[test]
fn formatting_is_no_edit() {
    let formatted = patched!(dice, is_on
        { every dice.roll() do { note("a") } every dice.roll() do { note("b") } }
        { every dice.roll() do { note("b",); } every dice.roll() do { note("a"); } }
    );
    assert_eq!(formatted, Ok(vec![18, 8]));
}
