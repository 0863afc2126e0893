//! Timers do not depend on the frame rate.

use crate::case::{Trial, assert_same, for_each_chart};
use crate::context::Cx;
use crate::opening::Opening;
use crate::script::{Call, Row, Subject, Verdict, View};
use fsm_chart::chart::{Tick, Trigger};
use fsm_chart::interpret::Outcome;
use std::time::Duration;

/// A machine that gets each frame as several shorter ones.
struct Cut {
    machine: Box<dyn Subject>,
    dice: fastrand::Rng,
    /// A machine that counts in ticks would round each piece down.
    tick: Option<Tick>,
}

impl Subject for Cut {
    fn call(&mut self, call: Call, cx: &mut Cx) -> Verdict {
        let Call::Update(mut left) = call else { return self.machine.call(call, cx) };
        let mut sum = Outcome::default();
        loop {
            // Round pieces end on deadlines, and the others between them.
            let piece = left.min(match self.dice.bool() {
                true => Duration::from_millis(self.dice.u64(..4) * 5),
                false => Duration::from_nanos(self.dice.u64(..20_000_000)),
            });
            let piece = self.tick.filter(|_| piece != left).map_or(piece, |tick| tick.round(piece));
            let outcome = self.machine.call(Call::Update(piece), cx)?;
            sum.moved |= outcome.moved;
            sum.handled |= outcome.handled;
            sum.caught |= outcome.caught;
            left -= piece;
            if left.is_zero() {
                return Ok(sum);
            }
        }
    }

    fn stop(self: Box<Self>, cx: &mut Cx) -> Verdict {
        self.machine.stop(cx)
    }

    fn view(&self) -> View {
        self.machine.view()
    }
}

/// `when`, `always` and `update` hooks run once a frame, so they do tell frame rates apart.
fn has_only_timers_in_its_frames(trial: &Trial) -> bool {
    let charts = trial.model.charts();
    let mut triggers = charts.iter().flat_map(|it| &it.transitions).map(|it| &it.trigger);
    let states = charts.iter().flat_map(|it| &it.states);
    triggers.clone().any(|it| matches!(it, Trigger::After(_) | Trigger::Every(_)))
        && !triggers.any(|it| matches!(it, Trigger::When(_) | Trigger::Always))
        && states.flat_map(|it| &it.frame_hooks).all(|hook| hook.phase.is_some())
}

/// The steps that one instant may take are counted by the call, and an error discards the rest of
/// its `dt`, so either ends the comparison.
fn before_a_failure(rows: &[Row]) -> usize {
    rows.iter().take_while(|row| row.verdict.is_ok()).count()
}

#[test]
fn cutting_dt_into_pieces_does_not_change_what_timers_do() {
    for_each_chart(has_only_timers_in_its_frames, |trial| {
        for mut script in trial.scripts(10) {
            script.calls.truncate(before_a_failure(&trial.generated(&script)).saturating_sub(1));
            let dice = fastrand::Rng::with_seed(script.seed);
            let cut = |opening: &Opening, cx: &mut Cx| {
                let machine = (trial.case.start)(opening, cx)?;
                Ok(Box::new(Cut {
                    machine,
                    dice: dice.clone(),
                    tick: trial.model.compiled.chart.options.tick,
                }) as Box<dyn Subject>)
            };
            assert_same(script, |it| trial.generated(it), |it| it.run(cut));
        }
    });
}
