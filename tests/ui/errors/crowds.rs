use std::fmt::{Display, Write};

fsm_core::fsm! {
    #[fsm(crowd)]
    machine Text(name: &str) { state Idle; }

    #[fsm(crowd)]
    machine Slice(bytes: &mut [u8]) { state Idle; }

    #[fsm(crowd)]
    machine Object(shown: &(dyn Display + Sync)) { state Idle; }

    #[fsm(crowd)]
    machine Generic<W: Write + ?Sized>(out: &mut W) { state Idle; }
}

fn main() {}
