fsm_core::fsm! {
    #[fsm(start_in)]
    pub machine Duelist(brain: &mut Brain, cornered: bool) {
        events { Taunt, Order(Command), Dial(Host), Cheer }
        error: Mishap;
        catch Mishap::Tripped => Down;

        state Waiting {
            'bored: after 30s => Asleep;
            on Taunt do { reset!('bored) }
            when let Some(foe) = brain.nearest() && foe.is_armed() => Fighting(foe);
            on Dial(host) try { let line = brain.call(host)?; } => Talking(line);
        }
        state Fighting(foe: Foe) {
            on Order(command) => match command {
                Command::Hold => Guard,
                Command::Charge(1..=3) if is_in!(Guard) => Swing,
                Command::Leave => Waiting,
                _ => do { raise!(Cheer) },
            }
            ignore Cheer;

            state Guard {
                /// Picks a move.
                every 400ms => match brain.pick() {
                    Move::Jab => Swing,
                    Move::Run => if cornered { Guard } else { Waiting },
                    _ => do { brain.grumble() },
                }
            }
            state Swing {
                enter { brain.swing()? }
                after 200ms => Guard;
            }
        }
        state Talking(line: Line) { after 5s => Waiting; }
        state Down { after 1s => if brain.is_tired() { Asleep } else { Waiting } }
        state Asleep { on Taunt => Waiting; }
    }
}
