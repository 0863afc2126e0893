//! A clone of a parent has children of its own, which run on as the original's would.

use crate::case::{assert_same, for_each_chart};
use crate::context::Cx;
use crate::generated::Generated;
use crate::opening::Opening;
use crate::script::{Call, Started, Subject, Verdict, View};
use std::fmt::Debug;

/// A machine that is replaced by its own clone before each call.
pub struct Cloning<M>(M);

impl<M: Generated + Clone + Debug + PartialEq> Cloning<M> {
    pub fn start(opening: &Opening, cx: &mut Cx) -> Started<'static> {
        Ok(Box::new(Self(M::begin(opening, cx)?)))
    }
}

impl<M: Generated + Clone + Debug + PartialEq> Subject for Cloning<M> {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let clone = self.0.clone();
        let original = std::mem::replace(&mut self.0, clone);
        assert_eq!(self.0, original);
        // The original's tokens are alive too.
        cx.counts_tokens = false;
        let verdict = self.0.call(call, cx);
        if self.0.view() != original.view() {
            assert_ne!(self.0, original);
        }
        verdict
    }

    fn stop(self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.0.end(cx)
    }

    fn view(&self) -> View {
        self.0.view()
    }
}

#[test]
fn a_clone_of_a_parent_equals_it_and_gives_the_same_run() {
    for_each_chart(
        |trial| trial.case.start_cloning.is_some(),
        |trial| {
            let cloning = trial.case.start_cloning.expect("the chart derives `Clone`");
            for script in trial.scripts(4) {
                assert_same(script, |it| trial.generated(it), |it| it.run(cloning));
            }
        },
    );
}
