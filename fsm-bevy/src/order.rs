//! The calls that can be asked of one entity's machine.

use crate::component::{Fsm, Stage, Stored};
use crate::context::{Data, Drives, Param, Source};
use crate::error::{Failures, Stepped};
use alloc::boxed::Box;
use bevy_ecs::prelude::*;
use fsm_core::Outcome;

/// One entity's machine, with its context.
pub struct Subject<'a, 'e, 'w, M: Stored, K: Source> {
    pub entity: Entity,
    pub fsm: Mut<'e, Fsm<M>>,
    pub data: Data<'e, 'e, K>,
    pub param: &'a mut Param<'w, 'w, K>,
    pub failures: &'a mut Failures,
}

pub trait Order<M: Stored, K: Source>:
    FnOnce(&mut Subject<'_, '_, '_, M, K>) + Send + Sync + 'static
{
}

impl<M: Stored, K: Source, F> Order<M, K> for F where
    F: FnOnce(&mut Subject<'_, '_, '_, M, K>) + Send + Sync + 'static
{
}

pub type BoxedOrder<M, K> = Box<dyn Order<M, K>>;

impl<'e, 'w, M: Stored, K: Drives<M>> Subject<'_, 'e, 'w, M, K> {
    /// Makes some calls, and flags the components that they change behind Bevy's back.
    #[inline]
    pub fn obey(mut self, calls: impl FnOnce(&mut Self)) {
        let before = K::snapshot(&self.data);
        calls(&mut self);
        K::flag_changes(&mut self.data, before);
    }

    /// Starts the machine if it is waiting.
    #[inline]
    pub fn start(&mut self) {
        if let Stage::Waiting = self.fsm.0 {
            self.launch(K::start);
        }
    }

    #[cold]
    pub fn launch(
        &mut self,
        start: impl FnOnce(&mut Data<'e, 'e, K>, &mut Param<'w, 'w, K>) -> Stepped<M>,
    ) {
        self.fsm.0 = Stage::Halted;
        match start(&mut self.data, self.param) {
            Ok(machine) => self.fsm.0 = Stage::Running(machine),
            Err(failure) => self.failures.push(self.entity, failure),
        }
    }

    /// Makes a call of the machine, which is started first if it is waiting.
    #[inline]
    pub fn step(
        &mut self,
        call: impl FnOnce(&mut M, &mut Data<'e, 'e, K>, &mut Param<'w, 'w, K>) -> Stepped<Outcome>,
    ) {
        self.start();
        let Stage::Running(machine) = &mut self.fsm.bypass_change_detection().0 else { return };
        let result = call(machine, &mut self.data, self.param);
        if let Err(failure) = flag_move(&mut self.fsm, result) {
            self.failures.push(self.entity, failure);
        }
    }

    #[cold]
    pub fn resume(&mut self) {
        if self.fsm.get().is_some() {
            self.step(K::resume);
        }
    }

    /// Runs the exit hooks, and leaves a machine that would start afresh.
    pub fn stop(&mut self) {
        let stopped = self.fsm.take().map(|machine| K::stop(machine, &mut self.data, self.param));
        if let Some(Err(failure)) = stopped {
            self.failures.push(self.entity, failure);
        }
    }
}

/// Flags the component if a call may have moved its machine.
#[inline(always)]
pub fn flag_move<M>(fsm: &mut Mut<'_, Fsm<M>>, result: Stepped<Outcome>) -> Stepped<()> {
    if result.as_ref().map_or(true, |outcome| outcome.moved()) {
        fsm.set_changed();
    }
    result.map(drop)
}
