//! The loops that call every running machine of a kind.

use crate::access::{Batch, Row, Rows, Share};
use crate::clock::{Pace, Span};
use crate::component::{Fsm, Stage, Stored};
use crate::context::{Call, Data, Drives, DrivesInParallel, Param, Source};
use crate::error::Stepped;
use crate::order::flag_move;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy_tasks::{ComputeTaskPool, TaskPool};
use core::hash::{Hash, Hasher};
use core::time::Duration;
use fsm_core::__private::crowd::{BLOCK, Groups, Members, SHARE};
use fsm_core::{Failure, Outcome};

/// What a loop leaves for later, to keep itself small.
pub enum Note {
    /// The machine has yet to start.
    Waiting,
    Failed(Failure<BevyError>),
}

pub type Notes = Vec<(Entity, Note)>;

#[cold]
#[inline(never)]
fn add(notes: &mut Notes, entity: Entity, note: Note) {
    notes.push((entity, note));
}

pub trait Sweep<M: Stored, K: Source>: 'static {
    fn sweep<P: Pace>(
        rows: &mut Rows<'_, Row<M, K, P>, impl QueryFilter>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        span: Span,
    ) -> Notes;
}

/// Makes a call of one machine. It is a trait, since LLVM would leave a closure as a call.
trait Caller<M, K: Source> {
    fn call(&mut self, machine: &mut M, dt: Duration, data: &mut Data<K>) -> Stepped<Outcome>;
}

struct Alone<'a, 'w, 's, K: Source, C>(&'a mut Param<'w, 's, K>, C);

impl<M: Stored, K: Drives<M>, C: Call> Caller<M, K> for Alone<'_, '_, '_, K, C> {
    #[inline(always)]
    fn call(&mut self, machine: &mut M, dt: Duration, data: &mut Data<K>) -> Stepped<Outcome> {
        K::frame(machine, self.1, dt, data, self.0)
    }
}

struct Sharing<'a, 'w, 's, K: Source, C>(&'a Param<'w, 's, K>, C);

impl<M: Stored, K: DrivesInParallel<M>, C: Call> Caller<M, K> for Sharing<'_, '_, '_, K, C> {
    #[inline(always)]
    fn call(&mut self, machine: &mut M, dt: Duration, data: &mut Data<K>) -> Stepped<Outcome> {
        K::shared_frame(machine, self.1, dt, data, self.0)
    }
}

/// Where no timer is due, the code for catching up folds away, and the entity stays in registers.
#[inline(always)]
fn visit<M: Stored, K: Source, P: Pace>(
    batch: &mut Batch<'_, Row<M, K, P>>,
    at: usize,
    caller: &mut impl Caller<M, K>,
    span: Span,
    notes: &mut Notes,
) {
    let Some((entity, item)) = batch.get(at) else { return };
    let Some(dt) = P::of::<M>(&item.2, span) else {
        if let Stage::Waiting = item.0.0 {
            add(notes, *entity, Note::Waiting);
        }
        return;
    };
    if item.0.get().is_some_and(|machine| machine.__outlasts(dt)) {
        step::<M, K, P>(entity, item, caller, dt, notes);
    } else {
        step_apart::<M, K, P>(entity, item, caller, dt, notes);
    }
}

#[cold]
#[inline(never)]
fn step_apart<M: Stored, K: Source, P: Pace>(
    entity: &Entity,
    item: QueryItem<'_, '_, Row<M, K, P>>,
    caller: &mut impl Caller<M, K>,
    dt: Duration,
    notes: &mut Notes,
) {
    step::<M, K, P>(entity, item, caller, dt, notes);
}

#[inline(always)]
fn step<M: Stored, K: Source, P: Pace>(
    entity: &Entity,
    (mut fsm, mut data, _): QueryItem<'_, '_, Row<M, K, P>>,
    caller: &mut impl Caller<M, K>,
    dt: Duration,
    notes: &mut Notes,
) {
    let machine = match &mut fsm.bypass_change_detection().0 {
        Stage::Running(machine) => machine,
        Stage::Waiting => return add(notes, *entity, Note::Waiting),
        Stage::Halted => return,
    };
    let before = K::snapshot(&data);
    let result = caller.call(machine, dt, &mut data);
    K::flag_changes(&mut data, before);
    if let Err(failure) = flag_move(&mut fsm, result) {
        add(notes, *entity, Note::Failed(failure));
    }
}

