//! What a parent asks of its child. Each kind is a type, so that a call is compiled for that kind alone.

use crate::__private::race::Baton;
use core::time::Duration;

pub trait Kind {
    const CALL: Call;

    /// That of a [`Wait`].
    #[inline(always)]
    fn baton(&self) -> &Baton {
        crate::__private::inactive()
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        #[derive(Clone, Copy)]
        pub enum Call {
            $($kind,)*
            Phase(u64),
            Wait,
        }
        $(
            $(#[$doc])*
            #[derive(Default)]
            pub struct $kind;

            impl Kind for $kind {
                const CALL: Call = Call::$kind;
            }
        )*
    };
}

kinds! {
    /// Enter the initial states, and settle.
    Start,
    /// Give the initial states their fields and timers, as `place_in` does.
    Place,
    Stop,
    /// Handle an event.
    Offer,
    /// Fire the timer that is due, and settle.
    Fire,
    /// Poll the `when`s.
    Poll,
    /// Run the `update` hooks, and settle.
    Update,
    Settle,
    /// Do what a cancelled call has left undone, and settle.
    Mend,
    /// Tell the observer that time has passed.
    Time,
}

/// Run the hooks of the phase with this [`name`], and settle.
#[derive(Default)]
pub struct Phase<const NAME: u64>;

impl<const NAME: u64> Kind for Phase<NAME> {
    const CALL: Call = Call::Phase(NAME);
}

/// Race the futures of `await`, and take the step of the one that wins.
pub struct Wait<'a>(&'a Baton);

impl Kind for Wait<'_> {
    const CALL: Call = Call::Wait;

    #[inline(always)]
    fn baton(&self) -> &Baton {
        self.0
    }
}

/// The FNV-1a hash of a phase's name, as a string cannot be a generic argument.
pub const fn name(text: &str) -> u64 {
    let (mut hash, mut at) = (0xcbf2_9ce4_8422_2325, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    hash
}

pub struct Request<K, E> {
    kind: K,
    dt: Duration,
    event: Option<E>,
}

#[inline(always)]
pub fn ask<K: Default, E>() -> Request<K, E> {
    timed(Duration::ZERO)
}

#[inline(always)]
pub fn timed<K: Default, E>(dt: Duration) -> Request<K, E> {
    Request { kind: K::default(), dt, event: None }
}

/// Both machines count in the same ticks, so the number only has to travel.
#[inline(always)]
pub fn ticked<K: Default, E>(dt: u32) -> Request<K, E> {
    timed(Duration::from_secs(dt.into()))
}

#[inline(always)]
pub fn wait<E>(baton: &Baton) -> Request<Wait<'_>, E> {
    Request { kind: Wait(baton), dt: Duration::ZERO, event: None }
}

#[inline(always)]
pub fn offer<E>(event: E) -> Request<Offer, E> {
    Request { event: Some(event), ..ask() }
}

impl<K: Kind, E> Request<K, E> {
    #[inline(always)]
    pub fn call(&self) -> Call {
        K::CALL
    }

    #[inline(always)]
    pub fn dt(&self) -> Duration {
        self.dt
    }

    #[inline(always)]
    pub fn baton(&self) -> &Baton {
        self.kind.baton()
    }

    /// The `dt` of a request from [`ticked`].
    #[inline(always)]
    pub fn ticks(&self) -> u32 {
        self.dt.as_secs() as u32
    }

    /// The event of an [`Offer`].
    #[inline(always)]
    pub fn event(self) -> E {
        self.event.unwrap_or_else(|| crate::__private::inactive())
    }

    #[inline(always)]
    pub fn same<To>(self) -> Request<K, To>
    where
        To: Is<E>,
    {
        Request { kind: self.kind, dt: self.dt, event: self.event.map(To::same) }
    }

    /// The same request for a child with any events, from a state that forwards none.
    #[inline(always)]
    pub fn without_event<To>(self) -> Request<K, To> {
        Request { kind: self.kind, dt: self.dt, event: None }
    }

    #[inline(always)]
    pub fn converted<To>(self) -> Request<K, To>
    where
        E: Forward<To>,
    {
        Request { kind: self.kind, dt: self.dt, event: self.event.map(E::forward) }
    }
}

/// Lets a method say what a parameter of its type is. The lifetimes of a child's events belong to `__run`.
pub trait Is<T> {
    fn same(it: T) -> Self;
}

impl<T> Is<T> for T {
    #[inline(always)]
    fn same(it: T) -> T {
        it
    }
}

/// The events of a child that declares none.
pub enum NoEvents {}

#[diagnostic::on_unimplemented(
    message = "`forward` cannot convert `{Self}` into `{To}`, the events of the child",
    label = "this hands the event to the child",
    note = "give both machines the same `events: Type;`, or implement `From<{Self}>` for the child's events"
)]
pub trait Forward<To> {
    fn forward(self) -> To;
}

#[diagnostic::do_not_recommend]
impl<E: Into<To>, To> Forward<To> for E {
    #[inline(always)]
    fn forward(self) -> To {
        self.into()
    }
}

#[diagnostic::on_unimplemented(
    message = "`forward` needs events that can be cloned, and `{Self}` cannot",
    label = "the child gets a clone, as the event goes on if it is not taken",
    note = "put `#[derive(Clone)]` on the events"
)]
pub trait Forwardable {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<E: Clone> Forwardable for E {
    #[inline(always)]
    fn copy(&self) -> Self {
        self.clone()
    }
}
