fsm_core::fsm! {
    machine Hunter {
        events { See(Prey), Stun }
        state Awake {
            #[fsm(keep)]
            history Before;
            on Stun => Dazed;
            state Idle { on See(prey) => Chase(prey); }
            state Chase(prey: Prey) { after 3s => Idle; }
        }
        state Dazed { after 1s => Before; }
    }
}
