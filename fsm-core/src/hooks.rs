//! Code that watches every state of a machine.

use crate::{Transition, Trigger};
use core::time::Duration;

/// Watches a machine whose state enum is `S`. Name a value that implements it with `hooks: expr;`.
///
/// A step calls `on_trigger`, then `on_exit`, `on_transition` and `on_enter` as often as they apply.
/// The guards that were tried in choosing it come before, through `on_guard`.
/// `&mut H`, `Option<H>` and tuples of hooks are hooks.
///
/// ```
/// struct Animator(&'static str);
///
/// impl fsm_core::Hooks<HeroState> for Animator {
///     fn on_enter(&mut self, state: HeroState) {
///         self.0 = state.name();
///     }
/// }
///
/// fsm_core::fsm! {
///     machine Hero(animator: &mut Animator) {
///         hooks: animator;
///         goto Idle, Run;
///         state Idle;
///         state Run;
///     }
/// }
///
/// let mut animator = Animator("");
/// Hero::start(&mut animator).goto(HeroState::Run, &mut animator);
/// assert_eq!(animator.0, "Run");
/// ```
#[allow(unused_variables)]
#[diagnostic::on_unimplemented(
    label = "`hooks:` needs a value that it can borrow mutably as `Hooks<{S}>`",
    note = "write `impl fsm_core::Hooks<{S}> for YourType {{ .. }}`, and pass it as `&mut YourType`"
)]
pub trait Hooks<S> {
    /// A state is entered. It runs before the state's own `enter`.
    fn on_enter(&mut self, state: S) {}

    /// A state is exited. It runs after the state's own `exit`.
    fn on_exit(&mut self, state: S) {}

    /// A state is active in a machine whose `resume` is called, as after loading. It runs before the
    /// state's own `resume`.
    fn on_resume(&mut self, state: S) {}

    /// A transition is taken. It runs after the exits and before the `do` block.
    fn on_transition(&mut self, transition: &Transition<S>) {}

    /// An event was neither taken, ignored nor kept.
    fn on_unhandled(&mut self, unhandled: &Unhandled<S>) {}

    /// The guard of a transition, or the condition of a `when`, has been evaluated. A `match` or `if`
    /// comes as its first outcome.
    ///
    /// `when`, `always` and `await` are polled. Each is reported the first time after its state is
    /// entered, and then only as its value changes.
    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {}

    /// An event is kept by a `defer`, is offered again, or expires.
    fn on_deferral(&mut self, deferral: &Deferral<S>) {}

    /// A step begins, with this trigger of its first transition.
    fn on_trigger(&mut self, trigger: Trigger) {}

    /// The machine's clock moves. `update` reports its `dt` in pieces, up to each timer that fires.
    fn on_time(&mut self, passed: Duration) {}
}

/// An event that had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unhandled<S> {
    /// The first active leaf.
    pub state: S,
    /// The variant's name. With `events: Type;` it is known only if the machine mentions it.
    pub event: Option<&'static str>,
    /// Whether it should have been kept, but there was no room.
    pub refused: bool,
}

/// Something that has happened to a deferred event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deferral<S> {
    /// What has happened.
    pub kind: DeferralKind,
    /// The first active leaf.
    pub state: S,
    /// The variant's name. With `events: Type;` it is known only if the machine mentions it.
    pub event: Option<&'static str>,
    /// How many of the kept events are older, which tells events of one name apart.
    pub place: usize,
    /// The [`index`](Transition::index) of the `defer` that keeps it, or of the first if several regions do.
    pub transition: Option<usize>,
}

/// What has happened to a deferred event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeferralKind {
    /// A new event is kept.
    Kept,
    /// It is taken out and offered again, so the guards and the step that follow are about it. A machine
    /// may skip an offer that could only end in keeping it again.
    Recalled,
    /// The recalled event goes back to its place.
    KeptAgain,
    /// It has reached the limit of its `defer .. for`, and is dropped.
    Expired,
}

/// Passes each call on to the hooks that some expressions give, if they give any.
macro_rules! forward_to {
    ($this:ident => $($part:expr),*) => {
        forward_to!(@one on_enter(state: S), $this => $($part),*);
        forward_to!(@one on_exit(state: S), $this => $($part),*);
        forward_to!(@one on_resume(state: S), $this => $($part),*);
        forward_to!(@one on_transition(transition: &Transition<S>), $this => $($part),*);
        forward_to!(@one on_unhandled(unhandled: &Unhandled<S>), $this => $($part),*);
        forward_to!(@one on_guard(transition: &Transition<S>, held: bool), $this => $($part),*);
        forward_to!(@one on_deferral(deferral: &Deferral<S>), $this => $($part),*);
        forward_to!(@one on_trigger(trigger: Trigger), $this => $($part),*);
        forward_to!(@one on_time(passed: Duration), $this => $($part),*);
    };
    (@one $method:ident($($name:ident: $ty:ty),*), $this:ident => $($part:expr),*) => {
        forward_to!(@with $method($($name: $ty),*) ($($name),*), $this => $($part),*);
    };
    (@with $method:ident($($param:tt)*) $arguments:tt, $this:ident => $($part:expr),*) => {
        fn $method(&mut self, $($param)*) {
            let $this = self;
            $(if let Some(hooks) = $part { hooks.$method $arguments })*
        }
    };
}

impl<S, H: Hooks<S> + ?Sized> Hooks<S> for &mut H {
    forward_to!(this => Some(&mut **this));
}

impl<S, H: Hooks<S>> Hooks<S> for Option<H> {
    forward_to!(this => this);
}

impl<S> Hooks<S> for () {}

macro_rules! tuples {
    ($(($($hook:ident $at:tt),*))*) => {$(
        impl<S: Copy, $($hook: Hooks<S>),*> Hooks<S> for ($($hook,)*) {
            forward_to!(this => $(Some(&mut this.$at)),*);
        }
    )*};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
