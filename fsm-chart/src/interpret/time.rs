//! A frame: timers, `when`, and the hooks of `update` and phases.

use super::call::Call;
use super::interpreter::{LONGEST, Timer};
use super::{Fault, Happening, Host, Outcome};
use crate::chart::{Delay, StateId, TransitionId, Trigger};
use std::time::Duration;

/// The longest timer. Generated code keeps the last nanosecond to mean "not running".
const LONGEST_TIMER: Duration = Duration::from_nanos(u64::MAX - 1);

impl<H: Host> Call<'_, '_, H> {
    pub fn update(mut self, dt: Duration) -> Result<Outcome, Fault> {
        self.fire_timers(dt.min(LONGEST))?;
        self.poll()?;
        self.phase(None, dt)
    }

    pub fn phase(mut self, phase: Option<usize>, dt: Duration) -> Result<Outcome, Fault> {
        for state in self.active() {
            for hook in self.chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase) {
                self.tell(Happening::Hook(state, hook, dt));
            }
        }
        self.settle()?;
        Ok(Outcome { moved: self.has_moved, handled: self.has_stepped, ..Outcome::default() })
    }

    /// Evaluates a transition's duration, if it has one.
    pub fn duration(&mut self, transition: TransitionId) -> Option<Duration> {
        self.chart[transition].trigger.delay().map(|delay| match *delay {
            Delay::Literal { nanos, .. } => Duration::from_nanos(nanos),
            Delay::Computed(_) => self.host.duration(transition, self.machine).min(LONGEST),
        })
    }

    pub fn arm_timers(&mut self, state: StateId) {
        for &transition in &self.chart[state].transitions {
            if self.fires_by_itself(transition) {
                self.arm(transition);
            }
        }
    }

    fn arm(&mut self, transition: TransitionId) {
        if let Some(length) = self.duration(transition) {
            let length = length.min(LONGEST_TIMER);
            self.machine.timers.insert(transition, Timer { length, left: length });
        }
    }

    /// The count of a `when .. for` is a timer too, but waits to be polled.
    fn fires_by_itself(&self, transition: TransitionId) -> bool {
        matches!(self.chart[transition].trigger, Trigger::After(_) | Trigger::Every(_))
    }

    fn active(&self) -> Vec<StateId> {
        self.machine.configuration.active().collect()
    }

    fn fire_timers(&mut self, mut dt: Duration) -> Result<(), Fault> {
        while let Some((transition, left)) = self.first_due_within(dt) {
            self.pass(left);
            dt -= left;
            self.count_step()?;
            // The guard comes first, so that its panic leaves the timer due.
            let is_taken = self.guard_holds(transition, None);
            let repeats = matches!(self.chart[transition].trigger, Trigger::Every(_));
            if let Some(timer) = self.machine.timers.remove(&transition).filter(|_| repeats) {
                self.machine.timers.insert(transition, Timer { left: timer.length, ..timer });
            }
            if is_taken {
                self.take(&[transition], None);
            }
            self.settle()?;
        }
        self.pass(dt);
        Ok(())
    }

    fn first_due_within(&self, dt: Duration) -> Option<(TransitionId, Duration)> {
        let due =
            self.machine.timers().filter(|&(it, left)| left <= dt && self.fires_by_itself(it));
        due.min_by_key(|&(transition, left)| (left, transition))
    }

    fn pass(&mut self, time: Duration) {
        if time.is_zero() {
            return;
        }
        self.steps = 0;
        self.machine.now = self.machine.now.saturating_add(time);
        for timer in self.machine.timers.values_mut() {
            timer.left = timer.left.saturating_sub(time);
        }
        for kept in &mut self.machine.kept {
            kept.age = (kept.age + time).min(LONGEST);
        }
        self.tell(Happening::Time(time));
        let all = std::mem::take(&mut self.machine.kept);
        let (expired, waiting): (Vec<_>, _) = all.into_iter().partition(|kept| kept.has_expired());
        self.machine.kept = waiting;
        for kept in &expired {
            self.tell(Happening::Expired(&kept.event));
        }
    }

    fn poll(&mut self) -> Result<(), Fault> {
        self.exited.clear();
        self.active().into_iter().try_for_each(|state| self.poll_state(state))
    }

    fn poll_state(&mut self, state: StateId) -> Result<(), Fault> {
        let chart = self.chart;
        let transitions = chart[state].transitions.iter().copied();
        let mut whens = transitions.filter(|&it| matches!(chart[it].trigger, Trigger::When(_)));
        while let Some(when) = whens.next() {
            if self.exited.contains(&state) || self.machine.is_finished() {
                break;
            }
            if !self.condition_counts(when) {
                continue;
            }
            self.machine.timers.remove(&when);
            if !chart[when].targets.is_empty() {
                for skipped in whens.by_ref() {
                    self.machine.timers.remove(&skipped);
                }
            }
            if !self.is_already_there(when) {
                self.step(&[when], None)?;
                self.settle()?;
            }
        }
        Ok(())
    }

    /// Polls one `when`, and says whether its condition has held for long enough.
    fn condition_counts(&mut self, when: TransitionId) -> bool {
        if !self.guard_holds(when, None) {
            self.machine.timers.remove(&when);
            return false;
        }
        if !self.machine.timers.contains_key(&when) {
            self.arm(when);
        }
        self.machine.timers.get(&when).is_none_or(|count| count.left.is_zero())
    }
}
