use std::time::Duration;

fsm_core::fsm! {
    #[fsm(tick = 10ms)]
    machine Coarse {
        state A { after 25ms => B; }
        state B { after 1000000min => A; }
    }

    #[fsm(tick = 0ms)]
    machine Still { state A { after 1s => A; } }

    #[fsm(tick = Duration::from_millis(1))]
    machine Computed { state A { after 1s => A; } }

    #[fsm(tick = 1ms)]
    machine Mixed { state A { after Duration::from_millis(5) => A; } }

    #[fsm(child)]
    machine Fine { state A { after 1s => A; } }

    #[fsm(tick = 1ms)]
    machine Parent { state A { run fine: Fine(); } }
}

fn main() {}
