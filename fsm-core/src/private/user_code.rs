//! What stands around the user's code and context.

/// Calls a closure as `FnOnce`, so that it may give away a `&mut` that it captured.
#[inline(always)]
pub fn once<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// A value for a branch that is never taken. Unlike a panic, it does not count as diverging.
#[inline]
pub fn never<T>() -> T {
    loop {
        core::hint::spin_loop();
    }
}

/// Names any type by a path, as a pattern needs.
pub type Same<T> = T;

/// Is true, and uses a pattern's bindings. It stands for the guard of a pattern that has none.
#[inline(always)]
pub fn has_matched<T>(_bindings: T) -> bool {
    true
}

/// Counts a run of a guard whose pattern may match in several ways, and is true.
#[inline]
pub fn attempt(count: &mut usize) -> bool {
    *count += 1;
    true
}

/// Counts those runs off when the pattern is matched again, and is true for the one that passed.
#[inline]
pub fn is_last_attempt(count: &mut usize) -> bool {
    *count = count.saturating_sub(1);
    *count == 0
}

/// A context parameter whose type the macro cannot see through.
pub struct Parameter<'a, T: ?Sized>(pub &'a T);

impl<T: ?Sized> Parameter<'_, &mut T> {
    /// Being inherent, it is chosen before [`ByValue`]'s.
    #[inline(always)]
    pub fn check_passable(self) {}
}

pub trait ByValue<T: ?Sized>: Sized {
    #[inline(always)]
    fn check_passable(self)
    where
        T: Passable,
    {
    }
}

impl<T: ?Sized> ByValue<T> for Parameter<'_, T> {}

#[diagnostic::on_unimplemented(
    message = "a context parameter must be a reference or `Copy`, and `{Self}` is neither",
    label = "each call passes it to several pieces of code",
    note = "borrow it with `&` or `&mut`; a closure is best taken as `&mut impl FnMut(..)`"
)]
pub trait Passable {}

#[diagnostic::do_not_recommend]
impl<T: Copy> Passable for T {}
