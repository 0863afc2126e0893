//! A frame: timers, `when`, and the hooks of `update` and phases.

use super::call::{Call, Verdict};
use super::choose::Found;
use super::interpreter::{LONGEST, Timer};
use super::{Block, Cause, Happening, Host, Interpreter, Outcome, Request, Role};
use crate::chart::{Chart, Delay, RESUME, StateId, Tick, TransitionId, Trigger};
use std::time::Duration;

/// The longest timer. Generated code keeps the last nanosecond to mean "not running".
const LONGEST_TIMER: Duration = Duration::from_nanos(u64::MAX - 1);

/// Whose timer is to fire.
#[derive(Clone, Copy)]
pub(super) enum Due {
    Own(TransitionId),
    /// That of the child which this state runs.
    Child(StateId),
}

impl<E> Interpreter<'_, E> {
    /// As much of a time as the machine can count, if it counts in ticks.
    pub(super) fn countable(&self, time: Duration) -> Duration {
        self.chart.options.tick.map_or(time, |tick| tick.round(time))
    }

    /// The `after`, `every` or child that is due first, with the time that it has left.
    pub(super) fn first_due(&self) -> Option<(Duration, Due)> {
        let of_children = self.children.iter().filter_map(|(&state, child)| {
            let place = self.chart[state].run.as_ref()?.transitions_before;
            Some((child.first_due?, place, Due::Child(state)))
        });
        let own = self.timers().filter(|&(it, _)| fires_by_itself(self.chart, it));
        // A `run` is written before the transition that has its number, and the first of equals wins.
        let all = of_children.chain(own.map(|(it, left)| (left, it.0, Due::Own(it))));
        all.min_by_key(|&(left, place, _)| (left, place)).map(|(left, _, due)| (left, due))
    }

    /// How long a parent may let pass before this machine must fire.
    pub(super) fn time_until_due(&self) -> Option<Duration> {
        let waiting = self.marked.first().map(|_| Duration::ZERO);
        waiting.or(self.first_due().map(|(left, _)| left))
    }
}

/// The count of a `when .. for` is a timer too, but waits to be polled.
fn fires_by_itself(chart: &Chart, transition: TransitionId) -> bool {
    matches!(chart[transition].trigger, Trigger::After(_) | Trigger::Every(_))
}

impl<H: Host> Call<'_, '_, H> {
    pub fn update(mut self, dt: Duration) -> Verdict<Outcome, H> {
        let dt = self.machine.countable(dt);
        self.deliver_waiting_dones()?;
        self.fire_timers(dt.min(LONGEST))?;
        self.poll()?;
        self.run_frame_hooks(None, dt)?;
        Ok(self.summary())
    }

    pub fn phase(mut self, phase: usize, dt: Duration) -> Verdict<Outcome, H> {
        let dt = self.machine.countable(dt);
        self.deliver_waiting_dones()?;
        self.run_frame_hooks(Some(phase), dt)?;
        Ok(self.summary())
    }

    /// A `done` that waits comes after the hooks, so that no state is both entered and resumed.
    pub fn resume(mut self) -> Verdict<Outcome, H> {
        self.run_frame_hooks(Some(RESUME), Duration::ZERO)?;
        Ok(self.summary())
    }

    /// Those are due already, so no time passes before them.
    fn deliver_waiting_dones(&mut self) -> Verdict<(), H> {
        let is_waiting = !self.queue.is_empty() || self.machine.has_child_with_done_waiting();
        if is_waiting { self.settle() } else { Ok(()) }
    }

