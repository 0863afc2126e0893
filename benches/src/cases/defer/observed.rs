//! The same printer with an observer, which has no use for deferrals.

use fsm_core::fsm;

use self::PrinterEvent::{Clean, Finish, Poll, Print};
use super::Office;

fsm! {
    pub machine Printer(office: &mut Office) {
        hooks: ();

        #[derive(Clone, Copy)]
        events { Print(u8), Clean, Finish, Poll }

        state Idle {
            on Print(pages) => Busy do { office.print(pages) }
            on Clean do { office.clean() }
        }
        state Busy {
            defer Print;
            defer Clean;
            on Finish => Idle do { office.deliver() }
            on Poll do { office.report_busy() }
        }
    }
}

bench! {
    machine: Printer,
    context: Office,
    events: PrinterEvent = &[Print(1), Print(12), Clean, Finish, Poll],
    state: Printer::state,
}
