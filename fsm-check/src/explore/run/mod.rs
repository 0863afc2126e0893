//! Follows a machine from one place to the next, in the one way that the guesses give.
//!
//! It does what the interpreter does, in the same order, and asks where that would run the user's
//! code.

mod frame;
mod select;
mod settle;
mod step;

use super::guesses::{Chooser, Guesses};
use super::place::Stage;
use super::prompts::{Prompt, Scene, is_restless};
use super::{Model, Place};
use fsm_chart::chart::{Chart, EventId, StateId, TransitionId};

/// What sets off a step.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    Start,
    /// An event from outside, and the first transition that it takes.
    Sent(EventId, TransitionId),
    /// An event that the machine's own code raised.
    Raised(EventId),
    /// An event that was deferred.
    Kept(EventId),
    /// A timer, `when` or `goto`, or an `always` whose guard has to come true.
    Trigger(TransitionId),
    /// An `after` that is spent while its guard is false.
    Lapsed(TransitionId),
    /// An `always` that follows by itself.
    Automatic(TransitionId),
    /// The `done` of a state.
    Done,
    /// A `done` that comes only if a child machine finishes.
    ChildDone,
    /// The child machine of a state. It is a step only if it fails.
    Child(StateId),
    /// An error, and the `catch` that takes it.
    Caught(TransitionId),
    /// The hooks of a phase, or else of `update`. They are a step only if they fail.
    Frame(Option<usize>),
}

impl Cause {
    /// Whether it counts toward the length of a sequence.
    pub fn is_trigger(self) -> bool {
        !matches!(self, Self::Start | Self::Automatic(_) | Self::Done)
    }
}

/// A step, as a trace shows it.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub cause: Cause,
    /// The first of the transitions taken that is the outcome of a choice.
    pub arm: Option<TransitionId>,
    /// Whether an error came before anything was exited.
    pub is_abandoned: bool,
}

/// Why a run ends early.
enum Halt {
    /// An error abandons the step, and is offered to `catch`.
    Abandoned(Cause),
    /// The call ends in a fault or an error, or the guesses contradict each other.
    Lost,
}

type Flow<T = ()> = Result<T, Halt>;

/// Where a run has led.
pub(super) struct Arrival {
    pub place: Place,
    pub step: Option<Step>,
    /// The timers that were running, and that it has or may have started again.
    pub restarted: Vec<TransitionId>,
    /// Whether fate has put in something of which it has only so many, before time or the call goes
    /// on.
    pub is_intrusion: bool,
}

struct Run<'a> {
    chart: &'a Chart,
    model: &'a Model<'a>,
    /// How things stood before it. A run takes at most one step.
    scene: &'a Scene<'a>,
    guesses: &'a mut Guesses,
    place: Place,
    step: Option<Step>,
    restarted: Vec<TransitionId>,
    is_intrusion: bool,
    /// Whether a guard or a choice had to go a certain way.
    is_lucky: bool,
    /// Whether each state behind a veil that was asked about is active.
    glimpses: Vec<(StateId, bool)>,
}

/// Nothing comes of a run that is lost.
pub(super) fn follow(scene: &Scene, prompt: Prompt, guesses: &mut Guesses) -> Option<Arrival> {
    let mut run = Run {
        chart: scene.model.chart,
        model: scene.model,
        scene,
        guesses,
        place: scene.place.clone(),
        step: None,
        restarted: Vec::new(),
        is_intrusion: false,
        is_lucky: false,
        glimpses: Vec::new(),
    };
    match run.obey(prompt) {
        Ok(()) => {}
        Err(Halt::Lost) => return None,
        Err(Halt::Abandoned(cause)) => {
            run.place.unsettle().has_error = true;
            run.step = Some(Step { cause, arm: None, is_abandoned: true });
        }
    }
    run.hurry();
    let Run { place, step, restarted, is_intrusion, .. } = run;
    Some(Arrival { place, step, restarted, is_intrusion })
}

impl Run<'_> {
    fn obey(&mut self, prompt: Prompt) -> Flow {
        match prompt {
            Prompt::Start => self.start(),
            Prompt::Settle => self.settle(),
            Prompt::Send(event) => self.send(event),
            Prompt::Goto(goto) => self.goto(goto),
            Prompt::Await(head) => self.finish_future(head),
            Prompt::Phase(phase) => self.run_frame_hooks(Some(phase)),
            Prompt::Nudge => {
                self.pass_time();
                self.place.unsettle();
                Ok(())
            }
            Prompt::Update => {
                self.begin_update();
                Ok(())
            }
            Prompt::Fire(timer) => self.fire(timer),
            Prompt::Stop => {
                self.begin_polls();
                Ok(())
            }
            Prompt::Poll => self.poll(),
            Prompt::Haunt(ghost) => {
                self.pass_time();
                self.haunt(ghost)
            }
        }
    }

    /// Skips the stages in which nothing can happen, so that they take no places.
    fn hurry(&mut self) {
        let model = self.model;
        let has_polled = matches!(&self.place.stage, Stage::Polls(turns) if turns.is_empty());
        if self.place.configuration.is_finished(self.chart) {
            self.place = Place::bare(self.place.configuration.clone(), Stage::Return);
            return;
        }
        let mut active = Vec::new();
        if model.is_restless || has_polled || self.place.backlog() > 0 {
            active.extend(self.place.configuration.active());
        }
        let is_restless = is_restless(model, &active);
        if let Some(settling) = &self.place.settling {
            let is_heard = |event: EventId| {
                active.iter().flat_map(|it| &model.offers[it.0].events).any(|it| it.0 == event)
            };
            let is_idle = !is_restless
                && !settling.has_error
                && settling.queue.is_empty()
                && self.place.kept.is_empty()
                && !settling.strays.iter().any(|stray| is_heard(stray.event));
            // Only a run of its own says that the machine has settled while it could still go on.
            if !is_idle {
                return;
            }
            self.place.settling = None;
        }
        if has_polled && !is_restless && !active.iter().any(|&it| self.has_felt_hook(it, None)) {
            self.place.stage = Stage::Return;
        }
    }

    /// Lets some code fail, if a `catch` is there to make that count.
    fn fails(&mut self, chooser: Chooser) -> bool {
        let offers = &self.model.offers;
        self.chart.error.is_some()
            && self.place.configuration.active().any(|it| !offers[it.0].catches.is_empty())
            && !self.scene.place.has_error()
            && self.guesses.happens(chooser)
    }

    /// The same for code in the first stage of a step.
    fn risk(&mut self, may_fail: bool, cause: Cause) -> Flow {
        if may_fail && self.fails(Chooser::Player) { Err(Halt::Abandoned(cause)) } else { Ok(()) }
    }
}