    pub fn run_frame_hooks(&mut self, phase: Option<usize>, dt: Duration) -> Verdict<(), H> {
        let is_resumed = phase == Some(RESUME);
        let name = phase.and_then(|phase| self.chart.phases.get(phase));
        for state in self.active() {
            if is_resumed {
                self.tell(Happening::Resume(state));
            }
            for hook in self.chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase) {
                let role = Role::Frame(hook, dt);
                self.run(Block { code: &hook.block, state, role }, Cause::None);
            }
            self.prompt_child(
                state,
                if is_resumed { Request::Resume } else { Request::Hooks(name, dt) },
            );
        }
        self.recover()?;
        self.settle()
    }

    /// Evaluates a transition's duration, if it has one.
    pub fn duration(&mut self, transition: TransitionId) -> Option<Duration> {
        self.chart[transition].trigger.delay().map(|delay| match *delay {
            Delay::Literal { nanos, .. } => Duration::from_nanos(nanos),
            Delay::Computed(_) => {
                self.machine.countable(self.host.duration(transition, self.machine)).min(LONGEST)
            }
        })
    }

    pub fn arm_timers(&mut self, state: StateId) {
        for transition in self.chart.heads(state) {
            if fires_by_itself(self.chart, transition) && !self.is_past_timers() {
                self.arm(transition);
            }
        }
    }

    /// Does what a `reset!` in a block that has just ended asks for.
    pub fn reset(&mut self, timer: TransitionId, block: Block<'_>) {
        let owner = self.chart[timer].source;
        let is_leaving = match block.role {
            Role::Do(transition) => self.machine.plan[transition].exits(self.chart, owner),
            Role::Exit => block.state == owner,
            Role::Enter | Role::Frame(..) | Role::Try(_) => false,
        };
        if is_leaving || self.is_past_timers() {
            return;
        }
        if !self.machine.is_in(owner) {
            // Another region's transition has left it, which this block cannot know.
            _ = fires_by_itself(self.chart, timer).then(|| self.duration(timer));
            return;
        }
        if fires_by_itself(self.chart, timer) {
            self.arm(timer);
        } else {
            self.machine.timers.remove(&timer);
        }
        self.tell(Happening::Reset(timer));
    }

    fn arm(&mut self, transition: TransitionId) {
        if let Some(length) = self.duration(transition) {
            let most = self.chart.options.tick.map(|tick| tick.times(Tick::MOST_IN_A_TIMER));
            let length = length.min(most.unwrap_or(LONGEST_TIMER));
            self.machine.timers.insert(transition, Timer { length, left: length });
        }
    }

    pub fn active(&self) -> Vec<StateId> {
        self.machine.configuration.active().collect()
    }

    fn fire_timers(&mut self, mut dt: Duration) -> Verdict<(), H> {
        while let Some((left, due)) = self.machine.first_due().filter(|&(left, _)| left <= dt) {
            self.pass(left);
            dt -= left;
            self.fire_and_settle(due)?;
        }
        self.pass(dt);
        Ok(())
    }

    pub fn fire_and_settle(&mut self, due: Due) -> Verdict<(), H> {
        self.count_step()?;
        match due {
            Due::Own(timer) => match self.fire(timer) {
                Ok(Some(outcome)) => self.take(&[outcome], Cause::None),
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            },
            Due::Child(state) => self.prompt_child(state, Request::Fire),
        }
        self.recover()?;
        self.settle()
    }

    /// The first stage of a timer's step.
    fn fire(&mut self, timer: TransitionId) -> Found<H> {
        // A guard that cannot fail comes first, so that its panic leaves the timer due.
        let early = (!self.guard_may_fail(timer)).then(|| self.guard_holds(timer, Cause::None));
        let repeats = matches!(self.chart[timer].trigger, Trigger::Every(_));
        if let Some(spent) = self.machine.timers.remove(&timer).filter(|_| repeats) {
            self.machine.timers.insert(timer, Timer { left: spent.length, ..spent });
        }
        let holds = early.unwrap_or_else(|| self.guard_holds(timer, Cause::None))?;
        holds.then(|| self.work(timer, Cause::None)).transpose()
    }

    fn guard_may_fail(&self, transition: TransitionId) -> bool {
        self.chart[transition].guard.iter().any(|guard| guard.flow.may_fail)
    }

    pub fn pass(&mut self, time: Duration) {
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
        for state in Vec::from_iter(self.machine.children.keys().copied()) {
            self.prompt_child(state, Request::Pass(time));
        }
    }

    pub fn poll(&mut self) -> Verdict<(), H> {
        self.exited.clear();
        self.active().into_iter().try_for_each(|state| self.poll_state(state))
    }

    fn poll_state(&mut self, state: StateId) -> Verdict<(), H> {
        let chart = self.chart;
        let mut whens =
            chart.heads(state).filter(|&it| matches!(chart[it].trigger, Trigger::When(_)));
        while let Some(when) = whens.next() {
            if self.exited.contains(&state) || self.machine.is_finished() {
                break;
            }
            let Some(fired) = self.poll_one(when).transpose() else { continue };
            let stays = fired.as_ref().is_ok_and(|&outcome| chart[outcome].targets.is_empty());
            if !stays {
                for skipped in whens.by_ref() {
                    self.machine.timers.remove(&skipped);
                }
            }
            match fired {
                Ok(outcome) if self.is_already_there(outcome) => continue,
                Ok(outcome) => self.step(&[outcome], Cause::None)?,
                Err(error) => self.catch(error)?,
            }
            self.settle()?;
        }
        if !self.exited.contains(&state) && self.give_turn(state, Request::Poll)? {
            self.settle()?;
        }
        Ok(())
    }

    /// Polls one `when`, which fires if its condition has held for long enough.
    fn poll_one(&mut self, when: TransitionId) -> Found<H> {
        // A condition that fails stops the count, as one that is false does.
        let count = self.guard_may_fail(when).then(|| self.machine.timers.remove(&when)).flatten();
        if !self.guard_holds(when, Cause::None)? {
            self.machine.timers.remove(&when);
            return Ok(None);
        }
        self.machine.timers.extend(count.map(|count| (when, count)));
        if !self.machine.timers.contains_key(&when) {
            self.arm(when);
        }
        if self.machine.timers.get(&when).is_some_and(|count| !count.left.is_zero()) {
            return Ok(None);
        }
        self.machine.timers.remove(&when);
        self.work_unless_there(when).map(Some)
    }
}
