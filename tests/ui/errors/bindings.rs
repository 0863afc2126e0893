fsm_core::fsm! {
    machine Hunter(prey: Option<u8>, hungry: bool) {
        events { Look }
        state Idle {
            on Look if let Some(seen) = prey || hungry => Chase(seen);
            when !let Some(seen) = prey => Chase(seen);
            always if hungry && let Some(seen) => Chase(seen);
        }
        state Chase(target: u8) {
            when let Some(seen) = prey && seen != *target => Chase(seen);
        }
    }
}

fn main() {
    Hunter::start(None, false).handle(HunterEvent::Look, None, false);
}
