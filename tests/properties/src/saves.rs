//! A machine that is saved and loaded runs on as if it had not been.

use crate::case::{assert_same, for_each_chart};
use crate::context::Cx;
use crate::formats::Format;
use crate::generated::Generated;
use crate::opening::Opening;
use crate::script::{Call, Started, Subject, Verdict, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What makes a machine anew from its save.
pub type Reload<'a, M> = Box<dyn Fn(&M, &mut fastrand::Rng) -> M + 'a>;

/// A machine that is replaced by its own save after some of its calls.
pub struct Reloading<'a, M> {
    machine: M,
    dice: fastrand::Rng,
    reload: Reload<'a, M>,
}

impl<'a, M: Generated + Serialize + DeserializeOwned> Reloading<'a, M> {
    pub fn start(opening: &Opening, cx: &mut Cx) -> Started<'a> {
        let reload = |machine: &M, dice: &mut fastrand::Rng| {
            Format::any(dice).carry(machine, |source| erased_serde::deserialize(source))
        };
        Self::start_with(Box::new(reload), opening, cx)
    }

    pub fn start_with(reload: Reload<'a, M>, opening: &Opening, cx: &mut Cx) -> Started<'a> {
        let dice = fastrand::Rng::with_seed(cx.mood(0) as u64);
        Ok(Box::new(Self { machine: M::begin(opening, cx)?, dice, reload }))
    }
}

impl<M: Generated> Subject for Reloading<'_, M> {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let verdict = self.machine.call(call, cx);
        if self.dice.bool() {
            Subject::reload(self);
        }
        verdict
    }

    fn reload(&mut self) {
        self.machine = (self.reload)(&self.machine, &mut self.dice);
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
