// A macro's warning is the use of a deprecated item, which this turns into an error.
#![deny(deprecated)]
#![allow(unreachable_patterns)]

enum Trouble {
    Refused,
    Timeout,
}

fn dial(is_busy: bool) -> Result<(), Trouble> {
    Err(if is_busy { Trouble::Refused } else { Trouble::Timeout })
}

fsm_core::fsm! {
    machine Twice {
        error: Trouble;
        state Dialling {
            update { dial(true)? }
            catch Trouble::Timeout => Dialling;
            catch Trouble::Timeout => Over;
            catch _ => Over;
            catch Trouble::Refused => Dialling;
        }
        final state Over;
    }

    machine TooLate {
        error: Trouble;
        state Online {
            exit { dial(false)? }
            after 1s => Offline;
            catch _ => Online;
        }
        state Offline { after 1s => Online; }
    }

    machine Regions {
        error: Trouble;
        parallel state Both {
            catch Trouble::Refused => Both;
            state Line { update { dial(true)? } catch _ => Line; }
            state Lamp { catch _ => Lamp; }
        }
    }
}

fn main() {}
