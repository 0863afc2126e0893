//! Which parts of the language a machine uses, so that it pays for no other.

use super::effects::raises;
use super::{is_always, is_defer, is_timer, may_borrow_fields};
use fsm_chart::Chart;
use fsm_chart::chart::{EventId, Kind, StateId, Target, TransitionId, Trigger, unraw};
use fsm_chart::code::{Code, Intrinsic};
use proc_macro2::Ident;

#[derive(Clone, Default)]
pub struct Needs {
    /// The events that some code raises.
    pub raised: Vec<EventId>,
    pub always: bool,
    pub defer: bool,
    /// Some `defer` has a `for`.
    pub expiry: bool,
    pub goto: bool,
    /// Some transition has a `let`, a `try` or a choice.
    pub bindings: bool,
    /// Some of those may borrow a field while states are exited.
    pub loans: bool,
    /// A `done` that waits is marked in the machine, as an error or a save may come first.
    pub marks_done: bool,
    /// It has an `after` or `every`, or a child that may have.
    pub timers: bool,
    /// It has a top-level final state.
    pub finish: bool,
    /// The states that run a machine.
    pub runners: Vec<StateId>,
    /// Those of them that are regions of a state which waits for `done`.
    pub watched_runners: Vec<StateId>,
    pub forward: bool,
    /// What it races when it waits.
    pub entrants: Vec<TransitionId>,
    /// The states that have a `done` transition.
    pub listeners: Vec<StateId>,
    /// By state: `is_in!` or `done` asks about it in mid-step, when what is stored is no guide.
    pub watched: Vec<bool>,
    /// Each name of a state in an `is_in!`.
    pub asked_about: Vec<Ident>,
    /// By state: its code uses `elapsed!`, or callers may ask.
    pub stopwatch: Vec<bool>,
}

impl Needs {
    pub fn new(chart: &Chart) -> Self {
        let nothing = vec![false; chart.states.len()];
        let mut needs = Self { watched: nothing.clone(), stopwatch: nothing, ..Self::default() };
        needs.runners.extend(chart.runners());
        needs.timers = needs.children();
        needs.entrants = super::race::entrants(chart);
        for transition in &chart.transitions {
            needs.forward |= transition.is_forward && chart[transition.source].run.is_some();
            let trigger = &transition.trigger;
            needs.always |= is_always(trigger);
            needs.defer |= is_defer(trigger);
            needs.expiry |= matches!(trigger, Trigger::Defer(_, Some(_)));
            needs.goto |= matches!(trigger, Trigger::Goto);
            needs.timers |= is_timer(trigger);
            needs.bindings |= !transition.work.is_empty();
        }
        for id in chart.state_ids() {
            needs.finish |= chart.is_top_level_final(id);
            needs.stopwatch[id.0] = chart.options.elapsed.is_some() && id != StateId::ROOT;
            needs.note_state(chart, id);
            if chart.listens_for_done(id) {
                needs.listeners.push(id);
                if chart[id].kind == Kind::Parallel {
                    needs.watch_finals(chart, id);
                }
            }
        }
        needs.loans =
            needs.bindings && chart.transition_ids().any(|id| may_borrow_fields(chart, id));
        needs.marks_done = needs.done() && chart.has_lasting_dones();
        needs
    }

    /// Whether anything can follow a step within the same call.
    pub fn settling(&self) -> bool {
        self.later_events() || self.always || self.done() || self.children()
    }

    /// Whether settling offers events too, besides the one that `handle` is given.
    pub fn later_events(&self) -> bool {
        self.raise() || self.defer
    }

    pub fn children(&self) -> bool {
        !self.runners.is_empty()
    }

    /// Whether a call can begin with a `done` that an error or a save has left waiting, here or in a child.
    pub fn may_find_done_waiting(&self, chart: &Chart) -> bool {
        self.marks_done
            || self.children()
                && (chart.error.is_some()
                    || chart.can_be_cancelled
                    || chart.options.serde.is_some())
    }

    pub fn raise(&self) -> bool {
        !self.raised.is_empty()
    }

    pub fn done(&self) -> bool {
        !self.listeners.is_empty()
    }

    pub fn listens(&self, state: StateId) -> bool {
        self.listeners.binary_search(&state).is_ok()
    }

    fn note_state(&mut self, chart: &Chart, id: StateId) {
        let state = &chart[id];
        let mut note = |code: &Code, is_mid_step| self.note_code(chart, id, code, is_mid_step);
        let mut routes: Vec<&Target> = state.initial.iter().collect();
        for &history in &state.histories {
            routes.extend(&chart[history].default);
        }
        for &transition in &state.transitions {
            let transition = &chart[transition];
            transition.actions().for_each(|code| note(code, true));
            transition
                .guard
                .iter()
                .chain(transition.work.code())
                .for_each(|code| note(code, false));
            transition.trigger.awaited().iter().for_each(|it| note(&it.future, false));
            if let Some(code) = transition.trigger.delay().and_then(|delay| delay.code()) {
                note(code, is_timer(&transition.trigger));
            }
        }
        for blocks in routes.iter().map(|it| &it.arguments).chain([&state.enter, &state.exit]) {
            blocks.iter().for_each(|code| note(code, true));
        }
        for field in &state.fields {
            field.default.iter().for_each(|code| note(code, true));
        }
        state.run.iter().for_each(|run| note(&run.arguments, true));
        state.frame_hooks.iter().for_each(|hook| note(&hook.block, false));
    }

    fn note_code(&mut self, chart: &Chart, holder: StateId, code: &Code, is_mid_step: bool) {
        for raise in raises(chart, code) {
            if !self.raised.contains(&raise.event) {
                self.raised.push(raise.event);
            }
        }
        self.stopwatch[holder.0] |= code.uses(Intrinsic::Elapsed);
        for call in code.calls_of(Intrinsic::IsIn) {
            let Some((name, _)) = call.subject() else { continue };
            if let Some(state) = chart.state_named(&unraw(&name)) {
                self.watched[state.0] |= is_mid_step;
                self.asked_about.push(name);
            }
        }
    }

    fn watch_finals(&mut self, chart: &Chart, state: StateId) {
        if chart[state].run.is_some() && !self.watched_runners.contains(&state) {
            self.watched_runners.push(state);
        }
        for &child in &chart[state].children {
            self.watched[child.0] |= chart[child].kind == Kind::Final;
            if chart[state].kind == Kind::Parallel {
                self.watch_finals(chart, child);
            }
        }
    }
}
