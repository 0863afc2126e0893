//! One frame or phase of all machines of a kind.

use crate::access::{Permit, Reach, Row, Rows};
use crate::books::warn_of_missing;
use crate::clock::{Beat, Pace, Span};
use crate::component::Stored;
use crate::context::{Call, Drives, Param};
use crate::deliver::{attempt, catch_up};
use crate::error::Failures;
use crate::follow::follow_changes;
use crate::order::Subject;
use crate::sweep::{self, Note, Sweep};
use crate::turn;
use alloc::vec::Vec;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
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
        let (mut steady, mut scaled, param) = lender.active(ticks);
        let param = &mut match param {
            Ok(param) => param,
            Err(error) if error.skipped => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        books.note_context_is_there();
        let span = dt.map(|dt| Span::next::<M>(&mut books.times[self.place], dt));
        if span.is_some() {
            books.last_runs[self.place] = ticks.now;
        }
        self.visit_all::<M, K, S, _>(&mut steady, param, span, &mut books.failures);
        self.visit_all::<M, K, S, _>(&mut scaled, param, span, &mut books.failures);
        Ok(())
    }

    fn visit_all<'w, M: Stored, K: Drives<M>, S: Sweep<M, K>, P: Pace>(
        self,
        rows: &mut Rows<'w, Row<M, K, P>, impl QueryFilter>,
        param: &mut Param<'w, 'w, K>,
        span: Option<Span>,
        failures: &mut Failures,
    ) {
        let notes = match span {
            Some(span) => S::sweep(rows, param, self.call, span),
            None => sweep::waiting(rows),
        };
        for (entity, note) in notes {
            if let Note::Failed(failure) = note {
                failures.push(entity, failure);
            } else if let Some((fsm, data, pace)) = rows.get(entity) {
                Subject::<M, K> { entity, fsm, data, param, failures }.obey(|subject| {
                    subject.start();
                    if let Some(dt) = span.and_then(|span| P::of::<M>(&pace, span)) {
                        subject.step(|it, data, param| K::frame(it, self.call, dt, data, param));
                    }
                });
            }
        }
    }
}

/// Those that lack something wait for a later frame.
fn resume_arrivals<M: Stored, K: Drives<M>>(permit: Permit<'_, M, K>) {
    let Some((books, mut lender)) = permit.prepared() else { return };
    for entity in Vec::from_iter(books.arrivals.iter().copied()) {
        let _ = attempt(books, &mut lender, entity, |_| {});
    }
}
