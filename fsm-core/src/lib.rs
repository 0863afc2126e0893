//! State machines that compile to plain enums and an exhaustive `match`, and whose mistakes are
//! found at compile time. The crate needs neither `std` nor an allocator.
//!
//! ```
//! use core::time::Duration;
//!
//! fsm_core::fsm! {
//!     machine Door(creaks: &mut u32) {
//!         events { Push }
//!         state Shut { on Push => Open do { *creaks += 1 } }
//!         state Open { after 2s => Shut; }
//!     }
//! }
//!
//! let mut creaks = 0;
//! let mut door = Door::start(&mut creaks);
//! door.handle(DoorEvent::Push, &mut creaks);
//! assert_eq!(door.state(), DoorState::Open);
//! door.update(Duration::from_secs(2), &mut creaks);
//! assert_eq!((door.state(), creaks), (DoorState::Shut, 1));
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Declare a machine | [`fsm!`] |
//! | Learn what a call did | [`Outcome`], [`Fault`], [`Failure`] |
//! | Run code on every entry, exit, transition or guard | [`Hooks`] |
//! | Learn which states and transitions a test missed | [`Coverage`] |
//! | Queue input, or time a cooldown | [`Inbox`], [`Timer`], [`Stopwatch`] |
//! | Inspect any machine | [`Machine`], [`State`] |
//! | Step any machine without `error:` | [`Drive`], [`Handle`], [`AsyncDrive`], [`AsyncHandle`] |
//! | Step any machine, with `error:` or without | [`fallible`] |
//! | Run a machine by a real clock | [`clock`] |
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `serde` | The option `#[fsm(serde)]`, for saves |
//! | `rayon` (needs `std`) | The option `#[fsm(crowd, rayon)]`, which updates a crowd on every core |
//! | `log`, `tracing`, `defmt` | `LogHooks`, `TracingHooks`, `DefmtHooks` |
//! | `recorder` (needs `std`) | `Recorder`, whose files `cargo fsm replay` shows |
//! | `tokio` (needs `std`) | `TokioDriver`, `TokioClock`, `EventSource` |
//! | `embassy` | `EmbassyDriver`, `EmbassyClock`, `EventSource`, and embassy's instants for [`clock`] |
//! | `std` | The standard library's instants for [`clock`] |
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(feature = "recorder", feature = "std"))]
extern crate std;

pub mod clock;
mod drive;
#[cfg(any(feature = "embassy", feature = "tokio"))]
pub mod driver;
pub mod fallible;
mod fault;
mod hooks;
mod inbox;
mod machine;
mod observe;
mod outcome;
mod outline;
mod targets;
mod text;
mod timer;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use drive::{AsyncDrive, AsyncHandle, Drive, Handle};
pub use fault::{Failure, Fault};
pub use hooks::{Deferral, DeferralKind, Hooks, Unhandled};
pub use inbox::Inbox;
pub use machine::{Machine, ParseStateError, State};
pub use observe::coverage::Coverage;
pub use outcome::Outcome;
pub use outline::{Arm, History, StateKind, Target, Targets, Transition, Trigger};
pub use targets::BadTargets;
pub use timer::{Stopwatch, Timer};

#[cfg(any(feature = "embassy", feature = "tokio"))]
pub use driver::EventSource;
#[cfg(feature = "embassy")]
pub use driver::embassy::{EmbassyClock, EmbassyDriver};
#[cfg(feature = "tokio")]
pub use driver::tokio::{TokioClock, TokioDriver};
#[cfg(feature = "defmt")]
pub use observe::defmt::DefmtHooks;
#[cfg(feature = "log")]
pub use observe::log::LogHooks;
#[cfg(feature = "recorder")]
pub use observe::recorder::Recorder;
#[cfg(feature = "tracing")]
pub use observe::tracing::TracingHooks;

/// Declares one or more state machines.
///
/// `machine Sentry` generates the struct `Sentry`, the enum `SentryState` and, from `events { }`,
/// the enum `SentryEvent`. The parameters are the context: the machine never stores it, and each
/// call takes it after its own argument.
///
/// ```
/// fsm_core::fsm! {
///     pub machine Sentry(health: &mut i32, sees_player: bool) {
///         events { Hit(i32) }
///         state Alive {
///             on Hit(damage) if damage >= *health => Dead;
///             on Hit(damage) => Stunned do { *health -= damage }
///
///             state Patrol { when sees_player => Chase; }
///             state Chase { when !sees_player for 2s => Patrol; }
///             state Stunned { after 500ms => Chase; }
///         }
///         final state Dead;
///     }
/// }
///
/// let mut health = 10;
/// let mut sentry = Sentry::start(&mut health, false);
/// sentry.handle(SentryEvent::Hit(3), &mut health, false);
/// assert!(sentry.is_in(SentryState::Alive) && sentry.is_in(SentryState::Stunned));
/// ```
///
/// # Grammar
///
/// ```text
/// machine    = attr* vis? "async"? "machine" Name generics? ("(" params ")")? where?
///              "{" (header | item)* "}"
/// header     = attr* "events" generics? "{" variants "}"  |  "events" ":" Type ";"
///            | "phases" "{" names "}"  |  "hooks" ":" expr ";"  |  "error" ":" Type ";"
///            | "assert" claim ";"
/// item       = state | history | hook | transition | "initial" targets ";" | "goto" Names ";"
///            | ("ignore" | "forward") patterns ("if" condition)? ";"
///            | "run" name ":" Type "(" arguments ")" ("." "await")? ";"
///            | "defer" patterns ("if" condition)? ("for" duration)? ";"
/// state      = attr* ("parallel" | "final")? "state" Name ("(" fields ")")? (";" | "{" item* "}")
/// field      = attr* name ":" Type ("=" expr)?
/// history    = attr* "deep"? "history" Name ("=>" targets)? ";"
/// hook       = ("enter" | "exit" | "resume") block  |  ("update" | phase) ("(" name ")")? block
/// transition = attr* ('label ":")? trigger ("try" block)?
///              (("=>" "external"? targets)? ("do" block ";"? | ";")  |  "=>" choice ";"?)
/// trigger    = ("on" patterns | "after" duration | "every" duration | "always" | "done"
///              | "catch" Pattern | "await" (Pattern "=")? expr) ("if" condition)?
///            | "when" condition ("for" duration)?
/// condition  = exprs and "let" Pattern "=" expr, joined by "&&"
/// choice     = "match" expr "{" (Pattern ("if" expr)? "=>" outcome ",")* "}"
///            | "if" condition "{" outcome "}" "else" ("{" outcome "}" | choice)
/// outcome    = choice  |  "external"? targets ("do" block)?  |  "do" block
/// targets    = target | "[" target ("," target)* "]"
/// target     = Name ("(" arguments ")")?
/// duration   = 3s | 1.5s | 250ms | 40us | 2min | an expr of type core::time::Duration, or with `tick`, u32
/// claim      = ("never" | "can_reach") states joined by "!", "&&", "||" and parentheses
/// ```
///
/// A machine's code may also use `raise!(Event)`, `is_in!(State)`, `elapsed!()`, `state!()` and
/// `reset!('label)`. `#[cfg(..)]` may stand on any header, item, event, arm, field or argument.
/// The manual, in the repository's `docs` folder, explains each part.
#[macro_export]
macro_rules! fsm {
    // `$crate` lets generated code find this crate under whatever name the user gave it.
    ($($machines:tt)*) => { $crate::__private::expand! { $crate $($machines)* } };
}
