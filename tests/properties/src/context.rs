//! All that the code of a random chart uses.

pub use crate::extras::*;
#[allow(unused_imports, reason = "a small batch may not use it")]
pub use crate::family::Message;

use crate::fuse::{self, Point};
use crate::reasons::{Mirror, Reason};
use fsm_core::{Deferral, Hooks, State, Transition, Trigger, Unhandled};
use fsm_random::PLACES;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

/// Something that user code or a hook saw. States are given by their place in written order.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Note { site: usize, reads: Vec<u64>, tokens: Count },
    Entered(usize),
    Exited(usize),
    Resumed(usize),
    Triggered { keyword: String },
    Taken { transition: usize },
    Unhandled { state: usize, event: Option<String>, refused: bool },
    Time(Duration),
    Reason(Reason),
}

/// How many tokens are alive. One that was not taken equals any.
#[derive(Clone, Copy, Debug)]
pub struct Count(Option<isize>);

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.0.zip(other.0).is_none_or(|(a, b)| a == b)
    }
}

impl Record {
    /// Makes it equal whatever the number of tokens.
    pub fn forget_tokens(&mut self) {
        if let Self::Note { tokens, .. } = self {
            *tokens = Count(None);
        }
    }
}

/// The context of every machine: a log, and the source of its guards' answers.
pub struct Cx {
    pub log: Vec<Record>,
    /// Whether notes log how many tokens are alive.
    pub counts_tokens: bool,
    /// Guards and deferrals are logged only if there is one.
    pub mirror: Option<Mirror>,
    dice: fastrand::Rng,
    /// What its moods follow from.
    temper: u64,
}

impl Cx {
    pub fn new(seed: u64) -> Self {
        Self {
            log: Vec::new(),
            counts_tokens: true,
            mirror: None,
            dice: fastrand::Rng::with_seed(seed),
            temper: seed,
        }
    }

    pub fn record(&mut self, record: Record) {
        self.log.push(record);
        fuse::pass(Point::Record);
    }

    pub fn explain(&mut self, reason: Reason) {
        self.log.extend(self.mirror.is_some().then_some(Record::Reason(reason)));
    }

    pub fn note(&mut self, site: usize, reads: &[u64]) -> u32 {
        let tokens = Count(self.counts_tokens.then(Token::alive));
        self.record(Record::Note { site, reads: reads.to_vec(), tokens });
        self.dice.u32(..1_000_000)
    }

    /// A number below 100 that stays the same until the context is stirred.
    pub fn mood(&self, mood: u64) -> usize {
        fastrand::Rng::with_seed(self.temper ^ mood).u8(..100).into()
    }

    /// A value that seems to depend on the context.
    #[allow(dead_code, reason = "a small batch may not use it")]
    pub fn echo<T>(&self, value: T) -> T {
        value
    }

    pub fn stir(&mut self) {
        self.temper = self.dice.u64(..);
    }

    /// How time is cut into pieces between two other records is the generator's own business.
    pub fn pass(&mut self, time: Duration) {
        match self.log.last_mut() {
            Some(Record::Time(so_far)) => *so_far += time,
            _ if time.is_zero() => {}
            _ => self.log.push(Record::Time(time)),
        }
    }
}

impl<S: State> Hooks<S> for Cx {
    fn on_enter(&mut self, state: S) {
        // A child steps while the variables of its parent's first stage are alive.
        assert!(Lease::alive() == 0 || place(state) > PLACES, "variables are alive on entry");
        self.record(Record::Entered(place(state)));
    }

    fn on_exit(&mut self, state: S) {
        self.record(Record::Exited(place(state)));
    }

    fn on_resume(&mut self, state: S) {
        self.record(Record::Resumed(place(state)));
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        self.record(Record::Taken { transition: transition.index });
    }

    fn on_unhandled(&mut self, it: &Unhandled<S>) {
        let (state, event) = (place(it.state), it.event.map(str::to_owned));
        self.record(Record::Unhandled { state, event, refused: it.refused });
    }

    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {
        self.explain(Reason::Guard { transition: transition.index, held });
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        self.log.extend(self.mirror.as_mut().map(|it| Record::Reason(it.follow(deferral))));
    }

    fn on_trigger(&mut self, trigger: Trigger) {
        let keyword = trigger.to_string().chars().take_while(char::is_ascii_lowercase).collect();
        self.record(Record::Triggered { keyword });
    }

