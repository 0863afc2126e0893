use super::ours::PrinterEvent::{self, Clean, Finish, Poll, Print};
use super::{EVENTS, Office};

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    Busy,
}

struct Printer {
    state: State,
    deferred: Ring,
}

impl Printer {
    fn start(_: &mut Office) -> Self {
        Self { state: State::Idle, deferred: Ring::EMPTY }
    }

    #[inline]
    fn handle(&mut self, event: PrinterEvent, office: &mut Office) {
        match (self.state, event) {
            (State::Idle, _) => self.handle_idle(event, office),
            (State::Busy, Print(_) | Clean) => self.deferred.push(event),
            (State::Busy, Finish) => {
                office.deliver();
                self.state = State::Idle;
                // Once it is busy again, the rest would only be deferred once more.
                while self.state == State::Idle
                    && let Some(event) = self.deferred.pop()
                {
                    self.handle_idle(event, office);
                }
            }
            (State::Busy, Poll) => office.report_busy(),
        }
    }

    #[inline]
    fn handle_idle(&mut self, event: PrinterEvent, office: &mut Office) {
        match event {
            Print(pages) => {
                office.print(pages);
                self.state = State::Busy;
            }
            Clean => office.clean(),
            Finish | Poll => {}
        }
    }
}

/// As much room as a machine has by default.
const CAPACITY: usize = 8;

struct Ring {
    events: [PrinterEvent; CAPACITY],
    oldest: usize,
    length: usize,
}

impl Ring {
    const EMPTY: Self = Self { events: [Poll; CAPACITY], oldest: 0, length: 0 };

    /// The event is lost if the ring is full.
    #[inline]
    fn push(&mut self, event: PrinterEvent) {
        if self.length < CAPACITY {
            self.events[(self.oldest + self.length) % CAPACITY] = event;
            self.length += 1;
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<PrinterEvent> {
        self.length = self.length.checked_sub(1)?;
        let event = self.events[self.oldest];
        self.oldest = (self.oldest + 1) % CAPACITY;
        Some(event)
    }
}

bench! {
    machine: Printer,
    context: Office,
    events: PrinterEvent = EVENTS,
    state: |printer| printer.state,
}
