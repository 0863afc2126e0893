//! Arrays of timers, stopwatches and marks, whose slots are shared by states that exclude each other.

use super::{Needs, Regions, finishes, own};
use fsm_chart::chart::{Delay, HistoryId, Kind, StateId, TransitionId, Trigger};
use fsm_chart::{Chart, Plan};

/// What a slot is for while its state is active.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The countdown of an `after`, `every` or `when .. for`.
    Timer(TransitionId),
    /// The length of a computed `every`.
    Period(TransitionId),
    /// It runs while a `done` waits, so that one which an error cuts off comes with the next call.
    Done(StateId),
    Stopwatch(StateId),
    Mark(StateId),
    /// What a cancelled call would leave undone for a state.
    Debts(StateId),
    /// What the observer was last told of a guard that is polled.
    Told(TransitionId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub owner: Owner,
    pub index: usize,
    /// It holds the owner's value while a history keeps that.
    pub is_aside: bool,
}

/// A run of slots of one bank.
#[derive(Clone, Copy, PartialEq)]
pub struct Slots {
    pub first: Slot,
    pub last: Slot,
}

impl Slots {
    pub fn of(slots: &[Slot]) -> Option<Self> {
        Some(Self { first: *slots.first()?, last: *slots.last()? })
    }

    pub fn is_one(self) -> bool {
        self.first.index == self.last.index
    }

    /// The shortest run that covers both.
    pub fn union(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
        Some(Self {
            first: if b.first.index < a.first.index { b.first } else { a.first },
            last: if b.last.index > a.last.index { b.last } else { a.last },
        })
    }
}

impl From<Slot> for Slots {
    fn from(slot: Slot) -> Self {
        Self { first: slot, last: slot }
    }
}

pub struct Bank {
    own: Vec<Vec<Slot>>,
    inside: Vec<Option<Slots>>,
    /// By history: how far the slots of the states that it keeps lie from where it puts them.
    offsets: Vec<usize>,
    /// How many slots the active states use.
    pub width: usize,
    /// The length of the array.
    pub len: usize,
}

impl Bank {
    fn new(chart: &Chart, owners_in: &dyn Fn(StateId) -> Vec<Owner>) -> Self {
        let owners: Vec<_> = chart.state_ids().map(owners_in).collect();
        let widths = widths(chart, &|id| owners[id.0].len());
        let mut starts = vec![0; owners.len()];
        let mut own = Vec::new();
        for id in chart.state_ids() {
            let (mut index, mut slots) = (starts[id.0], Vec::new());
            for &owner in &owners[id.0] {
                slots.push(Slot { owner, index, is_aside: false });
                index += 1;
            }
            own.push(slots);
            for child in &chart[id].children {
                starts[child.0] = index;
                index += if chart[id].kind == Kind::Parallel { widths[child.0] } else { 0 };
            }
        }
        let mut inside = vec![None; own.len()];
        for id in chart.state_ids().rev() {
            for child in &chart[id].children {
                let from_child = Slots::union(Slots::of(&own[child.0]), inside[child.0]);
                inside[id.0] = Slots::union(inside[id.0], from_child);
            }
        }
        let offsets = vec![0; chart.histories.len()];
        let mut bank = Self { own, inside, offsets, width: widths[0], len: widths[0] };
        for history in chart.history_ids() {
            if let Some(Slots { first, last }) = bank.asides(chart, history) {
                bank.offsets[history.0] = bank.len - first.index;
                bank.len += last.index + 1 - first.index;
            }
        }
        bank
    }

    /// Each slot of a state that a history keeps, with the one that it is put aside in.
    pub fn kept(&self, chart: &Chart, state: StateId) -> Vec<(Slot, Slot)> {
        let Some(history) = chart.keeper(state) else { return Vec::new() };
        let aside =
            |it: Slot| Slot { index: it.index + self.offset(history), is_aside: true, ..it };
        let is_kept = |it: &&Slot| !matches!(it.owner, Owner::Done(_) | Owner::Mark(_));
        self.own(state).iter().filter(is_kept).map(|&slot| (slot, aside(slot))).collect()
    }

    /// All the slots that a history puts aside in.
    pub fn asides(&self, chart: &Chart, history: HistoryId) -> Option<Slots> {
        let states = chart.subtree(chart[history].parent).filter(|_| chart[history].keeps);
        let kept =
            states.filter(|&it| chart.remembers(history, it)).flat_map(|it| self.kept(chart, it));
        kept.fold(None, |all, (_, aside)| Slots::union(all, Some(aside.into())))
    }

    pub fn offset(&self, history: HistoryId) -> usize {
        self.offsets[history.0]
    }

    pub fn own(&self, state: StateId) -> &[Slot] {
        &self.own[state.0]
    }

    /// The slots that a state's descendants use between them.
    pub fn inside(&self, state: StateId) -> Option<Slots> {
        self.inside[state.0]
    }

