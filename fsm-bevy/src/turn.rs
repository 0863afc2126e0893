//! Keeping the calls of one kind of machine in order with what they leave behind.
//!
//! Were hooks' commands left to Bevy's next sync point, an event could come between, and the
//! commands of a state's `exit` be applied before those of its `enter`. So each call's commands are
//! applied at once, and the calls that they ask for wait their turn.

use crate::access::Permit;
use crate::announce::announce;
use crate::component::Stored;
use crate::context::Source;
use crate::error::report;
use bevy_ecs::prelude::*;
use core::marker::PhantomData;

/// Applies what the last call has left, apart from markers.
pub fn conclude<M: Stored, K: Source>(world: &mut World) {
    if let Some((_, mut lender)) = Permit::<M, K>::of(world).prepared() {
        lender.queue_deferred();
    }
    conclude_queued::<K>(world);
}

/// The same once its commands are in the world's queue. Observers see the entity before a hook's
/// command despawns it, and their commands come last.
#[inline]
pub fn conclude_queued<K: Source>(world: &mut World) {
    announce::<K>(world);
    world.flush();
}

/// Does some work, reports what failed, and does all that was asked for meanwhile. The caller has set `is_busy`.
#[inline]
pub fn take<M: Stored, K: Source, T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
    let mut turn = Turn::<M, K> { world, is_over: false, kind: PhantomData };
    let result = work(turn.world);
    while let Some(books) = Permit::<M, K>::of(turn.world).books() {
        if !books.failures.is_empty() {
            report::<M, K>(turn.world);
            continue;
        }
        if books.waiting.is_empty() {
            (books.is_busy, turn.is_over) = (false, true);
            break;
        }
        let spare = core::mem::take(&mut books.spare);
        let mut due = core::mem::replace(&mut books.waiting, spare);
        due.apply(turn.world);
        if let Some(books) = Permit::<M, K>::of(turn.world).books() {
            books.spare = due;
        }
    }
    result
}

/// Ends the turn even if a hook panics, which Bevy may catch.
struct Turn<'w, M: Stored, K: Source> {
    world: &'w mut World,
    is_over: bool,
    kind: PhantomData<fn(M, K)>,
}

impl<M: Stored, K: Source> Drop for Turn<'_, M, K> {
    fn drop(&mut self) {
        if !self.is_over
            && let Some(books) = Permit::<M, K>::of(self.world).books()
        {
            books.is_busy = false;
        }
    }
}
