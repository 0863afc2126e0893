//! A step from its exits to its entries, and the `catch` that follows if it fails.

use super::call::{Call, Queued, Verdict};
use super::choose::Found;
use super::interpreter::Timer;
use super::{Block, Cause, Entry, Failure, Happening, Host, Request, Role};
use crate::chart::{Kind, StateId, TransitionId, Trigger};
use crate::configuration::resolve_conflicts;

impl<H: Host> Call<'_, '_, H> {
    /// Takes the selected transitions, of which there is at least one, if the limit allows.
    pub fn step(
        &mut self,
        selected: &[TransitionId],
        cause: Cause<'_, H::Event, H::Error>,
    ) -> Verdict<(), H> {
        self.count_step()?;
        self.take(selected, cause);
        self.recover()
    }

    /// A step that is already counted. Its first error is left for [`Self::recover`].
    pub fn take(&mut self, selected: &[TransitionId], cause: Cause<'_, H::Event, H::Error>) {
        let (chart, plan) = (self.chart, self.machine.plan);
        let taken = resolve_conflicts(chart, plan, selected);
        // What a `forward` comes to is for the child to say.
        self.has_stepped |= taken.iter().any(|&it| !chart[it].is_forward);
        self.tell(Happening::Trigger(taken[0]));
        let exits = self.machine.configuration.exits(chart, plan, &taken);
        self.machine.configuration.record(chart, &exits);
        self.exit_all(&exits);
        for &id in &taken {
            self.tell(Happening::Transition(id));
            if let Some(code) = &chart[id].block {
                self.run(Block { code, state: chart[id].source, role: Role::Do(id) }, cause);
            }
            self.tell(Happening::Arguments(id, cause));
        }
        let entries = self.machine.configuration.entries(chart, plan, &taken);
        for &entry in &entries {
            self.drop_unless_resumed(entry.state, &entries);
            self.enter(entry);
        }
    }

    /// Gives the timers that the state had running.
    pub fn exit(&mut self, state: StateId) -> Vec<(TransitionId, Timer)> {
        self.prompt_child(state, Request::Stop);
        self.machine.children.remove(&state);
        self.tell(Happening::Exit(state));
        for code in &self.chart[state].exit {
            self.run(Block { code, state, role: Role::Exit }, Cause::None);
        }
        self.tell(Happening::Exited(state));
        self.machine.configuration.exit(state);
        self.machine.marked.remove(&state);
        self.queue.retain(|it| !matches!(it, &Queued::Done(done) if done == state));
        self.exited.insert(state);
        self.kept_are_due = true;
        self.has_moved = true;
        let timers = &mut self.machine.timers;
        self.chart.heads(state).filter_map(|it| timers.remove_entry(&it)).collect()
    }

    pub fn enter(&mut self, entry: Entry) {
        let state = entry.state;
        self.activate(state);
        if entry.is_resumed(self.chart) {
            self.take_back(state);
        }
        self.tell(Happening::Enter(entry));
        for code in &self.chart[state].enter {
            self.run(Block { code, state, role: Role::Enter }, Cause::None);
        }
        self.set_clocks(entry);
        self.prompt_child(state, Request::Start);
        let declared = &self.chart[state];
        if let Some(parent) = declared.parent.filter(|_| declared.kind == Kind::Final) {
            self.queue_dones_from(parent);
        }
    }

    /// An entry without hooks or `done`.
    pub fn place(&mut self, entry: Entry) {
        self.activate(entry.state);
        self.tell(Happening::Place(entry));
        self.set_clocks(entry);
        self.prompt_child(entry.state, Request::Place);
    }

    fn activate(&mut self, state: StateId) {
        self.machine.configuration.enter(self.chart, state);
        self.machine.entered[state.0] = self.machine.now;
    }

    /// Starts a state's timers, or ends all waiting if that state ends the machine.
    fn set_clocks(&mut self, entry: Entry) {
        if !entry.is_resumed(self.chart) {
            self.arm_timers(entry.state);
        }
        if self.chart.is_top_level_final(entry.state) {
            self.machine.timers.clear();
            self.machine.kept.clear();
        }
    }

    /// Runs a hook or a `do` block, whose error ends nothing else.
    pub fn run(&mut self, block: Block<'_>, cause: Cause<'_, H::Event, H::Error>) {
        if let Err(error) = self.attempt(block, cause) {
            self.error.get_or_insert(error);
        }
    }

    /// Runs a block. What it raised and reset counts even if it then failed.
    pub fn attempt(
        &mut self,
        block: Block<'_>,
        cause: Cause<'_, H::Event, H::Error>,
    ) -> Result<(), H::Error> {
        let effects = self.host.run(block, cause, self.machine);
        effects.raised.into_iter().for_each(|event| self.raise(event));
        for timer in self.chart.resets(block.state, block.code) {
            if effects.resets.contains(&timer) {
                self.reset(timer, block);
            }
        }
        effects.error.map_or(Ok(()), Err)
    }

    /// Deals with the error of the hooks and blocks that have just run, if they had one.
    pub fn recover(&mut self) -> Verdict<(), H> {
        self.error.take().map_or(Ok(()), |error| self.catch(error))
    }

    /// Offers an error to the active states. The call goes on only if one takes it without failing.
    pub fn catch(&mut self, error: H::Error) -> Verdict<(), H> {
        self.tell(Happening::Error(&error));
        let mut taker = None;
        let search = self.select(|call, state| {
            if taker.is_none() {
                taker = call.first_catch(state, &error)?;
            }
            Ok(taker)
        });
        search.map_err(Failure::Error)?;
        let Some(taker) = taker else { return Err(Failure::Error(error)) };
        // It is never refused, since the error would then be lost.
        self.steps = self.steps.saturating_add(1);
        self.has_caught = true;
        self.take(&[taker], Cause::Error(&error));
        self.error.take().map_or(Ok(()), |error| Err(Failure::Error(error)))
    }

    fn first_catch(&mut self, state: StateId, error: &H::Error) -> Found<H> {
        let (chart, cause) = (self.chart, Cause::Error(error));
        for head in chart.heads(state).filter(|&it| matches!(chart[it].trigger, Trigger::Catch(_)))
        {
            if self.host.catches(head, error) && self.guard_holds(head, cause)? {
                return self.work(head, cause).map(Some);
            }
        }
        Ok(None)
    }
}
