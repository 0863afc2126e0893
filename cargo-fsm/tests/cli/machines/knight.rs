fsm! {
    #[fsm(child)]
    machine Blink {
        state Lit { after 50ms => Dark; }
        state Dark { after 50ms => Lit; }
    }

    /// One blow.
    #[fsm(child)]
    machine Attack(wind_up: Duration) {
        events: Input;
        on Parry => Parried;
        state WindUp { run glint: Blink(); after wind_up => Strike; }
        state Strike { after 100ms => Over; }
        final state Over;
        final state Parried;
    }

    machine Knight {
        events: Input;
        state Fighting {
            #[fsm(keep)]
            deep history Before;
            on Hit => Stunned;
            state Light { run swing: Attack(tuning.light); done => Heavy; }
            state Heavy(charge: u8 = 0) {
                run swing: moves::Attack(tuning.heavy);
                forward Parry | Button if *charge < 3;
                ignore Hit if swing.is_in(AttackState::Strike);
                on Feint => Heavy;
                done => Light;
            }
        }
        parallel state Stunned {
            done => Before;
            state Body { run reel: anim::Clip<Reel>(); }
            state Voice { run groan: Sound(); forward _; }
        }
    }
}
