//! What a step leaves behind for settling, as far as the chart shows.

use super::{Layout, Needs, is_always, is_tip};
use fsm_chart::chart::{EventId, HistoryId, Kind, RESUME, StateId, TransitionId, unraw};
use fsm_chart::code::{Code, Intrinsic, Runs};
use fsm_chart::plan::{Cut, Fill};
use fsm_chart::{Chart, Plan};

/// One `raise!` of a known event.
#[derive(Clone, Copy)]
pub struct Raise {
    /// Its place among the calls of its code.
    pub call: usize,
    pub event: EventId,
    pub runs: Runs,
}

pub fn raises(chart: &Chart, code: &Code) -> Vec<Raise> {
    let mut raises = Vec::new();
    for (at, call) in code.calls.iter().enumerate() {
        let subject = call.subject().filter(|_| call.intrinsic == Intrinsic::Raise);
        let Some(name) = subject.map(|(name, _)| unraw(&name)) else { continue };
        if let Some(event) = chart.event_ids().find(|&event| unraw(&chart[event]) == name) {
            raises.push(Raise { call: at, event, runs: call.runs });
        }
    }
    raises
}

/// The states that may be sent `done` when this one is entered, innermost first.
pub fn finishes(chart: &Chart, needs: &Needs, state: StateId) -> Vec<StateId> {
    let parent = chart[state].parent.filter(|_| chart[state].kind == Kind::Final);
    parent.map(|parent| finished_with(chart, needs, parent)).unwrap_or_default()
}

/// The same when this one finishes.
pub fn finished_with(chart: &Chart, needs: &Needs, state: StateId) -> Vec<StateId> {
    let (mut finished, mut outer) = (Vec::new(), Some(state));
    while let Some(id) = outer {
        finished.extend(needs.listens(id).then_some(id));
        outer = chart[id].parent.filter(|&parent| chart[parent].kind == Kind::Parallel);
    }
    finished
}

pub fn announces(chart: &Chart, needs: &Needs, id: StateId) -> bool {
    let mut hooks = chart[id].enter.iter().chain(&chart[id].exit);
    hooks.any(|code| code.uses(Intrinsic::Raise)) || !finishes(chart, needs, id).is_empty()
}

/// What one cut exits: whatever is active inside a state, and then a known line, innermost first.
pub struct Exits {
    pub inside: StateId,
    pub line: Vec<StateId>,
}

impl Exits {
    pub fn new(chart: &Chart, cut: &Cut, source: StateId) -> Self {
        let lowest = if chart.holds(cut.state, source) { source } else { cut.state };
        let mut exits = Self { inside: lowest, line: Vec::new() };
        for state in chart.lineage(lowest) {
            if chart[state].kind == Kind::Parallel {
                exits = Self { inside: state, line: Vec::new() };
            }
            exits.line.extend((state != cut.state || cut.inclusive).then_some(state));
            if state == cut.state {
                break;
            }
        }
        exits
    }
}

/// The tip that a fill leads to in a state's own region, or else the history that decides it.
pub fn known_tip(
    chart: &Chart,
    plan: &Plan,
    state: StateId,
    fill: &Fill,
) -> Result<StateId, HistoryId> {
    match fill {
        _ if is_tip(chart, state) => Ok(state),
        Fill::Initial => known_tip(chart, plan, state, plan.initial(state)),
        Fill::History(history) => Err(*history),
        Fill::Children(children) => {
            children.first().map_or(Ok(state), |(child, fill)| known_tip(chart, plan, *child, fill))
        }
    }
}

/// Something that waits for settling to deliver it.
#[derive(Clone, Copy)]
pub enum Item {
    Raised(Raise),
    Done(StateId),
}

/// What may come of one step, of starting, or of a round of frame hooks.
#[derive(Default)]
pub struct Effects {
    /// In the order in which they come, if `is_exact`.
    pub items: Vec<Item>,
    /// Whether they are the same in whichever states it begins.
    pub is_exact: bool,
    /// The states that it may enter.
    pub entered: Vec<StateId>,
    /// A state that is active afterwards, as deep as is known. It holds only without regions.
    pub ends_in: Option<StateId>,
}

