//! The enums that store which states are active, and their fields.
//!
//! Each region has one, with a variant for each tip. Nesting alone adds nothing to that. But a
//! state that has both fields and children is one variant, which holds its fields and a further
//! cell for what is inside it.

use super::{RegionId, Regions, is_plain_copy, is_tip, under};
use fsm_chart::Chart;
use fsm_chart::chart::StateId;
use std::ops::Index;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellId(pub usize);

pub struct Cell {
    pub region: RegionId,
    /// The state in whose variant it lies. A region's own cell lies in the machine's struct.
    pub owner: Option<StateId>,
    /// How many cells lie around it.
    pub depth: usize,
    /// In written order.
    pub variants: Vec<StateId>,
    /// How many tips lie at or under its variants that have fields.
    pub tips_with_data: usize,
    /// Whether any field in it, however deep, may need dropping.
    pub may_drop: bool,
}

impl Cell {
    pub fn has_data(&self) -> bool {
        self.tips_with_data > 0
    }

    /// With one variant and no fields, it has nothing to tell.
    pub fn is_stored(&self) -> bool {
        self.variants.len() > 1 || self.has_data()
    }
}

pub struct Cells {
    cells: Vec<Cell>,
    /// By state: the cell that has it, or its descendants, as variants.
    of_state: Vec<CellId>,
    /// By state: the cell in its own variant.
    inner: Vec<Option<CellId>>,
    roots: Vec<CellId>,
}

impl Cells {
    pub fn new(chart: &Chart, regions: &Regions) -> Self {
        let (of_state, inner, roots) = (Vec::new(), Vec::new(), Vec::new());
        let mut all = Self { cells: Vec::new(), of_state, inner, roots };
        for id in chart.state_ids() {
            let (state, region) = (&chart[id], regions.of(id));
            let cell = match state.parent {
                Some(parent) if regions.of(parent) == region => all.of_children(parent),
                _ => all.add(region, None),
            };
            all.of_state.push(cell);
            let has_fields = !state.fields.is_empty();
            let inner = (has_fields && !is_tip(chart, id)).then(|| all.add(region, Some(id)));
            all.inner.push(inner);
            if has_fields || is_tip(chart, id) {
                all.cells[cell.0].variants.push(id);
            }
            if has_fields {
                all.cells[cell.0].tips_with_data += regions.tips_under(chart, id).len();
            }
            let mut holder = Some(cell).filter(|_| !state.fields.iter().all(is_plain_copy));
            while let Some(cell) = holder {
                all.cells[cell.0].may_drop = true;
                holder = all[cell].owner.map(|owner| all.of(owner));
            }
        }
        all
    }

    fn add(&mut self, region: RegionId, owner: Option<StateId>) -> CellId {
        let id = CellId(self.cells.len());
        let (variants, depth) = (Vec::new(), owner.map_or(0, |it| self[self.of(it)].depth + 1));
        self.cells.push(Cell {
            region,
            owner,
            depth,
            variants,
            tips_with_data: 0,
            may_drop: false,
        });
        if owner.is_none() {
            self.roots.push(id);
        }
        id
    }

    pub fn ids(&self) -> impl Iterator<Item = CellId> + use<> {
        (0..self.cells.len()).map(CellId)
    }

    pub fn of(&self, state: StateId) -> CellId {
        self.of_state[state.0]
    }

    /// The cell in a state's variant, if there is one to store.
    pub fn inner(&self, state: StateId) -> Option<CellId> {
        self.inner[state.0].filter(|&cell| self[cell].is_stored())
    }

    /// The cell that tells apart the children of a state that is not parallel.
    pub fn of_children(&self, state: StateId) -> CellId {
        self.inner[state.0].unwrap_or(self.of(state))
    }

    pub fn root(&self, region: RegionId) -> CellId {
        self.roots[region.0]
    }

    /// The variants of its cell at which a state is active.
    pub fn variants_under(&self, chart: &Chart, state: StateId) -> &[StateId] {
        under(chart, &self[self.of(state)].variants, state)
    }

    /// The variant of a cell at which a state is active, if that is a variant or lies inside one.
    pub fn variant_over(&self, cell: CellId, state: StateId) -> StateId {
        let variants = &self[cell].variants;
        variants[variants.partition_point(|&variant| variant <= state).max(1) - 1]
    }

    /// The cells that have fields.
    pub fn with_data(&self) -> Vec<CellId> {
        self.ids().filter(|&cell| self[cell].has_data()).collect()
    }
}

impl Index<CellId> for Cells {
    type Output = Cell;

    fn index(&self, id: CellId) -> &Cell {
        &self.cells[id.0]
    }
}
