//! Whether each step can call those that follow it, in a machine without regions or `defer`.
//!
//! Calls nest where a queue is first in, first out. The two agree if whatever runs while an item
//! is waiting adds no item of its own. The calls must also form no cycle. The `done` of a child is
//! delivered once they have all returned, so nothing may be raised while that waits either.

use super::effects::{Effects, Item, rounds};
use super::{ClassId, Layout, is_always, is_done, is_timer, is_when, of_kind};
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::code::Runs;
use std::collections::HashMap;

/// The most items that one step hands on by itself.
const MOST_ITEMS: usize = 4;
/// The longest chain of calls, which bounds the stack.
const LONGEST: usize = 96;
/// Each `async` call nests a future, and rustc's default recursion limit allows few.
const LONGEST_ASYNC: usize = 12;

/// A function that settling calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    /// A state's transitions for a class of events, then its ancestors'.
    On(StateId, ClassId),
    /// Those of whichever leaf is active.
    OnAny(ClassId),
    Always(StateId),
    /// Those of whichever leaf is active inside a state.
    AlwaysWithin(StateId),
    Done(StateId),
}

/// What a call can lead to.
#[derive(Clone, Copy, Default)]
struct Cascade {
    depth: usize,
    has_items: bool,
}

impl Cascade {
    fn add(&mut self, other: Self) {
        self.depth = self.depth.max(other.depth);
        self.has_items |= other.has_items;
    }
}

struct Search<'a, 'c> {
    layout: &'a Layout<'c>,
    /// `None` for a callee that is being searched, which marks a cycle.
    known: HashMap<Callee, Option<Cascade>>,
    depth: usize,
}

pub fn is_possible(layout: &Layout<'_>) -> bool {
    let chart = layout.chart;
    let mut search = Search { layout, known: HashMap::new(), depth: 0 };
    let is_short = |it: Option<Cascade>| {
        it.is_some_and(|it| it.depth <= if chart.is_async { LONGEST_ASYNC } else { LONGEST })
    };
    let is_direct = |id| {
        let effects = Effects::of_transition(layout, id);
        let may_overtake = !effects.items.is_empty() && may_find_child_finished(layout, id);
        !may_overtake && is_short(search.after(&effects))
    };
    chart.transition_ids().all(is_direct)
        && is_short(search.after(&Effects::of_start(layout)))
        && rounds(chart)
            .iter()
            .all(|&it| is_short(search.after(&Effects::of_frame_hooks(chart, it))))
}

/// Whether the `done` of a child may be waiting during a transition's step, and still be afterwards.
fn may_find_child_finished(layout: &Layout<'_>, id: TransitionId) -> bool {
    let (chart, needs, transition) = (layout.chart, &layout.needs, &layout.chart[id]);
    let follows_settling = is_timer(&transition.trigger) || is_when(&transition.trigger);
    let may_wait = |&it: &StateId| needs.listens(it) && chart.holds(transition.source, it);
    layout.plan[id].cuts.is_empty() && !follows_settling && needs.runners.iter().any(may_wait)
}

impl Search<'_, '_> {
    /// What follows a step, unless that needs a queue.
    fn after(&mut self, effects: &Effects) -> Option<Cascade> {
        let (layout, items) = (self.layout, &effects.items);
        let ends_in = effects.ends_in.unwrap_or(StateId::ROOT);
        let mut cascade = if layout.chart[ends_in].is_leaf() {
            self.maybe(layout.nearest_always(ends_in).map(Callee::Always))?
        } else {
            self.call(Callee::AlwaysWithin(ends_in))?
        };
        if !effects.is_exact || items.len() > MOST_ITEMS.min(layout.chart.options.queue) {
            return None;
        }
        let mut leaf = effects.resting_leaf(layout);
        for item in items {
            let callee = match (*item, leaf.take()) {
                _ if cascade.has_items => return None,
                (Item::Raised(raise), _) if raise.runs == Runs::Many => return None,
                (Item::Raised(raise), Some(leaf)) => {
                    let class = layout.classes.of(raise.event);
                    layout.nearest_taker(leaf, class).map(|state| Callee::On(state, class))
                }
                (Item::Raised(raise), None) => Some(Callee::OnAny(layout.classes.of(raise.event))),
                (Item::Done(state), Some(_)) => Some(Callee::Done(state)),
                // An earlier step might leave the state, which cancels its `done`.
                (Item::Done(_), None) => return None,
            };
            cascade.add(self.maybe(callee)?);
        }
        Some(Cascade { has_items: cascade.has_items || !items.is_empty(), ..cascade })
    }

    fn maybe(&mut self, callee: Option<Callee>) -> Option<Cascade> {
        callee.map_or(Some(Cascade::default()), |callee| self.call(callee))
    }

    fn call(&mut self, callee: Callee) -> Option<Cascade> {
        if let Some(&known) = self.known.get(&callee) {
            return known;
        }
        if self.depth > LONGEST {
            return None;
        }
        self.known.insert(callee, None);
        self.depth += 1;
        let (taken, called) = self.parts_of(callee);
        let mut cascade = Cascade::default();
        let chart = self.layout.chart;
        for id in
            taken.into_iter().filter(|&id| chart.is_head(id)).flat_map(|id| chart.outcomes(id))
        {
            cascade.add(self.after(&Effects::of_transition(self.layout, id))?);
        }
        for callee in called {
            cascade.add(self.call(callee)?);
        }
        self.depth -= 1;
        cascade.depth += 1;
        self.known.insert(callee, Some(cascade));
        Some(cascade)
    }

    /// The transitions that a callee takes itself, and the callees that it passes on to.
    fn parts_of(&self, callee: Callee) -> (Vec<TransitionId>, Vec<Callee>) {
        let (layout, chart) = (self.layout, self.layout.chart);
        let mut called = Vec::new();
        let taken = match callee {
            Callee::On(state, class) => {
                let outer = chart[state].parent.and_then(|it| layout.nearest_taker(it, class));
                called.extend(outer.map(|outer| Callee::On(outer, class)));
                layout.classes[class].of_state(chart, state).to_vec()
            }
            Callee::OnAny(class) => {
                for &id in &layout.classes[class].members {
                    called.push(Callee::On(chart[id].source, class));
                }
                called.push(Callee::AlwaysWithin(StateId::ROOT));
                Vec::new()
            }
            Callee::Always(state) => {
                let outer = chart[state].parent.and_then(|it| layout.nearest_always(it));
                called.extend(outer.map(Callee::Always));
                layout.own(state, is_always)
            }
            Callee::AlwaysWithin(outer) => {
                for id in of_kind(chart, is_always) {
                    if chart.holds(outer, chart[id].source) || chart.holds(chart[id].source, outer)
                    {
                        called.push(Callee::Always(chart[id].source));
                    }
                }
                Vec::new()
            }
            Callee::Done(state) => layout.own(state, is_done),
        };
        (taken, called)
    }
}
