//! Watches an inlined chart for the moments at which `docs/children.md` lets its family differ.
//!
//! It knows nothing of how children are run. A machine of the family is known by the state that runs
//! it, and the outermost by the body. Where it cannot be sure, it objects.

use super::queues::Queues;
use crate::extras::Mishap;
use crate::script::Call;
use fsm_chart::chart::{Chart, HistoryId, StateId, TransitionId, Trigger};
use fsm_chart::interpret::{Block, Effects, Entry, Happening, Interpreter, Origin, Role, Route};
use fsm_random::{Signal, VARIANTS};
use std::collections::BTreeSet;

/// Something that the inlined chart does.
pub enum Deed<'a> {
    /// It evaluates the guard or the choice of a transition.
    Ask(TransitionId),
    /// That ended in an error.
    Fail(TransitionId),
    /// It is about to run a block.
    Run(Block<'a>),
    /// It has done so.
    Ran(Block<'a>, &'a Effects<Signal, Mishap>),
    Hear(&'a Happening<'a, Signal, Mishap>),
}

#[derive(Default)]
pub struct Referee {
    runners: Vec<StateId>,
    objects: bool,
    queues: Queues,
    /// The histories that a child has recorded since it was started.
    recorded: BTreeSet<HistoryId>,
    /// The machines whose states could take the latest event.
    listeners: BTreeSet<StateId>,
    call: CallSoFar,
}

#[derive(Default)]
struct CallSoFar {
    /// Whether it is the first half of a restart, in which nothing settles.
    is_stopping: bool,
    /// The first transition of the latest step.
    step: Option<TransitionId>,
    /// Whether that step has run a `do` block, which can enable any machine's `always`.
    is_stirred: bool,
    /// The states entered by that step.
    entered: BTreeSet<StateId>,
    /// The machine whose `catch` is being tried or taken.
    catcher: Option<StateId>,
    /// The states that the call has entered.
    new_states: BTreeSet<StateId>,
    /// The machines whose steps have exited a state.
    leavers: BTreeSet<StateId>,
    /// The latest `when` that was polled, until the frame hooks begin.
    polled: Option<TransitionId>,
    /// The states entered since the first was.
    entered_in_poll: BTreeSet<StateId>,
}

impl Referee {
    pub fn new(runners: Vec<StateId>) -> Self {
        Self { runners, ..Self::default() }
    }

    pub fn begin_run(&mut self) {
        *self = Self::new(std::mem::take(&mut self.runners));
    }

    pub fn begin_call(&mut self, call: Call) {
        self.queues.end_call();
        self.call = CallSoFar { is_stopping: call == Call::Restart, ..CallSoFar::default() };
    }

    /// Whether the family may have done something else.
    pub fn objects(&self) -> bool {
        self.objects
    }

    /// The restless states are those with an `always` that is enabled.
    pub fn watch(
        &mut self,
        deed: Deed<'_>,
        chart: &Chart,
        machine: &Interpreter<'_, Signal>,
        restless: &[StateId],
    ) {
        if matches!(deed, Deed::Hear(Happening::Enter(Entry { state: StateId::ROOT, .. }))) {
            self.begin_run();
        }
        if !self.call.is_stopping {
            Scene { chart, machine, restless, referee: self }.judge(deed);
        }
    }
}

/// The referee at one moment of a run.
struct Scene<'a> {
    chart: &'a Chart,
    machine: &'a Interpreter<'a, Signal>,
    restless: &'a [StateId],
    referee: &'a mut Referee,
}

