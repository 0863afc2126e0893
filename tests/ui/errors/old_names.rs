fsm_core::fsm! {
    #[fsm(was = "Wolf", forget = Hunt, forget = "a, b")]
    machine Misplaced {
        events { Go }
        #[fsm(forget = "Rest.mood")]
        state Rest(#[fsm(keep)] mood: u8 = 0) {
            #[fsm(was = "nap")]
            after 1s => Rest;
            resume(dt) { }
        }
    }

    machine Rivals {
        #[fsm(was = "Rest")]
        state Hunt(#[fsm(was = "mood")] prey: u8 = 0, mood: u8 = 0) { after 1s => Rest; }
        #[fsm(was = "Sleep")]
        state Rest { after 1s => Doze; }
        #[fsm(was = "Sleep", was = "Rest.Doze")]
        state Doze { after 1s => Hunt; }
    }
}

fn main() {}
