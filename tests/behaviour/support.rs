//! What several topics share.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

pub const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Polls a future once, and drops it if it is not ready.
pub fn at_once<T>(future: impl Future<Output = T>) -> Option<T> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    }
}

/// The message of the panic that `run` must end in.
#[track_caller]
pub fn panic_of<T>(run: impl FnOnce() -> T) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(run)) else { panic!("it did not panic") };
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().unwrap().to_string(),
    }
}

/// What happened, in order. Its clones share one list.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    pub fn add(&self, entry: impl ToString) {
        self.0.borrow_mut().push(entry.to_string());
    }

    /// The entries since the last call.
    pub fn take(&self) -> String {
        self.0.take().join(", ")
    }

    pub fn token(&self, name: &'static str) -> Token {
        Token { name, log: self.clone() }
    }
}

/// A value that cannot be copied, and that logs being dropped.
pub struct Token {
    pub name: &'static str,
    log: Log,
}

impl Drop for Token {
    fn drop(&mut self) {
        self.log.add(format_args!("drop {}", self.name));
    }
}
