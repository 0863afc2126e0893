//! Whether any call could exceed `max_steps` or `queue`. If none can, nothing is counted.
//!
//! Each step is charged with all that it makes possible: the events that it raises, and the
//! `always`, `done` and timers of no length of the states that it enters.

use super::banks::widths;
use super::effects::{Effects, Item, rounds};
use super::{ClassId, Layout, Settling, is_always, is_done, is_timer, is_when};
use fsm_chart::chart::{Delay, StateId, TransitionId, Trigger};
use fsm_chart::code::Runs;

/// A longer chain of steps is taken to be endless, which bounds the search's own stack.
const LONGEST: usize = 200;

/// The most steps and raised events that something can lead to.
#[derive(Clone, Copy, Default)]
struct Cost {
    steps: usize,
    raised: usize,
}

impl Cost {
    fn plus(self, other: Self) -> Self {
        let steps = self.steps.saturating_add(other.steps);
        Self { steps, raised: self.raised.saturating_add(other.raised) }
    }

    fn max(self, other: Self) -> Self {
        Self { steps: self.steps.max(other.steps), raised: self.raised.max(other.raised) }
    }
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    Open,
    Closed(Cost),
}

/// A method that gives `None` has found no bound.
struct Search<'a, 'c> {
    layout: &'a Layout<'c>,
    visits: Vec<Visit>,
    offers: Vec<Option<Cost>>,
    depth: usize,
}

pub fn calls_stay_within_limits(layout: &Layout<'_>) -> bool {
    let (chart, options) = (layout.chart, &layout.chart.options);
    let at_once = |is_kind| widths(chart, &|id| layout.own(id, is_kind).len())[0];
    // A timer that was put aside as it fell due fires as soon as it is resumed.
    let resumed = chart.transitions.iter().filter(|it| is_timer(&it.trigger));
    let resumed = resumed.filter(|it| chart.keeper(it.source).is_some()).count();
    let ready = at_once(is_timer) + at_once(is_when) + at_once(is_always) + resumed;
    let may_repeat = chart.transitions.iter().any(|it| may_take_no_time(&it.trigger));
    if layout.settling == Settling::Never && !may_repeat {
        // A `catch` may follow each step, and the frame's hooks.
        let steps = if layout.failures.recovers { 2 * ready + 2 } else { ready };
        return steps <= options.max_steps as usize;
    }
    // A step that failed, and a timer that was reset, can come again at the same instant.
    if layout.failures.recovers
        || chart.transitions.iter().any(|it| it.is_reset && may_take_no_time(&it.trigger))
    {
        return false;
    }
    let visits = vec![Visit::New; chart.transitions.len()];
    let offers = layout.classes.ids().map(|_| None).collect();
    let Some(worst) = (Search { layout, visits, offers, depth: 0 }).worst() else { return false };
    let kept = if layout.needs.defer { options.queue } else { 0 };
    let waiting = if layout.needs.marks_done { layout.needs.listeners.len() } else { 0 };
    // An `always` that is true from the outset can run while the first step's events still wait.
    worst.steps.saturating_mul(1 + ready + kept + waiting) < options.max_steps as usize
        && worst.raised.saturating_mul(1 + at_once(is_always) + waiting) <= options.queue
}

fn may_take_no_time(trigger: &Trigger) -> bool {
    is_timer(trigger) && !matches!(trigger.delay(), Some(Delay::Literal { nanos: 1.., .. }))
}

impl Search<'_, '_> {
    /// The cost of the dearest thing that a call can begin with.
    fn worst(&mut self) -> Option<Cost> {
        let layout = self.layout;
        let mut worst = self.after(&Effects::of_start(layout))?;
        if layout.chart.options.start_in.is_some() {
            worst = worst.max(self.after(&Effects::of_start_anywhere(layout))?);
        }
        for phase in rounds(layout.chart) {
            worst = worst.max(self.after(&Effects::of_frame_hooks(layout.chart, phase))?);
        }
        for id in layout.chart.transition_ids() {
            worst = worst.max(self.take(id)?);
        }
        for class in layout.classes.ids() {
            worst = worst.max(self.offer(class)?);
        }
        Some(worst)
    }

    fn take(&mut self, id: TransitionId) -> Option<Cost> {
        let (layout, transition) = (self.layout, &self.layout.chart[id]);
        let repeats = match transition.trigger {
            Trigger::Always => !layout.plan[id].exits(layout.chart, transition.source),
            Trigger::Every(_) => may_take_no_time(&transition.trigger),
            _ => false,
        };
        match self.visits[id.0] {
            Visit::Closed(cost) => return Some(cost),
            Visit::New if !repeats && self.depth < LONGEST => {}
            Visit::New | Visit::Open => return None,
        }
        self.visits[id.0] = Visit::Open;
        self.depth += 1;
        let cost =
            self.after(&Effects::of_transition(layout, id))?.plus(Cost { steps: 1, raised: 0 });
        self.depth -= 1;
        self.visits[id.0] = Visit::Closed(cost);
        Some(cost)
    }

    fn take_one_of(&mut self, choices: &[TransitionId]) -> Option<Cost> {
        let mut worst = Cost::default();
        for &head in choices.iter().filter(|&&id| self.layout.chart.is_head(id)) {
            for id in self.layout.chart.outcomes(head) {
                worst = worst.max(self.take(id)?);
            }
        }
        Some(worst)
    }

    fn after(&mut self, effects: &Effects) -> Option<Cost> {
        let layout = self.layout;
        let mut cost = Cost::default();
        for &state in &effects.entered {
            cost = cost.plus(self.take_one_of(&layout.own(state, is_always))?);
            for timer in layout.own(state, may_take_no_time) {
                cost = cost.plus(self.take_one_of(&[timer])?);
            }
        }
        let mut leaf = effects.resting_leaf(layout).filter(|_| layout.settling == Settling::Direct);
        for item in &effects.items {
            cost = cost.plus(match (*item, leaf.take()) {
                (Item::Done(state), _) => self.take_one_of(&layout.own(state, is_done))?,
                (Item::Raised(raise), _) if raise.runs == Runs::Many => return None,
                (Item::Raised(raise), leaf) => {
                    let class = layout.classes.of(raise.event);
                    let offer = match leaf {
                        Some(leaf) => self.offer_in(leaf, class)?,
                        None => self.offer(class)?,
                    };
                    offer.plus(Cost { steps: 0, raised: 1 })
                }
            });
        }
        Some(cost)
    }

    fn offer_in(&mut self, leaf: StateId, class: ClassId) -> Option<Cost> {
        let (chart, class) = (self.layout.chart, &self.layout.classes[class]);
        let mut worst = Cost::default();
        for state in chart.lineage(leaf).filter(|_| !chart.is_top_level_final(leaf)) {
            worst = worst.max(self.take_one_of(class.of_state(chart, state))?);
        }
        Some(worst)
    }

    /// Each region may take a transition.
    fn offer(&mut self, class: ClassId) -> Option<Cost> {
        if let Some(known) = self.offers[class.0] {
            return Some(known);
        }
        let layout = self.layout;
        let mut by_region: Vec<_> = layout.regions.ids().map(|_| Cost::default()).collect();
        for &id in &layout.classes[class].members {
            let region = layout.regions.of(layout.chart[id].source);
            by_region[region.0] = by_region[region.0].max(self.take(id)?);
        }
        self.offers[class.0] = Some(by_region.into_iter().fold(Cost::default(), Cost::plus));
        self.offers[class.0]
    }
}
