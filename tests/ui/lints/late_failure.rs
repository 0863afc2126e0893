// A macro's warning is the use of a deprecated item, which this turns into an error.
#![deny(deprecated)]

fn save() -> Result<(), ()> {
    Ok(())
}

fsm_core::fsm! {
    machine Editor(is_full: bool) {
        events { Close, Open, Save }
        error: ();
        state Editing {
            on Save do { save()? }
            on Close => Closed do { save()? }
        }
        state Closed {
            #[fsm(deny(late_failure))]
            on Open => Editing do { if is_full { return Err(()) } }
            #[fsm(allow(late_failure))]
            on Save => Editing do { save()? }
        }
    }
}

fn main() {}