/// The machines that have yet to start, for a frame in which no time passes.
pub fn waiting<M: Stored, D: IterQueryData, P: Pace>(
    rows: &mut Rows<'_, (&'static mut Fsm<M>, D, P), impl QueryFilter>,
) -> Notes {
    let mut notes = Notes::new();
    for share in rows.shares(usize::MAX) {
        let mut batch = share.open();
        for at in 0..batch.len() {
            let item = batch.get(at).filter(|(_, item)| matches!(item.0.0, Stage::Waiting));
            notes.extend(item.map(|(&entity, _)| (entity, Note::Waiting)));
        }
    }
    notes
}

/// In the order of a query.
pub struct InOrder;

impl<M: Stored, K: Drives<M>> Sweep<M, K> for InOrder {
    #[inline(never)]
    fn sweep<P: Pace>(
        rows: &mut Rows<'_, Row<M, K, P>, impl QueryFilter>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        span: Span,
    ) -> Notes {
        let (mut caller, mut notes) = (Alone::<K, _>(param, call), Notes::new());
        for share in rows.shares(usize::MAX) {
            let mut batch = share.open();
            for at in 0..batch.len() {
                visit(&mut batch, at, &mut caller, span, &mut notes);
            }
        }
        notes
    }
}

/// Visits each block of a batch state by state, so that the processor can predict the `match`.
#[inline(never)]
fn visit_by_state<M: Stored, K: Source, P: Pace>(
    mut batch: Batch<'_, Row<M, K, P>>,
    mut caller: impl Caller<M, K>,
    span: Span,
    notes: &mut Notes,
) {
    for first in (0..batch.len()).step_by(BLOCK) {
        let (mut keys, count) = ([0; BLOCK], BLOCK.min(batch.len() - first));
        for (at, key) in (first..).zip(&mut keys[..count]) {
            *key = batch.get(at).and_then(|(_, item)| item.0.state()).map_or(0, Discriminant::of);
        }
        for group in Groups::<4>::new(&keys, Members::first(count), |&key| key) {
            for at in group {
                visit(&mut batch, first + at, &mut caller, span, notes);
            }
        }
    }
}

/// The low byte of a state's discriminant, which is all that its derived `Hash` writes.
struct Discriminant(u8);

impl Discriminant {
    #[inline(always)]
    fn of(state: impl Hash) -> u8 {
        let mut this = Self(0);
        state.hash(&mut this);
        this.0
    }
}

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
    fn sweep<P: Pace>(
        rows: &mut Rows<'_, Row<M, K, P>, impl QueryFilter>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        span: Span,
    ) -> Notes {
        let mut notes = Notes::new();
        for share in rows.shares(usize::MAX) {
            visit_by_state(share.open(), Alone::<K, _>(param, call), span, &mut notes);
        }
        notes
    }
}

pub struct InParallel;

impl<M: Stored, K: DrivesInParallel<M>> Sweep<M, K> for InParallel
where
    for<'w, 's> Param<'w, 's, K>: Sync,
{
    fn sweep<P: Pace>(
        rows: &mut Rows<'_, Row<M, K, P>, impl QueryFilter>,
        param: &mut Param<'_, '_, K>,
        call: impl Call,
        span: Span,
    ) -> Notes {
        let param = &*param;
        let visit = move |shares: Vec<Share<'_, Row<M, K, P>>>| {
            let mut notes = Notes::new();
            for share in shares {
                visit_by_state(share.open(), Sharing::<K, _>(param, call), span, &mut notes);
            }
            notes
        };
        let (mut tasks, mut room) = (Vec::new(), 0);
        for share in rows.shares(SHARE) {
            if share.len() > room {
                room = SHARE;
                tasks.push(Vec::new());
            }
            room -= share.len();
            tasks.last_mut().expect("it has just been given one").push(share);
        }
        if tasks.len() < 2 {
            return tasks.into_iter().flat_map(visit).collect();
        }
        let notes = ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
            tasks.into_iter().for_each(|task| scope.spawn(async move { visit(task) }));
        });
        notes.into_iter().flatten().collect()
    }
}
