//! Nested branches that reach whichever of some states are active, each written once.

use super::builder::Builder;
use crate::layout::{RegionId, is_tip, under};
use crate::program::{Arm, Block, Expr, Label, Local, Op, Subject, Switch};
use fsm_chart::chart::{HistoryId, Kind, StateId};

/// Combines a state's own statements with those for what is active inside it.
pub type Visit<'v, 'c> = &'v mut dyn FnMut(&mut Builder<'c>, StateId, Block<'c>) -> Block<'c>;

pub struct Tree<'a> {
    /// The states to visit, in written order.
    pub busy: &'a [StateId],
    /// Whether later regions come first.
    pub is_backwards: bool,
    /// Visits the states that a history recorded, rather than those that are active.
    pub memory: Option<HistoryId>,
    /// Goes by the local that holds the tip of the one region, and leaves what is stored alone.
    pub is_by_tip: bool,
}

impl<'a> Tree<'a> {
    pub fn of(busy: &'a [StateId]) -> Self {
        Self { busy, is_backwards: false, memory: None, is_by_tip: false }
    }

    /// Visits an active state and those inside it. A `break` to a region's label leaves that region.
    pub fn from<'c>(&self, b: &mut Builder<'c>, top: StateId, visit: Visit<'_, 'c>) -> Block<'c> {
        let mut block = self.inside(b, top, visit);
        if self.busy.binary_search(&top).is_ok() {
            block = visit(b, top, block);
        }
        let region = b.layout.regions.of(top);
        if b.layout.regions[region].top == top && !block.is_empty() {
            block = vec![Op::Labeled(Label::Region(region), block)];
        }
        block
    }

    /// The same, without the state itself.
    pub fn inside<'c>(&self, b: &mut Builder<'c>, top: StateId, visit: Visit<'_, 'c>) -> Block<'c> {
        let (chart, regions) = (b.chart, &b.layout.regions);
        let mut busy = under(chart, self.busy, top);
        busy = busy.strip_prefix(&[top]).unwrap_or(busy);
        let mut arms = Vec::new();
        while let Some(&first) = busy.first() {
            let stop = self.next_stop(b, top, first);
            busy = &busy[under(chart, busy, stop).len()..];
            arms.push(Arm::new(vec![stop], self.from(b, stop, visit)));
        }
        let tips_under = |state| regions.tips_under(chart, state).len();
        let has_choice = chart[top].kind != Kind::Parallel
            && arms.first().is_some_and(|arm| tips_under(arm.states[0]) < tips_under(top));
        if has_choice {
            return vec![Switch::op(self.subject(b, top), arms, Vec::new())];
        }
        if self.is_backwards {
            arms.reverse();
        }
        let mut block = Vec::new();
        arms.iter_mut().for_each(|arm| block.append(&mut arm.body));
        block
    }

    /// On the way from one state down to a busy one, the first that takes a branch of its own.
    fn next_stop(&self, b: &Builder<'_>, top: StateId, busy: StateId) -> StateId {
        let chart = b.chart;
        let mut stop = busy;
        for state in chart.lineage(busy).take_while(|&state| state != top) {
            let has_cell =
                self.memory.is_none() && !self.is_by_tip && !chart[state].fields.is_empty();
            let is_region = chart[top].kind == Kind::Parallel && chart[state].parent == Some(top);
            if has_cell || is_region || is_tip(chart, state) {
                stop = state;
            }
        }
        stop
    }

    fn subject<'c>(&self, b: &Builder<'c>, top: StateId) -> Subject<'c> {
        let region = b.layout.regions.of(top);
        match self.memory {
            None if self.is_by_tip => Subject::Tip(region, Local::Tip(region).into()),
            None => Subject::Cell(b.layout.cells.of_children(top)),
            Some(history) => Subject::Tip(region, remembered_tip(b, history, region)),
        }
    }
}

/// What a history that is known to be recorded holds for a region.
pub fn remembered_tip<'c>(b: &Builder<'c>, history: HistoryId, region: RegionId) -> Expr<'c> {
    if region == b.layout.regions.of(b.chart[history].parent) {
        Local::Tip(region).into()
    } else {
        Expr::Memory(history, Some(region))
    }
}

/// Statements for each active state that has any, outer first.
pub fn for_active<'c>(
    b: &mut Builder<'c>,
    is_busy: &dyn Fn(StateId) -> bool,
    own: &mut dyn FnMut(&mut Builder<'c>, StateId) -> Block<'c>,
) -> Block<'c> {
    Tree::of(&b.layout.states(is_busy)).from(b, StateId::ROOT, &mut |b, state, mut inner| {
        let mut block = own(b, state);
        block.append(&mut inner);
        block
    })
}
