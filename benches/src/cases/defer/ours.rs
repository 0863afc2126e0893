use fsm_core::fsm;

use super::{EVENTS, Office};

fsm! {
    pub machine Printer(office: &mut Office) {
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
    events: PrinterEvent = EVENTS,
    state: Printer::state,
}
