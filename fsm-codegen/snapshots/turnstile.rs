fsm_core::fsm! {
    pub machine Turnstile(coins: &mut u32) {
        events { Coin, Push }
        state Locked { on Coin => Unlocked do { *coins += 1 } }
        state Unlocked { on Push => Locked; }
    }
}
