//! Moving fields into and out of the enums that store them.

/// Stores a value where no fields are left, without the code that would drop them.
#[inline(always)]
pub fn put<T>(value: T, place: &mut T) {
    core::mem::forget(core::mem::replace(place, value));
}

/// The argument that a transition's actions have left for a field.
#[inline(always)]
pub fn held<T>(argument: &mut Option<T>) -> T {
    argument.take().unwrap_or_else(|| inactive())
}

/// Stands where a state would have to be inactive that is known to be active. An optimized build has
/// no panic here, so that a machine which cannot fault links no text.
#[inline(always)]
#[track_caller]
pub fn inactive() -> ! {
    if cfg!(debug_assertions) {
        unreachable!("a state that should be active is not, which is a bug in fsm");
    }
    loop {
        core::hint::spin_loop();
    }
}
