use super::ours::GunEvent::{self, Clear, Cock, Load, Pull};
use super::{EVENTS, Parts};

#[derive(Clone, Copy, Debug)]
enum Gun {
    Ready,
    Spent,
    Empty,
    Jammed,
}

impl Gun {
    fn start(_: &mut Parts) -> Self {
        Self::Ready
    }

    #[inline]
    fn handle(&mut self, event: GunEvent, parts: &mut Parts) {
        match (*self, event) {
            (Self::Ready, Pull) if parts.is_empty() => *self = Self::Empty,
            (Self::Ready, Pull) if parts.is_fouled() => *self = Self::Jammed,
            (Self::Ready, Pull) => {
                parts.fire();
                parts.eject();
                *self = Self::Spent;
            }
            (Self::Spent, Cock) => *self = Self::Ready,
            (Self::Empty, Load) => {
                parts.load();
                *self = Self::Ready;
            }
            (Self::Jammed, Clear) => {
                parts.clean();
                *self = Self::Ready;
            }
            _ => {}
        }
    }
}

bench! {
    machine: Gun,
    context: Parts,
    events: GunEvent = EVENTS,
    state: |gun| *gun,
}
