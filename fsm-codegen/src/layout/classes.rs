//! Sorts events into classes, each of which is offered in a way of its own.
//!
//! User code is written once, so events that share a transition with code share a class.

use super::rivals::{Rivals, binds};
use super::{Mode, Regions, Rivalry, is_defer};
use fsm_chart::chart::{Delay, EventId, Events, Pattern, StateId, Transition, TransitionId};
use fsm_chart::{Chart, Plan};
use std::collections::HashSet;
use std::ops::Index;

/// With more regions that take events, asking each costs more than a jump by the event.
const MOST_REGIONS_ASKED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassId(pub usize);

impl ClassId {
    /// The events that no other class has. Without regions that is most, or all.
    pub const REST: Self = Self(0);
}

#[derive(Default)]
pub struct Class {
    /// With `events: Type;`, the rest also has those that the machine does not name.
    pub events: Vec<EventId>,
    /// The transitions that can match them, in the written order of their sources.
    pub members: Vec<TransitionId>,
    pub rivalry: Rivalry,
    /// A kept event must outlive a guard that panics, so guards may only borrow it.
    pub lends_kept_events: bool,
}

impl Class {
    /// The members that are written in one state.
    pub fn of_state(&self, chart: &Chart, state: StateId) -> &[TransitionId] {
        let first = self.members.partition_point(|&id| chart[id].source < state);
        &self.members[first..self.members.partition_point(|&id| chart[id].source <= state)]
    }
}

pub struct Classes {
    classes: Vec<Class>,
    of_event: Vec<ClassId>,
    /// Whether one `match` on the state comes first, for every class that is taken in turn.
    pub is_state_first: bool,
}

impl Classes {
    /// Events in `called` are kept out of the rest, as steps offer them by direct calls.
    pub fn new(chart: &Chart, rivals: &Rivals<'_>, called: &[EventId]) -> Self {
        let mut classes = Self::sorted_by(chart, &linked(chart, called));
        for class in &mut classes.classes {
            class.decide(chart, rivals);
        }
        if rivals.regions.are_several() {
            return classes.region_by_region(chart, rivals.plan, rivals.regions);
        }
        // Without regions, one `match` on the state serves every class that needs nothing special.
        let is_special = |class: &Class| {
            class.rivalry.mode == Mode::Staged || class.events.iter().any(|it| called.contains(it))
        };
        let special: Vec<_> = classes.classes.iter().map(is_special).collect();
        if special[ClassId::REST.0] {
            return classes;
        }
        let label = |class: &ClassId| if special[class.0] { class.0 } else { 0 };
        let mut merged =
            Self::sorted_by(chart, &Vec::from_iter(classes.of_event.iter().map(label)));
        for class in &mut merged.classes {
            class.decide(chart, rivals);
        }
        Self { is_state_first: true, ..merged }
    }

    /// Makes one class of all, where each of a few regions can look at its state and then at the event.
    /// Most states ignore most events, so those branches are easier to predict than a jump by the event.
    fn region_by_region(self, chart: &Chart, plan: &Plan, regions: &Regions) -> Self {
        let mut listeners = HashSet::new();
        for class in &self.classes {
            // After such a step the later regions look at the event, so they and it must still be there.
            let lets_others_look = |&id: &TransitionId| {
                let top = regions[regions.of(chart[id].source)].top;
                let stays = plan[id].cuts.iter().all(|cut| chart.holds(top, cut.state));
                !class.rivalry.of(id).has_rival || stays && !binds(chart, id)
            };
            if class.rivalry.mode == Mode::Staged || !class.members.iter().all(lets_others_look) {
                return self;
            }
            listeners.extend(class.members.iter().map(|&id| regions.of(chart[id].source)));
        }
        if listeners.len() > MOST_REGIONS_ASKED {
            return self;
        }
        let mut merged = Self::sorted_by(chart, &vec![0; self.of_event.len()]);
        for class in &self.classes {
            merged.classes[ClassId::REST.0].rivalry.include(&class.rivalry);
        }
        merged
    }

