//! Makes a call break off at a chosen point, by a panic or by dropping its future.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A kind of place at which a call can break off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    /// A note or a call of an observer, which can panic.
    Record,
    /// An `await`, at which the call can be cancelled.
    Await,
}

/// Blows at a point of one kind, once it has passed so many.
#[derive(Clone, Copy, Debug)]
pub struct Fuse {
    pub point: Point,
    pub passes: usize,
}

/// What unwinds from a blown fuse.
struct Blown;

thread_local! {
    static LIT: Cell<Option<Fuse>> = const { Cell::new(None) };
    static IS_CANCELLED: Cell<bool> = const { Cell::new(false) };
    static IS_STALLED: Cell<bool> = const { Cell::new(false) };
}

impl Fuse {
    /// Runs some code, and gives its value unless the fuse blew.
    pub fn guard<T>(&mut self, run: impl FnOnce() -> T) -> Option<T> {
        LIT.set(Some(*self));
        let outcome = catch_unwind(AssertUnwindSafe(run));
        *self = LIT.take().unwrap_or(*self);
        outcome.map_err(|payload| payload.downcast::<Blown>().map_err(resume_unwind)).ok()
    }

    /// How many points of a kind some code passes.
    pub fn count(point: Point, run: impl FnOnce()) -> usize {
        let mut fuse = Self { point, passes: usize::MAX };
        fuse.guard(run);
        usize::MAX - fuse.passes
    }
}

fn blows_at(point: Point) -> bool {
    let Some(fuse) = LIT.get().filter(|fuse| fuse.point == point) else { return false };
    LIT.set(fuse.passes.checked_sub(1).map(|passes| Fuse { passes, ..fuse }));
    fuse.passes == 0
}

/// Unwinds from here if the fuse blows.
pub fn pass(point: Point) {
    if blows_at(point) {
        blow();
    }
}

/// Asks the executor to drop its future, if the fuse blows at this `await`.
pub fn suspend() {
    IS_CANCELLED.set(blows_at(Point::Await));
}

/// Says whether the future of `await` that was last polled will never finish.
pub fn note_stall(is_stalled: bool) {
    IS_STALLED.set(is_stalled);
}

pub fn take_stall() -> bool {
    IS_STALLED.take()
}

pub fn take_cancellation() -> bool {
    IS_CANCELLED.take()
}

/// Unlike `panic!`, it prints nothing.
pub fn blow() -> ! {
    resume_unwind(Box::new(Blown))
}
