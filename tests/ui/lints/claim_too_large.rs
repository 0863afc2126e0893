macro_rules! switchboard {
    ($($switch:ident $off:ident $on:ident,)*) => {
        fsm_core::fsm! {
            machine Switchboard(flips: bool) {
                assert can_reach Tripped;
                parallel state Board {
                    done => Tripped;
                    $(state $switch {
                        state $off { when flips => $on; }
                        final state $on;
                    })*
                }
                final state Tripped;
            }
        }
    };
}

switchboard! {
    A A0 A1, B B0 B1, C C0 C1, D D0 D1, E E0 E1, F F0 F1, G G0 G1, H H0 H1, I I0 I1, J J0 J1,
    K K0 K1, L L0 L1, M M0 M1, N N0 N1, O O0 O1, P P0 P1, Q Q0 Q1, R R0 R1, S S0 S1, T T0 T1,
}

fn main() {}
