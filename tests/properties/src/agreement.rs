//! Generated code does what the interpreter does.

use crate::case::{Trial, assert_same, for_each_chart};
use crate::model::{Feat, assert_achieved};
use std::cell::RefCell;

/// Gives what the runs came to.
fn assert_agreement(applies: impl Fn(&Trial) -> bool, scripts: u64) -> Vec<Feat> {
    let feats = RefCell::new(Vec::new());
    for_each_chart(applies, |trial| {
        for script in trial.scripts(scripts) {
            // Making up the script was a run as well.
            feats.borrow_mut().extend(trial.model.take_feats());
            assert_same(script, |it| trial.interpreted(it), |it| trial.generated(it));
            trial.model.take_feats();
        }
    });
    feats.take()
}

#[test]
fn generated_code_agrees_with_the_interpreter_hook_by_hook() {
    let feats = assert_agreement(|trial| trial.sample.children.is_empty(), 10);
    assert_achieved(&feats, &[Feat::Resumed, Feat::Forgotten], 10);
}

#[test]
fn generated_parents_and_children_agree_with_the_interpreter_hook_by_hook() {
    use Feat::*;
    let feats = assert_agreement(|trial| !trial.sample.children.is_empty(), 20);
    assert_achieved(
        &feats,
        &[Forwarded, ForwardedTwice, Fired, Polled, Finished, Failed, Stopped],
        3,
    );
}
