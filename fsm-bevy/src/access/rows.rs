//! A query whose entities can be fetched in any order, and by several threads, at the cost of an index.
//! Bevy's own iterators go one way, and its lookup by entity would cost more than grouping gains.

use super::Ticks;
use alloc::vec::Vec;
use bevy_ecs::archetype::{ArchetypeEntity, ArchetypeId};
use bevy_ecs::component::StorageType;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryData, QueryFilter};
use bevy_ecs::storage::{TableId, TableRow};
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use core::ops::Range;
use nonmax::NonMaxU32;

pub struct RowsState<D: QueryData, F: QueryFilter> {
    /// It finds the entities and declares the access. `F` must not tell those of one archetype apart.
    pub query: QueryState<D, F>,
    fetch: D::State,
    /// Whether it matches whole tables, since it is about no sparse component.
    is_dense: bool,
}

impl<D: IterQueryData, F: QueryFilter> RowsState<D, F> {
    pub fn new(world: &mut World) -> Self {
        let query = QueryState::<D, F>::new(world);
        let access = query.component_access();
        let is_in_tables = access.with_filters().chain(access.without_filters()).all(|id| {
            world
                .components()
                .get_info(id)
                .is_some_and(|it| it.storage_type() == StorageType::Table)
        });
        let is_dense = D::IS_DENSE && F::IS_DENSE && is_in_tables;
        Self { query, fetch: D::init_state(world), is_dense }
    }

    /// # Safety
    ///
    /// The state must be of this world, and the caller must have the query's access for `'w`.
    pub(super) unsafe fn rows<'w>(
        &'w mut self,
        world: UnsafeWorldCell<'w>,
        ticks: Ticks,
    ) -> Rows<'w, D, F> {
        self.query.update_archetypes_unsafe_world_cell(world);
        D::update_archetypes(&mut self.fetch, world);
        Rows { state: self, world, ticks }
    }
}

pub struct Rows<'w, D: QueryData, F: QueryFilter> {
    state: &'w RowsState<D, F>,
    world: UnsafeWorldCell<'w>,
    ticks: Ticks,
}

impl<D: IterQueryData, F: QueryFilter> Rows<'_, D, F> {
    /// Every entity once, in the order of the query, in shares of at most this many.
    pub fn shares(&mut self, most: usize) -> Vec<Share<'_, D>> {
        let (Self { state, world, ticks }, mut shares) = (&*self, Vec::new());
        let mut add = |table, archetype, all: Range<usize>| {
            for first in all.clone().step_by(most) {
                let rows = first..all.end.min(first.saturating_add(most));
                shares.push(Share {
                    state: &state.fetch,
                    world: *world,
                    ticks: *ticks,
                    table,
                    archetype,
                    rows,
                });
            }
        };
        if state.is_dense {
            for table in state.query.matched_tables() {
                // SAFETY: only its length is read.
                let count = unsafe { world.storages() }.tables[table].entity_count();
                add(table, None, 0..count as usize);
            }
            return shares;
        }
        for archetype in state.query.matched_archetypes().map(|id| &world.archetypes()[id]) {
            let is_next = |a: &ArchetypeEntity, b: &ArchetypeEntity| {
                a.table_row().index() + 1 == b.table_row().index()
            };
            for run in archetype.entities().chunk_by(is_next) {
                let first = run[0].table_row().index();
                add(archetype.table_id(), Some(archetype.id()), first..first + run.len());
            }
        }
        shares
    }

    pub fn get(&mut self, entity: Entity) -> Option<D::Item<'_, '_>> {
        let Ticks { since, now } = self.ticks;
        // SAFETY: the rows have the query's access, and the item borrows them.
        let query =
            unsafe { self.state.query.query_unchecked_manual_with_ticks(self.world, since, now) };
        query.get_inner(entity).ok()
    }
}

/// The sole right to some rows of one table, all of which match the query.
pub struct Share<'w, D: QueryData> {
    state: &'w D::State,
    world: UnsafeWorldCell<'w>,
    ticks: Ticks,
    table: TableId,
    /// Theirs, unless the query is dense.
    archetype: Option<ArchetypeId>,
    rows: Range<usize>,
}

impl<'w, D: IterQueryData> Share<'w, D> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    pub fn open(self) -> Batch<'w, D> {
        let Self { state, world, ticks, table, archetype, rows } = self;
        // SAFETY: the state is of this world and matches the rows, and only the columns that it has
        // access to are reached. A table alone is set only for data that is dense.
        unsafe {
            let table = &world.storages().tables[table];
            let mut fetch = D::init_fetch(world, state, ticks.since, ticks.now);
            match archetype {
                Some(id) => D::set_archetype(&mut fetch, state, &world.archetypes()[id], table),
                None => D::set_table(&mut fetch, state, table),
            }
            Batch { state, fetch, first_row: rows.start, entities: &table.entities()[rows] }
        }
    }
}

/// A share that is ready to be fetched from.
pub struct Batch<'w, D: QueryData> {
    state: &'w D::State,
    fetch: D::Fetch<'w>,
    first_row: usize,
    entities: &'w [Entity],
}

impl<'w, D: IterQueryData> Batch<'w, D> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// The entity comes by reference, so that a loop which seldom needs it does not load it.
    #[inline(always)]
    pub fn get(&mut self, at: usize) -> Option<(&'w Entity, D::Item<'_, 'w>)> {
        let entity = self.entities.get(at)?;
        // SAFETY: the row is in the table, so it is less than `u32::MAX`. It is in no other share, and
        // the item borrows the batch.
        unsafe {
            let row = TableRow::new(NonMaxU32::new_unchecked((self.first_row + at) as u32));
            D::fetch(self.state, &mut self.fetch, *entity, row)
                .map(|item| (entity, D::shrink(item)))
        }
    }
}
