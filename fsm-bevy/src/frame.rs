//! One frame or phase of all machines of a kind.

use crate::access::{Permit, Reach};
use crate::books::warn_of_missing;
use crate::clock::Beat;
use crate::component::{Stage, Stored};
use crate::context::{Call, Drives};
use crate::deliver::{attempt, catch_up};
use crate::follow::follow_changes;
use crate::order::Subject;
use crate::sweep::{Notes, Sweep};
use crate::turn;
use alloc::vec::Vec;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use core::time::Duration;

/// Which of a machine's methods a system calls.
#[derive(Clone, Copy)]
pub struct Frame<C> {
    /// It is 0 for `update`, and then counts the phases.
    pub place: usize,
    pub call: C,
}

impl<C: Call> Frame<C> {
    pub fn run<M, K, S>(self, beat: Beat, mut reach: Reach<'_, M, K>) -> Result
    where
        M: Stored,
        K: Drives<M>,
        S: Sweep<M, K>,
    {
        let dt = beat.ok_or("FsmPlugin needs Bevy's TimePlugin")?;
        let work = move |reach: &mut Reach<'_, M, K>| self.work::<M, K, S>(dt, reach);
        let Reach::World(world) = reach else { return work(&mut reach) };
        let Some(books) = Permit::<M, K>::of(world).books() else { return Ok(()) };
        let work = move |world: &mut World| work(&mut Reach::World(world));
        if core::mem::replace(&mut books.is_busy, true) {
            // A hook's command is running the schedule.
            books.waiting.push(work.handle_error());
            return Ok(());
        }
        turn::take::<M, K, _>(world, work)
    }

    fn work<M: Stored, K: Drives<M>, S: Sweep<M, K>>(
        self,
        dt: Option<Duration>,
        reach: &mut Reach<'_, M, K>,
    ) -> Result {
        let conclude = |reach: &mut Reach<'_, M, K>| {
            if let Reach::World(world) = reach {
                follow_changes::<M, K>(world);
                turn::conclude::<M, K>(world);
            }
        };
        // This is also where the markers of a machine that was rolled back are put right.
        resume_arrivals(reach.permit());
        conclude(reach);
        catch_up(reach);
        let result = self.sweep::<M, K, S>(dt, reach.permit());
        conclude(reach);
        result
    }

    /// Starts every machine that is waiting and, if time passes, makes the call of them all.
    fn sweep<M: Stored, K: Drives<M>, S: Sweep<M, K>>(
        self,
        dt: Option<Duration>,
        permit: Permit<'_, M, K>,
    ) -> Result {
        let Some((books, mut lender)) = permit.prepared() else { return Ok(()) };
        let ticks = lender.new_ticks(books.last_runs[self.place]);
        for entity in books.note_lacking(lender.lacking()) {
            let is_running =
                lender.everyone(ticks).0.get(entity).is_ok_and(|it| it.0.get().is_some());
            warn_of_missing::<M, K>(entity, if is_running { "go on" } else { "start" });
        }
        let (mut steady, scaled, param) = lender.active(ticks);
        let param = &mut match param {
            Ok(param) => param,
            Err(error) if error.skipped => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        books.note_context_is_there();
        let mut notes = Notes { waiting: Vec::new(), failures: &mut books.failures };
        if let Some(dt) = dt {
            books.last_runs[self.place] = ticks.now;
            S::sweep(steady.reborrow(), param, self.call, dt, &mut notes);
        } else {
            let waiting = steady.iter().filter(|row| matches!(row.1.0, Stage::Waiting));
            notes.waiting.extend(waiting.map(|row| row.0));
        }
        let Notes { waiting, failures } = notes;
        let mut visit = |(entity, fsm, data), dt: Option<Duration>| {
            Subject::<M, K> { entity, fsm, data, param, failures }.obey(|subject| match dt {
                Some(dt) => {
                    subject.step(|it, data, param| K::frame(it, self.call, dt, data, param))
                }
                None => subject.start(),
            });
        };
        let waiting = EntityIndexSet::from_iter(waiting);
        steady.iter_many_unique_inner(waiting).matched().for_each(|row| visit(row, dt));
        scaled.into_iter().for_each(|(row, scale)| visit(row, dt.and_then(|dt| scale.of(dt))));
        Ok(())
    }
}

/// Those that lack something wait for a later frame.
fn resume_arrivals<M: Stored, K: Drives<M>>(permit: Permit<'_, M, K>) {
    let Some((books, mut lender)) = permit.prepared() else { return };
    for entity in Vec::from_iter(books.arrivals.iter().copied()) {
        let _ = attempt(books, &mut lender, entity, |_| {});
    }
}
