//! The loops that call every running machine of a kind.

use crate::access::{Row, Steady};
use crate::component::{Stage, Stored};
use crate::context::{Call, Data, Drives, DrivesInParallel, Param, Source};
use crate::error::{Failures, Stepped};
use crate::order::flag_move;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_platform::sync::{Mutex, PoisonError};
use core::hash::{Hash, Hasher};
use core::time::Duration;
use fsm_core::__private::crowd::{BLOCK, Groups, Members};
use fsm_core::{Failure, Outcome};

/// What a loop leaves for later, to keep itself small.
pub struct Notes<'a> {
    /// The machines that have yet to start.
    pub waiting: Vec<Entity>,
    pub failures: &'a mut Failures,
}

/// Why a machine needs more than its call.
enum Note {
    Waiting,
    Failed(Failure<BevyError>),
}

impl Notes<'_> {
    #[cold]
    #[inline(never)]
    fn add(&mut self, entity: Entity, note: Note) {
        match note {
            Note::Waiting => self.waiting.push(entity),
            Note::Failed(failure) => self.failures.push(entity, failure),
        }
    }
}

pub trait Sweep<M: Stored, K: Source>: 'static {
    fn sweep(
        machines: Steady<'_, '_, M, K>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        dt: Duration,
        notes: &mut Notes<'_>,
    );
}

type Item<'w, 's, M, K> = QueryItem<'w, 's, Row<M, K>>;

#[inline(always)]
fn visit<'w, 's, M: Stored, K: Source>(
    (entity, fsm, data): &mut Item<'w, 's, M, K>,
    call: impl FnOnce(&mut M, &mut Data<'w, 's, K>) -> Stepped<Outcome>,
    note: impl FnOnce(Entity, Note),
) {
    let machine = match &mut fsm.bypass_change_detection().0 {
        Stage::Running(machine) => machine,
        Stage::Waiting => return note(*entity, Note::Waiting),
        Stage::Halted => return,
    };
    let before = K::snapshot(data);
    let result = call(machine, data);
    K::flag_changes(data, before);
    if let Err(failure) = flag_move(fsm, result) {
        note(*entity, Note::Failed(failure));
    }
}

/// In the order of a query.
pub struct InOrder;

impl<M: Stored, K: Drives<M>> Sweep<M, K> for InOrder {
    #[inline(never)]
    fn sweep(
        machines: Steady<'_, '_, M, K>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        dt: Duration,
        notes: &mut Notes<'_>,
    ) {
        machines.into_iter().for_each(move |mut item| {
            let call = |machine: &mut M, data: &mut _| K::frame(machine, call, dt, data, param);
            visit::<M, K>(&mut item, call, |entity, note| notes.add(entity, note));
        });
    }
}

/// Some entities that are visited state by state, so that the processor can predict the `match`.
struct Block<'w, 's, M: Stored, K: Source, F: FnMut(&mut Item<'w, 's, M, K>)> {
    items: Vec<Item<'w, 's, M, K>>,
    keys: [u8; BLOCK],
    visit: F,
    /// Whether a visit has panicked, after which no more may be made.
    is_broken: bool,
}

impl<'w, 's, M: Stored, K: Source, F: FnMut(&mut Item<'w, 's, M, K>)> Block<'w, 's, M, K, F> {
    fn new(visit: F) -> Self {
        Self { items: Vec::with_capacity(BLOCK), keys: [0; BLOCK], visit, is_broken: false }
    }

    #[inline(always)]
    fn push(&mut self, item: Item<'w, 's, M, K>) {
        let mut key = Discriminant(0);
        item.1.state().inspect(|state| state.hash(&mut key));
        self.keys[self.items.len() % BLOCK] = key.0;
        self.items.push(item);
        if self.items.len() == BLOCK {
            self.visit_all();
        }
    }

    #[inline(never)]
    fn visit_all(&mut self) {
        self.is_broken = true;
        for group in Groups::<5>::new(&self.keys, Members::first(self.items.len()), |&key| key) {
            group.for_each(|at| (self.visit)(&mut self.items[at]));
        }
        self.items.clear();
        self.is_broken = false;
    }
}

/// Bevy's parallel iteration shows the end of a batch in no other way.
impl<'w, 's, M: Stored, K: Source, F: FnMut(&mut Item<'w, 's, M, K>)> Drop
    for Block<'w, 's, M, K, F>
{
    fn drop(&mut self) {
        if !self.is_broken {
            self.visit_all();
        }
    }
}

/// The low byte of a state's discriminant, which is all that its derived `Hash` writes.
struct Discriminant(u8);

impl Hasher for Discriminant {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, byte| key ^ byte);
    }

    #[inline(always)]
    fn write_isize(&mut self, discriminant: isize) {
        self.0 = discriminant as u8;
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}

pub struct ByState;

impl<M: Stored, K: Drives<M>> Sweep<M, K> for ByState {
    #[inline(never)]
    fn sweep(
        machines: Steady<'_, '_, M, K>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        dt: Duration,
        notes: &mut Notes<'_>,
    ) {
        let mut block = Block::<M, K, _>::new(move |item| {
            let call = |machine: &mut M, data: &mut _| K::frame(machine, call, dt, data, param);
            visit::<M, K>(item, call, |entity, note| notes.add(entity, note));
        });
        machines.into_iter().for_each(|item| block.push(item));
    }
}

pub struct InParallel;

impl<M: Stored, K: DrivesInParallel<M>> Sweep<M, K> for InParallel
where
    for<'w, 's> Param<'w, 's, K>: Sync,
{
    #[inline(never)]
    fn sweep(
        machines: Steady<'_, '_, M, K>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        dt: Duration,
        notes: &mut Notes<'_>,
    ) {
        let (param, gathered) = (&*param, Mutex::new(Vec::new()));
        let note = |entity, note| {
            gathered.lock().unwrap_or_else(PoisonError::into_inner).push((entity, note));
        };
        let block = || {
            Block::<M, K, _>::new(move |item| {
                let call = |it: &mut M, data: &mut _| K::shared_frame(it, call, dt, data, param);
                visit::<M, K>(item, call, note);
            })
        };
        machines.par_iter_inner().for_each_init(block, |block, item| block.push(item));
        let mut gathered = gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
        gathered.sort_by_key(|it| it.0);
        gathered.into_iter().for_each(|(entity, note)| notes.add(entity, note));
    }
}