    /// Makes a class of the events that have one label. Label 0 is that of the rest.
    fn sorted_by(chart: &Chart, labels: &[usize]) -> Self {
        let mut classes =
            Self { classes: vec![Class::default()], of_event: Vec::new(), is_state_first: false };
        let mut of_label = vec![None; labels.len() + 1];
        of_label[0] = Some(ClassId::REST);
        for (event, &label) in chart.event_ids().zip(labels) {
            let class = *of_label[label].get_or_insert(ClassId(classes.classes.len()));
            if class.0 == classes.classes.len() {
                classes.classes.push(Class::default());
            }
            classes.classes[class.0].events.push(event);
            classes.of_event.push(class);
        }
        let has_unnamed = matches!(chart.events, Events::Existing(_));
        for state in &chart.states {
            for &id in &state.transitions {
                for pattern in chart[id].trigger.patterns() {
                    let matched = match &pattern.variant {
                        Some((event, _)) => classes.of(*event).0..classes.of(*event).0 + 1,
                        None => 0..classes.classes.len(),
                    };
                    for class in &mut classes.classes[matched] {
                        let exists = has_unnamed || !class.events.is_empty();
                        if exists && class.members.last() != Some(&id) {
                            class.members.push(id);
                        }
                    }
                }
            }
        }
        classes
    }

    pub fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId)
    }

    pub fn of(&self, event: EventId) -> ClassId {
        self.of_event[event.0]
    }

    /// The alternatives of a transition that can match the events of a class.
    pub fn patterns<'c>(&self, transition: &'c Transition, class: ClassId) -> Vec<&'c Pattern> {
        let mut patterns = Vec::new();
        for pattern in transition.trigger.patterns() {
            if pattern.variant.as_ref().is_none_or(|(event, _)| self.of(*event) == class) {
                patterns.push(pattern);
            }
        }
        patterns
    }
}

impl Index<ClassId> for Classes {
    type Output = Class;

    fn index(&self, id: ClassId) -> &Class {
        &self.classes[id.0]
    }
}

impl Class {
    fn decide(&mut self, chart: &Chart, rivals: &Rivals<'_>) {
        self.rivalry = rivals.among(&self.members);
        let (mut defers, mut selects_by_code) = (false, false);
        for &id in &self.members {
            selects_by_code |= has_selecting_code(&chart[id]);
            if is_defer(&chart[id].trigger) {
                defers = true;
                // It must keep the whole event, which only selecting in stages leaves unmoved.
                if binds(chart, id) {
                    self.rivalry.mode = Mode::Staged;
                }
            }
        }
        if defers && selects_by_code {
            (self.lends_kept_events, self.rivalry.mode) = (true, Mode::Staged);
        }
    }
}

fn has_selecting_code(transition: &Transition) -> bool {
    transition.is_guarded()
        || !transition.work.is_empty()
        || transition.trigger.delay().and_then(Delay::code).is_some()
}

/// A label for each event, equal for those that must share a class. One that is never used has 0.
fn linked(chart: &Chart, called: &[EventId]) -> Vec<usize> {
    let mut labels = vec![0; chart.event_names.len()];
    called.iter().for_each(|event| labels[event.0] = event.0 + 1);
    for transition in &chart.transitions {
        for pattern in transition.trigger.patterns() {
            if let Some((event, _)) = pattern.variant {
                labels[event.0] = event.0 + 1;
            }
        }
    }
    for transition in &chart.transitions {
        let patterns = transition.trigger.patterns();
        let is_lone = matches!(patterns, [] | [Pattern { variant: Some(_), .. }]);
        if is_lone || !has_selecting_code(transition) && transition.actions().next().is_none() {
            continue;
        }
        let mut joined = Vec::new();
        for pattern in patterns {
            let Some((event, _)) = pattern.variant else { return vec![0; labels.len()] };
            joined.push(labels[event.0]);
        }
        for label in labels.iter_mut().filter(|label| joined.contains(label)) {
            *label = joined[0];
        }
    }
    labels
}
