//! Racing the futures of `await`.
//!
//! A machine whose future has finished drops the others, claims the [`Baton`] and yields. Each parent
//! on the way out then drops its own. Whoever made the baton grants it, with the time that has passed,
//! and polls again at once. So until the claim the whole wait may be dropped, and after it a step is
//! sure to be taken.

use super::child::Reply;
use core::future::poll_fn;
use core::pin::{Pin, pin};
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;
use core::task::{Context, Poll};

const OPEN: u8 = 0;
const CLAIMED: u8 = 1;
/// Claimed for a step before which no time is to pass.
const SEIZED: u8 = 2;
const GRANTED: u8 = 3;

/// Only one task ever touches it. It is atomic so that futures which borrow it are `Send`, and made of
/// bytes since small processors have no wider atomics.
pub struct Baton {
    stage: AtomicU8,
    ticks: [AtomicU8; 8],
}

impl Baton {
    #[inline]
    pub const fn new() -> Self {
        Self { stage: AtomicU8::new(OPEN), ticks: [const { AtomicU8::new(0) }; 8] }
    }

    /// Waits for leave to take a step, and gives the time that must pass first, in the machine's unit.
    pub async fn claim(&self) -> u64 {
        self.ask(CLAIMED).await;
        u64::from_le_bytes(self.ticks.each_ref().map(|byte| byte.load(Relaxed)))
    }

    /// The same for a `catch`, after a guard has failed before any waiting.
    pub fn seize(&self) -> impl Future<Output = ()> {
        self.ask(SEIZED)
    }

    fn ask(&self, stage: u8) -> impl Future<Output = ()> {
        poll_fn(move |_| {
            if self.stage.load(Relaxed) == GRANTED {
                return Poll::Ready(());
            }
            self.stage.store(stage, Relaxed);
            Poll::Pending
        })
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.stage.load(Relaxed) == OPEN
    }

    /// Grants a claim, if there is one.
    pub fn grant(&self, ticks: impl FnOnce() -> u64) -> bool {
        match self.stage.load(Relaxed) {
            CLAIMED => {
                for (place, byte) in self.ticks.iter().zip(ticks().to_le_bytes()) {
                    place.store(byte, Relaxed);
                }
            }
            SEIZED => {}
            _ => return false,
        }
        self.stage.store(GRANTED, Relaxed);
        true
    }
}

/// Runs a machine's wait with no clock and nothing else to race against.
pub async fn alone<T>(baton: &Baton, wait: impl Future<Output = T>) -> T {
    let mut wait = pin!(wait);
    poll_fn(|task| match wait.as_mut().poll(task) {
        Poll::Pending if baton.grant(|| 0) => wait.as_mut().poll(task),
        poll => poll,
    })
    .await
}

#[inline(always)]
pub fn enter<F: IntoFuture>(future: F) -> Option<F::IntoFuture> {
    Some(future.into_future())
}

/// Polls a future, if its state is waiting for it.
#[inline]
pub fn finishes<F: Future>(
    future: Pin<&mut Option<F>>,
    task: &mut Context<'_>,
    result: &mut Option<F::Output>,
) -> bool {
    if let Some(Poll::Ready(value)) = future.as_pin_mut().map(|future| future.poll(task)) {
        *result = Some(value);
    }
    result.is_some()
}

/// Polls the wait of a child, and says whether that has won. One with nothing to wait for drops out.
#[inline]
pub fn child_wins<X, F: Future<Output = Reply<X>>>(
    mut wait: Pin<&mut Option<F>>,
    task: &mut Context<'_>,
    reply: &mut Option<Reply<X>>,
    baton: &Baton,
) -> bool {
    if finishes(wait.as_mut(), task, reply) {
        wait.set(None);
        reply.take_if(|reply| reply.is_idle());
    }
    reply.is_some() || !baton.is_open()
}

/// Lets the child that has won take its step.
pub async fn finish<F: Future>(wait: Pin<&mut Option<F>>, reply: &mut Option<F::Output>) {
    if let Some(wait) = wait.as_pin_mut() {
        *reply = Some(wait.await);
    }
}

/// What the winner has given.
#[inline(always)]
pub fn prize<T>(result: Option<T>) -> T {
    result.unwrap_or_else(|| super::inactive())
}
