fsm_core::fsm! {
    pub machine Turnstile {
        events { Coin, Push }
        state Locked { on Coin => Unlocked; }
        state Unlocked { on Push => Locked; }
    }
}