    fn on_time(&mut self, passed: Duration) {
        self.pass(passed);
    }
}

/// A state's place in written order, which is in its name.
pub fn place(state: impl State) -> usize {
    state.name()[1..].parse().expect("states are named S1, S2 and so on")
}

/// The state at a place.
#[allow(dead_code, reason = "a small batch may not use it")]
pub fn state_at<S: State>(place: usize) -> S {
    format!("S{place}").parse().expect("the machine has that state")
}

/// A payload that is not `Copy`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Parcel(pub u32);

/// The events of charts that say `events: Input;`.
#[derive(Debug, Serialize, Deserialize)]
#[allow(dead_code, reason = "a small batch may not use it")]
pub enum Input {
    A,
    B,
    C,
    D(u32),
    E { n: u32 },
    F(Parcel),
}

thread_local! {
    static TOKENS: Cell<isize> = const { Cell::new(0) };
}

/// A field that counts its kind.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Token(u32);

impl Token {
    pub fn new(number: u32) -> Self {
        TOKENS.set(TOKENS.get() + 1);
        Self(number)
    }

    /// How many this thread has made, less how many it has dropped.
    pub fn alive() -> isize {
        TOKENS.get()
    }
}

impl From<u32> for Token {
    fn from(number: u32) -> Self {
        Self::new(number)
    }
}

impl From<Token> for u32 {
    fn from(token: Token) -> Self {
        token.0
    }
}

impl Clone for Token {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        TOKENS.set(TOKENS.get() - 1);
    }
}

/// Anything that a note logs.
pub trait Reading {
    fn read(&self) -> u64;
}

macro_rules! readings {
    ($($ty:ty: $it:ident => $number:expr;)*) => {$(
        impl Reading for $ty {
            fn read(&self) -> u64 {
                let $it = self;
                $number
            }
        }
    )*};
}

readings! {
    bool: it => u64::from(*it);
    u32: it => u64::from(*it);
    Parcel: it => u64::from(it.0);
    Token: it => u64::from(it.0);
    Duration: it => u64::try_from(it.as_nanos()).unwrap_or(u64::MAX);
}

/// A field that a block can change.
pub trait Bump: Reading {
    fn bump(&mut self);
}

impl Bump for u32 {
    fn bump(&mut self) {
        *self += 1;
    }
}

impl Bump for Token {
    fn bump(&mut self) {
        self.0 += 1;
    }
}

/// A computed duration: mostly one that ties with others, now and then an extreme.
pub fn wait<T: Time>(number: u32) -> T {
    time(match number % 40 {
        0 => Duration::ZERO,
        1 => Duration::MAX,
        2 => Duration::from_nanos(9_999_999),
        other => Duration::from_millis(u64::from(other % 5 + 1) * 10),
    })
}

/// Is pending once, and then true.
#[allow(dead_code, reason = "a small batch may not use it")]
pub async fn pause() -> bool {
    fuse::suspend();
    let mut is_ready = false;
    poll_fn(|cx| {
        cx.waker().wake_by_ref();
        if std::mem::replace(&mut is_ready, true) { Poll::Ready(true) } else { Poll::Pending }
    })
    .await
}

/// A time as a machine counts it.
pub trait Time: Sized {
    fn of(duration: Duration) -> Self;

    fn duration(self) -> Duration;
}

impl Time for Duration {
    fn of(duration: Duration) -> Self {
        duration
    }

    fn duration(self) -> Duration {
        self
    }
}

/// The ticks of a random chart, which are 500 microseconds.
impl Time for u32 {
    fn of(duration: Duration) -> Self {
        (duration.as_micros() / 500).try_into().unwrap_or(Self::MAX)
    }

    fn duration(self) -> Duration {
        Duration::from_micros(500) * self
    }
}

pub fn time<T: Time>(duration: Duration) -> T {
    T::of(duration)
}

/// Whether the future of a number finishes.
pub fn is_soon(number: u32) -> bool {
    matches!(number % 3, 1 | 2)
}

/// Gives the number at once, or never.
#[allow(dead_code, reason = "a small batch may not use it")]
pub async fn maybe_soon(number: u32) -> u32 {
    poll_fn(|_| {
        fuse::note_stall(!is_soon(number));
        if is_soon(number) { Poll::Ready(number) } else { Poll::Pending }
    })
    .await
}
