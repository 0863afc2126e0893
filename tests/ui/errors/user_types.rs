struct World;
struct Log;

fsm_core::fsm! {
    #[fsm(crowd)]
    machine Owner(own: &mut u8, world: World) {
        state Idle { enter { let _ = &world; } }
    }

    machine Watched(log: &mut Log) {
        hooks: log;
        state Idle { after 1s => Idle; }
    }

    machine Forgetful {
        events { Hit(u32) }
        state Idle { enter { raise!(Hit) } ignore Hit; }
    }

    #[fsm(allow(dead_end))]
    machine Greedy(said: &mut Vec<String>) {
        events { Say(String) }
        parallel state Both {
            state Mouth { on Say(text) do { said.push(text) } }
            state Ears { on Say(ref heard) do { said.retain(|it| it != heard) } }
        }
    }

    machine Early {
        state Idle { enter { return 1; } }
    }
}

fn main() {}
