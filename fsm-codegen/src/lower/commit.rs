//! Changing what is stored, from the states that a step leaves to those that it enters.
//!
//! The only user code that runs here is `Drop`. A cell whose fields are dropped keeps its tip.

use super::builder::Builder;
use super::line::{End, Line, Pass, changed_cell};
use super::mend::Ledger;
use super::tree::remembered_tip;
use super::{actions, fill, keep, time};
use crate::layout::{Bank, Exits, Slots};
use crate::program::{Block, Clock, Debt, Expr, Job, Op, Store};
use fsm_chart::chart::{HistoryId, StateId, TransitionId};
use fsm_chart::plan::Cut;

pub const PLACING: Pass = Pass { line: place, remembered: place_remembered, is_last: false };

/// Drops the fields of the states left that the actions did not take, inner first.
pub fn drop_fields<'c>(b: &mut Builder<'c>, id: TransitionId, cut: &'c Cut) -> Block<'c> {
    let (layout, droppers) = (b.layout, &b.layout.droppers);
    if !droppers.has_any_from(cut.state) {
        return Vec::new();
    }
    let Exits { inside, mut line } = Exits::new(b.chart, cut, b.chart[id].source);
    let mut block = Vec::new();
    let has_regions = !layout.regions.inside(b.chart, inside).is_empty();
    if has_regions {
        block.push(b.run(Job::VacateRegions(inside)));
    }
    let moved = actions::outermost_moved(layout, id).filter(|state| line.contains(state));
    line.retain(|&state| moved.is_none_or(|moved| state < moved));
    let drops_inside = moved.is_none() && droppers.has_any_inside(inside);
    if drops_inside || line.iter().any(|&state| droppers.has(state)) {
        let cell = changed_cell(layout, cut).filter(|&cell| layout.cells[cell].may_drop);
        block.extend(cell.map(Op::Vacate));
    }
    block
}

pub fn vacate_regions<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let (cells, mut block) = (&b.layout.cells, Vec::new());
    for region in b.layout.regions.inside(b.chart, state).into_iter().rev() {
        let cell = cells.root(region);
        block.extend(cells[cell].may_drop.then_some(Op::Vacate(cell)));
    }
    block
}

/// Leaves all else that the states held blank, so that equal machines compare equal.
pub fn release<'c>(b: &mut Builder<'c>, id: TransitionId, cut: &Cut) -> Block<'c> {
    let layout = b.layout;
    let Exits { inside, line } = Exits::new(b.chart, cut, b.chart[id].source);
    let held = |bank: &Bank| {
        line.iter().fold(bank.inside(inside), |all, &it| Slots::union(all, Slots::of(bank.own(it))))
    };
    // A mark also tells the states that are entered that it is too late for them to be polled.
    let own_mark = Slots::of(layout.marks.own(cut.state)).filter(|_| cut.inclusive);
    let marks = Slots::union(own_mark, layout.marks.inside(cut.state));
    let mut block = Vec::new();
    let banks = [&layout.timers, &layout.stopwatches, &layout.debts, &layout.told];
    for slots in banks.into_iter().map(held).chain([marks]) {
        block.extend(slots.map(|slots| Op::Do(Expr::Clock(Clock::Release, slots, Vec::new()))));
    }
    if !layout.regions.inside(b.chart, inside).is_empty() {
        block.push(b.run(Job::CloseRegions(inside)));
    }
    block
}

pub fn close_regions<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let (layout, mut block) = (b.layout, Vec::new());
    for region in layout.regions.inside(b.chart, state) {
        let cell = layout.cells.root(region);
        if layout.cells[cell].is_stored() && !layout.regions[region].is_permanent {
            block.push(Store::op(cell, Expr::Inactive(region)));
        }
    }
    block
}

/// Stores a line and starts its literal timers, so that a panic in a hook cannot lose a timeout.
pub fn place<'c>(b: &mut Builder<'c>, line: &Line<'c>) -> Block<'c> {
    let mut block = Vec::new();
    for entry in &line.entries {
        block.append(&mut start_clocks(b, entry.state, entry.is_resumed()));
    }
    match &line.end {
        End::Nothing => {}
        End::Regions(lines) => lines.iter().for_each(|line| block.append(&mut place(b, line))),
        End::Tail(tail) => block.push(b.run(Job::Place(*tail))),
    }
    if let Some(cell) = line.cell.filter(|&cell| b.layout.cells[cell].is_stored()) {
        block.push(Store::op(cell, fill::value(b, cell, line, 0)));
    }
    block
}

fn start_clocks<'c>(b: &Builder<'c>, state: StateId, is_resumed: bool) -> Block<'c> {
    let mut block = if is_resumed { keep::resume_clocks(b, state) } else { time::arm(b, state) };
    block.extend(Ledger::of(b, state).owe(if is_resumed { Debt::Resumption } else { Debt::Entry }));
    block
}

fn place_remembered<'c>(b: &mut Builder<'c>, history: HistoryId, state: StateId) -> Block<'c> {
    let (layout, region) = (b.layout, b.layout.regions.of(state));
    let (cell, mut block) =
        (layout.cells.root(region), start_clocks(b, state, b.chart[history].keeps));
    if layout.regions[region].top == state && layout.cells[cell].is_stored() {
        let tip = match layout.regions[region].tips.as_slice() {
            [only] => Expr::TipValue(*only, None),
            _ => remembered_tip(b, history, region),
        };
        block.push(Store::op(cell, fill::without_fields(layout, cell, tip)));
    }
    block
}