impl Effects {
    pub fn of_transition(layout: &Layout<'_>, id: TransitionId) -> Self {
        let (chart, source) = (layout.chart, layout.chart[id].source);
        let mut effects = Self { is_exact: true, ends_in: Some(source), ..Self::default() };
        for cut in &layout.plan[id].cuts {
            let Exits { inside, line } = Exits::new(chart, cut, source);
            if layout.announcers.has_any_inside(inside) {
                let before = effects.items.len();
                for state in chart.subtree(inside).skip(1) {
                    effects.run(chart, &chart[state].exit);
                }
                effects.is_exact &= effects.items.len() == before;
            }
            line.into_iter().for_each(|state| effects.run(chart, &chart[state].exit));
        }
        effects.run(chart, chart[id].block.as_slice());
        layout.plan[id].cuts.iter().for_each(|cut| effects.descend(layout, cut));
        effects
    }

    pub fn of_start(layout: &Layout<'_>) -> Self {
        let mut effects = Self { is_exact: true, ..Self::default() };
        effects
            .descend(layout, &Cut { state: StateId::ROOT, inclusive: true, fill: Fill::Initial });
        effects
    }

    /// Those of `start_in`, as if it entered every state.
    pub fn of_start_anywhere(layout: &Layout<'_>) -> Self {
        let mut effects = Self::default();
        layout.chart.state_ids().for_each(|state| effects.enter(layout, state));
        effects
    }

    /// Those of `update`, or with an index, of that phase.
    pub fn of_frame_hooks(chart: &Chart, phase: Option<usize>) -> Self {
        let mut effects = Self { is_exact: true, ..Self::default() };
        for state in &chart.states {
            for hook in state.frame_hooks.iter().filter(|hook| hook.phase == phase) {
                effects.run(chart, std::slice::from_ref(&hook.block));
            }
        }
        effects
    }

    /// The leaf in which the first item is sure to be delivered, if nothing else is waiting.
    pub fn resting_leaf(&self, layout: &Layout<'_>) -> Option<StateId> {
        self.ends_in.filter(|&it| layout.rests_in(it))
    }

    fn run(&mut self, chart: &Chart, blocks: &[Code]) {
        for block in blocks {
            self.items.extend(raises(chart, block).into_iter().map(Item::Raised));
        }
    }

    fn descend(&mut self, layout: &Layout<'_>, cut: &Cut) {
        if cut.inclusive {
            self.enter(layout, cut.state);
        }
        self.fill(layout, cut.state, &cut.fill);
        self.ends_in = known_tip(layout.chart, layout.plan, cut.state, &cut.fill).ok();
    }

    fn fill(&mut self, layout: &Layout<'_>, state: StateId, fill: &Fill) {
        match fill {
            Fill::Initial => self.fill(layout, state, layout.plan.initial(state)),
            Fill::History(_) => {
                let before = self.items.len();
                layout.chart.subtree(state).skip(1).for_each(|inner| self.enter(layout, inner));
                self.is_exact &= self.items.len() == before;
            }
            Fill::Children(children) => {
                for (child, fill) in children {
                    self.enter(layout, *child);
                    self.fill(layout, *child, fill);
                }
            }
        }
    }

    fn enter(&mut self, layout: &Layout<'_>, state: StateId) {
        self.entered.push(state);
        if layout.announcers.has(state) {
            self.run(layout.chart, &layout.chart[state].enter);
            let finished = finishes(layout.chart, &layout.needs, state);
            self.items.extend(finished.into_iter().map(Item::Done));
        }
    }
}

/// Whether starting might finish the machine.
pub fn may_finish_at_once(layout: &Layout<'_>) -> bool {
    let (chart, start) = (layout.chart, Effects::of_start(layout));
    let may_lead_on = |&state: &StateId| {
        chart.is_top_level_final(state)
            || chart[state].run.is_some()
            || !layout.own(state, is_always).is_empty()
    };
    !start.items.is_empty() || layout.failures.recovers || start.entered.iter().any(may_lead_on)
}

/// `update`, then each phase.
pub fn frames(chart: &Chart) -> Vec<Option<usize>> {
    (0..=chart.phases.len()).map(|at| at.checked_sub(1)).collect()
}

/// The same and `resume`, which a parent or a driver may ask for only to have it passed on or observed.
pub fn rounds(chart: &Chart) -> Vec<Option<usize>> {
    let is_asked = (chart.options.child.is_some() || is_driven_at_once(chart))
        && (chart.hooks.is_some() || chart.runners().next().is_some());
    let resume = (is_asked || chart.is_resumable()).then_some(Some(RESUME));
    frames(chart).into_iter().chain(resume).collect()
}

/// Whether it has the traits that an engine's plugin steps it by.
pub fn is_driven_at_once(chart: &Chart) -> bool {
    chart.options.drive.is_some() && !chart.is_async
}
