//! The parts of the tree in each of which one line of states is active.

use fsm_chart::Chart;
use fsm_chart::chart::{Kind, StateId};
use std::ops::Index;

/// A region's place in written order. The body counts as the first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RegionId(pub usize);

impl RegionId {
    pub const BODY: Self = Self(0);
}

#[derive(Clone)]
pub struct Region {
    /// Its outermost state.
    pub top: StateId,
    /// Where its line can end, in written order: at a leaf or a parallel state.
    pub tips: Vec<StateId>,
    /// Whether it is active in every configuration, as the body is.
    pub is_permanent: bool,
}

#[derive(Clone)]
pub struct Regions {
    regions: Vec<Region>,
    of_state: Vec<RegionId>,
}

impl Regions {
    pub fn new(chart: &Chart) -> Self {
        let (mut regions, mut of_state) = (Vec::new(), Vec::<RegionId>::new());
        for id in chart.state_ids() {
            let state = &chart[id];
            let region = match state.parent {
                Some(parent) if chart[parent].kind != Kind::Parallel => of_state[parent.0],
                _ => {
                    let mut above = chart.lineage(id).skip(1);
                    let is_permanent = above.all(|outer| chart[outer].has_no_choice_of_child());
                    regions.push(Region { top: id, tips: Vec::new(), is_permanent });
                    RegionId(regions.len() - 1)
                }
            };
            of_state.push(region);
            if is_tip(chart, id) {
                regions[region.0].tips.push(id);
            }
        }
        Self { regions, of_state }
    }

    pub fn of(&self, state: StateId) -> RegionId {
        self.of_state[state.0]
    }

    /// Whether the machine has a parallel state.
    pub fn are_several(&self) -> bool {
        self.regions.len() > 1
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RegionId> + use<> {
        (0..self.regions.len()).map(RegionId)
    }

    /// The tips of a state's own region at which it is active.
    pub fn tips_under(&self, chart: &Chart, state: StateId) -> &[StateId] {
        under(chart, &self[self.of(state)].tips, state)
    }

    /// The regions strictly inside a state.
    pub fn inside(&self, chart: &Chart, state: StateId) -> Vec<RegionId> {
        let first = self.regions.partition_point(|region| region.top <= state);
        let end = self.regions.partition_point(|region| region.top <= chart[state].last);
        (first..end).map(RegionId).collect()
    }
}

impl Index<RegionId> for Regions {
    type Output = Region;

    fn index(&self, id: RegionId) -> &Region {
        &self.regions[id.0]
    }
}

pub fn is_tip(chart: &Chart, state: StateId) -> bool {
    chart[state].is_leaf() || chart[state].kind == Kind::Parallel
}

/// Those of some states, which are in written order, that are or lie inside `outer`.
pub fn under<'a>(chart: &Chart, states: &'a [StateId], outer: StateId) -> &'a [StateId] {
    let first = states.partition_point(|&state| state < outer);
    &states[first..states.partition_point(|&state| state <= chart[outer].last)]
}