impl Scene<'_> {
    fn judge(&mut self, deed: Deed<'_>) {
        let chart = self.chart;
        match deed {
            Deed::Ask(id) => self.ask(id),
            Deed::Fail(id) => self.fail(self.owner(chart[id].source)),
            Deed::Run(block) => self.run(block),
            Deed::Ran(block, effects) => self.ran(block, effects),
            Deed::Hear(&Happening::Offer(event, origin)) => self.offer(*event, origin),
            Deed::Hear(Happening::Error(_)) => self.offer_error(),
            Deed::Hear(&Happening::Trigger(id)) => self.begin_step(id),
            Deed::Hear(&Happening::Transition(id)) => {
                // The child takes its own steps.
                self.object_if(self.owner(chart[id].source) != self.stepper());
            }
            Deed::Hear(&Happening::Exit(state)) => self.exit(state),
            Deed::Hear(&Happening::Enter(entry)) => self.enter(entry),
            Deed::Hear(Happening::Kept(_) | Happening::Refused(_)) => self.defer(),
            Deed::Hear(_) => {}
        }
    }

    fn object_if(&mut self, may_differ: bool) {
        self.referee.objects |= may_differ;
    }

    /// The machine that a state is written in.
    fn owner(&self, state: StateId) -> StateId {
        let mut outer = self.chart.lineage(state).skip(1);
        outer.find(|it| self.referee.runners.contains(it)).unwrap_or(StateId::ROOT)
    }

    fn stepper(&self) -> StateId {
        self.referee.call.step.map_or(StateId::ROOT, |it| self.owner(self.chart[it].source))
    }

    /// The children that a machine neither is nor runs inside of.
    fn others(&self, machine: StateId) -> Vec<StateId> {
        self.referee.runners.iter().copied().filter(|&it| !self.chart.holds(it, machine)).collect()
    }

    /// "It settles before the parent goes on", and "The parent settles only after all of the child's
    /// `when`s".
    fn act(&mut self, machine: StateId) {
        for child in self.others(machine) {
            self.object_if(self.is_unsettled(child) || self.is_half_polled(child));
        }
    }

    fn is_unsettled(&self, child: StateId) -> bool {
        let Referee { queues, call, .. } = &*self.referee;
        // What the step under way has enabled is found in both forms only when that is over.
        let is_news = call.is_stirred && !call.entered.contains(&child);
        queues.hold_work_for(child)
            || !is_news && self.restless.iter().any(|&it| self.owner(it) == child)
            || queues.failed.is_some_and(|it| self.chart.holds(child, it))
                && self.listeners(is_catch).contains(&child)
    }

    fn is_half_polled(&self, child: StateId) -> bool {
        let (chart, call) = (self.chart, &self.referee.call);
        let is_inside = |state: StateId| state != child && chart.holds(child, state);
        let Some(last) = call.polled.filter(|&it| is_inside(chart[it].source)) else {
            return false;
        };
        let is_to_come = |id: TransitionId| {
            let source = chart[id].source;
            (source, id) > (chart[last].source, last)
                && chart.is_head(id)
                && is_when(&chart[id].trigger)
                && is_inside(source)
                && self.machine.is_in(source)
                && !call.entered_in_poll.contains(&source)
        };
        chart.transition_ids().any(is_to_come)
    }

    fn ask(&mut self, id: TransitionId) {
        let transition = &self.chart[id];
        self.referee.call.is_stirred = false;
        self.referee.call.catcher =
            is_catch(&transition.trigger).then(|| self.owner(transition.source));
        match transition.trigger {
            // Its guard leaves no trace.
            Trigger::Always => return,
            Trigger::When(_) => self.referee.call.polled = Some(id),
            Trigger::Done => self.referee.queues.deliver_done(transition.source),
            _ => {}
        }
        self.act(self.owner(transition.source));
    }

    fn begin_step(&mut self, id: TransitionId) {
        let transition = &self.chart[id];
        if matches!(transition.trigger, Trigger::Done) {
            self.referee.queues.deliver_done(transition.source);
        }
        self.referee.call.catcher =
            is_catch(&transition.trigger).then(|| self.owner(transition.source));
        let call = &mut self.referee.call;
        (call.step, call.is_stirred) = (Some(id), false);
        call.entered.clear();
        self.act(self.stepper());
        // A start has no outcome, so nothing says that a child caught an error in it.
        let call = &self.referee.call;
        self.object_if(
            call.catcher.is_some_and(|it| it != StateId::ROOT && call.new_states.contains(&it)),
        );
    }

    fn run(&mut self, block: Block<'_>) {
        match block.role {
            Role::Try(id) => return self.ask(id),
            Role::Frame(..) => {
                let call = &mut self.referee.call;
                (call.polled, call.catcher, call.is_stirred) = (None, None, false);
            }
            Role::Do(_) => self.referee.call.is_stirred = true,
            Role::Enter | Role::Exit => {}
        }
        self.act(self.owner(block.state));
    }

    fn ran(&mut self, block: Block<'_>, effects: &Effects<Signal, Mishap>) {
        let owner = self.owner(block.state);
        let is_stopped = matches!(block.role, Role::Exit) && owner != self.stepper();
        // "What it raises stays inside it", and so is lost when it is stopped.
        self.object_if(is_stopped && !effects.raised.is_empty());
        self.referee.queues.raised.extend(effects.raised.iter().map(|_| owner));
        if effects.error.is_some() {
            self.fail(if is_stopped { self.stepper() } else { owner });
        }
    }

    fn fail(&mut self, machine: StateId) {
        self.referee.queues.failed.get_or_insert(machine);
        self.judge_failing_catch();
    }

    /// The error of a `catch` ends the call, but only that of its own machine. The parent of that can
    /// still catch it, and a child that it has started still settles.
    fn judge_failing_catch(&mut self) {
        let Referee { queues, call, runners, .. } = &*self.referee;
        let Some(catcher) = call.catcher.filter(|_| queues.failed.is_some()) else { return };
        let starts_child = runners.iter().any(|it| call.entered.contains(it));
        self.object_if(catcher != StateId::ROOT || starts_child);
    }

    /// The machines with an active state that has such a transition.
    fn listeners(&self, hears: impl Fn(&Trigger) -> bool) -> BTreeSet<StateId> {
        let heard = self
            .chart
            .transitions
            .iter()
            .filter(|it| self.machine.is_in(it.source) && hears(&it.trigger));
        heard.map(|it| self.owner(it.source)).collect()
    }

    /// "It has taken its step for a forwarded event before other regions of the parent choose theirs",
    /// and an event that it takes is consumed for all of its regions. So machines take their turns as
    /// states would only along a single line.
    fn search(&mut self, hears: impl Fn(&Trigger) -> bool) -> BTreeSet<StateId> {
        let chart = self.chart;
        let listens = |state: StateId| chart.heads(state).any(|it| hears(&chart[it].trigger));
        let lines = self.machine.leaves().filter(|&leaf| chart.lineage(leaf).any(listens)).count();
        let listeners = self.listeners(hears);
        self.object_if(lines > 1 && listeners.len() > 1);
        listeners
    }

    fn offer(&mut self, event: Signal, origin: Origin) {
        let (chart, queues) = (self.chart, &mut self.referee.queues);
        let sender = match origin {
            Origin::Caller => StateId::ROOT,
            Origin::Raised => queues.raised.pop_front().expect("it was raised"),
            Origin::Kept => {
                queues.retries = queues.retries.saturating_sub(1);
                queues.keeper
            }
        };
        self.referee.call.is_stirred = false;
        self.act(sender);
        let listeners = self.search(|trigger| {
            let mut variants = trigger.patterns().iter().map(|it| it.variant.as_ref());
            variants.any(|it| it.is_none_or(|it| it.1 == VARIANTS[event.variant]))
        });
        // "What it raises stays inside it, and it defers events for itself."
        self.object_if(listeners.iter().any(|&it| !chart.holds(sender, it)));
        self.referee.listeners = listeners;
    }

    fn defer(&mut self) {
        let listeners = &self.referee.listeners;
        let keeper = *listeners.first().expect("some state deferred it");
        let is_shared = !self.machine.kept().is_empty() && self.referee.queues.keeper != keeper;
        // Each machine has its own room for kept events.
        self.object_if(listeners.len() > 1 || is_shared);
        // An exit from before it was kept has it offered again, but only in the machine that made it.
        self.object_if(self.referee.call.leavers.iter().any(|&it| !self.chart.holds(keeper, it)));
        self.referee.queues.keeper = keeper;
    }

    /// Errors go outwards only: a child "hands those that it does not catch to the parent".
    fn offer_error(&mut self) {
        let sender = self.referee.queues.failed.take().expect("some code failed");
        self.referee.call.is_stirred = false;
        self.act(sender);
        let listeners = self.search(is_catch);
        self.object_if(listeners.iter().any(|&it| !self.chart.holds(it, sender)));
    }

    fn exit(&mut self, state: StateId) {
        let (chart, kept) = (self.chart, self.machine.kept().len());
        // A child offers its kept events again only after exits of its own, and loses them when stopped.
        self.object_if(kept > 0 && !chart.holds(self.referee.queues.keeper, self.stepper()));
        self.referee.queues.retries = kept;
        self.referee.call.leavers.insert(self.stepper());
        self.referee.queues.deliver_done(state);
        self.referee.recorded.extend(&chart[state].histories);
        if self.referee.runners.contains(&state) {
            self.referee.recorded.retain(|&it| !chart.holds(state, chart[it].parent));
        }
    }

    fn enter(&mut self, Entry { state, route }: Entry) {
        let (chart, owner) = (self.chart, self.owner(state));
        self.act(owner);
        // "The child starts afresh", and so with nothing in its own histories.
        self.object_if(matches!(route, Route::Memory(it) if !self.referee.recorded.contains(&it)));
        if let Some(last) = self.referee.call.polled.map(|it| chart[it].source) {
            // "It polls whichever states it is in when its turn comes".
            let call = &self.referee.call;
            let is_to_come =
                owner >= last && owner != StateId::ROOT && !call.entered_in_poll.contains(&owner);
            self.object_if(is_to_come && chart.heads(state).any(|it| is_when(&chart[it].trigger)));
            self.referee.call.entered_in_poll.insert(state);
        }
        self.referee.call.entered.insert(state);
        self.referee.call.new_states.insert(state);
        self.judge_failing_catch();
        for done in self.machine.configuration().dones(chart, state) {
            let owner = self.owner(done);
            self.referee.queues.dones.push((done, owner));
        }
    }
}

fn is_when(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::When(_))
}

fn is_catch(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Catch(_))
}
