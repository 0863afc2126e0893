//! A machine that is saved and loaded runs on as if it had not been.

use crate::case::{assert_same, for_each_chart};
use crate::context::Cx;
use crate::generated::Generated;
use crate::opening::Opening;
use crate::script::{Call, Started, Subject, Verdict, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A machine that is replaced by its own save after some of its calls.
pub struct Reloading<M> {
    machine: M,
    dice: fastrand::Rng,
}

impl<M: Generated + Serialize + DeserializeOwned> Reloading<M> {
    pub fn start(opening: &Opening, cx: &mut Cx) -> Started<'static> {
        let machine = M::begin(opening, cx)?;
        Ok(Box::new(Self { machine, dice: fastrand::Rng::with_seed(0) }))
    }
}

impl<M: Generated + Serialize + DeserializeOwned> Subject for Reloading<M> {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let verdict = self.machine.call(call, cx);
        match self.dice.u8(..4) {
            0 => {
                let json = serde_json::to_string(&self.machine).expect("it saves as JSON");
                self.machine = serde_json::from_str(&json).expect(&json);
            }
            1 => {
                let bytes = postcard::to_allocvec(&self.machine).expect("it saves as postcard");
                self.machine = postcard::from_bytes(&bytes).expect("it loads from postcard");
            }
            _ => {}
        }
        verdict
    }

    fn stop(self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.machine.end(cx)
    }

    fn view(&self) -> View {
        self.machine.view()
    }
}

#[test]
fn a_loaded_machine_gives_the_same_run_as_the_one_that_was_saved() {
    for_each_chart(
        |trial| trial.case.start_reloading.is_some(),
        |trial| {
            let reloading = trial.case.start_reloading.expect("the chart has `serde`");
            for script in trial.scripts(6) {
                assert_same(script, |it| trial.generated(it), |it| it.run(reloading));
            }
        },
    );
}