    pub fn slot(&self, state: StateId, owner: Owner) -> Slot {
        let found = self.own[state.0].iter().find(|slot| slot.owner == owner);
        found.copied().unwrap_or(Slot { owner, index: 0, is_aside: false })
    }
}

/// By state: the most of something that it and its descendants can have at one time.
pub fn widths(chart: &Chart, count: &dyn Fn(StateId) -> usize) -> Vec<usize> {
    let mut widths = vec![0; chart.states.len()];
    for id in chart.state_ids().rev() {
        let (is_parallel, mut inside) = (chart[id].kind == Kind::Parallel, 0);
        for child in &chart[id].children {
            inside =
                if is_parallel { inside + widths[child.0] } else { widths[child.0].max(inside) };
        }
        widths[id.0] = count(id) + inside;
    }
    widths
}

/// Whether it is an `after` or `every`.
pub fn is_timer(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::After(_) | Trigger::Every(_))
}

/// Whether it is a `when .. for`.
pub fn is_hold(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::When(Some(_)))
}

pub fn is_when(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::When(_))
}

/// A state's slots are sorted by kind, so that each kind is one run.
pub fn timers(chart: &Chart, needs: &Needs) -> Bank {
    let has_period = |trigger: &Trigger| matches!(trigger, Trigger::Every(Delay::Computed(_)));
    Bank::new(chart, &|state| {
        let counted = [own(chart, state, is_timer), own(chart, state, is_hold)].concat();
        let mut owners: Vec<_> = counted.into_iter().map(Owner::Timer).collect();
        owners.extend(own(chart, state, has_period).into_iter().map(Owner::Period));
        owners.extend((needs.marks_done && needs.listens(state)).then_some(Owner::Done(state)));
        owners
    })
}

pub fn stopwatches(chart: &Chart, needs: &Needs) -> Bank {
    Bank::new(chart, &|id| Vec::from_iter(needs.stopwatch[id.0].then_some(Owner::Stopwatch(id))))
}

/// In a machine whose calls can be cancelled, each state has them whose entry or exit does anything.
pub fn debts(chart: &Chart, needs: &Needs) -> Bank {
    let is_computed = |it: &Trigger| is_timer(it) && matches!(it.delay(), Some(Delay::Computed(_)));
    let does_anything = |id: StateId| {
        let state = &chart[id];
        !(state.enter.is_empty() && state.exit.is_empty())
            || state.run.is_some()
            || chart.hooks.is_some() && id != StateId::ROOT
            || !own(chart, id, is_computed).is_empty()
            || !finishes(chart, needs, id).is_empty()
    };
    Bank::new(chart, &|id| {
        Vec::from_iter((chart.can_be_cancelled && does_anything(id)).then_some(Owner::Debts(id)))
    })
}

/// Whether its guard is evaluated over and over, with nothing to set it off.
pub fn is_polled(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::When(_) | Trigger::Always | Trigger::Await(_))
}

pub fn told(chart: &Chart) -> Bank {
    Bank::new(chart, &|state| {
        let mut polled =
            if chart.hooks.is_some() { own(chart, state, is_polled) } else { Vec::new() };
        polled.retain(|&id| chart[id].guard.is_some());
        polled.into_iter().map(Owner::Told).collect()
    })
}

/// A `when` that moves exits every state of its region that is still to be polled. Marks are needed
/// only where polling can go on after an exit. Each polled state then has one, as does its region.
pub fn marks(chart: &Chart, plan: &Plan, regions: &Regions, settles: bool, recovers: bool) -> Bank {
    let mut is_marked = vec![false; chart.states.len()];
    let (mut first_region, mut are_spread) = (None, false);
    let (mut stays, mut reaches_out) = (false, false);
    let mut polled: Vec<_> = chart.runners().collect();
    for id in chart.transition_ids().filter(|&id| is_when(&chart[id].trigger)) {
        let (region, cuts) = (regions.of(chart[id].source), &plan[id].cuts);
        stays |= cuts.is_empty() || recovers && chart[id].may_fail_early();
        reaches_out |= cuts.iter().any(|cut| regions.of(cut.state) != region)
            || !regions.inside(chart, regions[region].top).is_empty();
        polled.push(chart[id].source);
    }
    for source in polled {
        are_spread |= *first_region.get_or_insert(regions.of(source)) != regions.of(source);
        for state in chart.lineage(source) {
            let is_region = regions[regions.of(state)].top == state && state != StateId::ROOT;
            is_marked[state.0] |= state == source || is_region;
        }
    }
    let are_needed = (settles || recovers) && (stays || are_spread) || are_spread && reaches_out;
    Bank::new(chart, &|id| {
        Vec::from_iter((are_needed && is_marked[id.0]).then_some(Owner::Mark(id)))
    })
}
