fsm_core::fsm! {
    machine Boss(brain: &mut Brain, sound: &mut Sound) {
        events { Order(String) }
        state Idle {
            exit { sound.roar() }
            when let Some(prey) = brain.nearest() && prey.is_close() => Chase(prey.id);
            on Order(text) if let Ok(prey) = text.parse() => Chase(prey) do { sound.say(text) }
        }
        state Chase(prey: u32) {
            'think: every 400ms => match brain.pick() {
                Move::Rest => Idle,
                Move::Switch(other) if other != *prey => Chase(other),
                _ => do { sound.taunt(*prey) },
            }
            on Order do { reset!('think) }
        }
    }
}
