fsm_core::fsm! {
    #[fsm(queue = 0, max_steps = many, drive = false, rayon)]
    machine Radio {
        #[fsm(allow(all))]
        events { Tune }

        #[fsm(queue = 4)]
        #[allow(dead_end)]
        state Idle {
            //! Inner.
            #[inline]
            on Tune => Idle;
            #[inline]
            enter {}
        }
    }

    #[fsm(crowd, queue = 1_000_000)]
    async machine Link(port: &mut u8) {
        events<'a> { Data(&'a [u8]) }
        state Down { defer Data; }
    }
}

fn main() {}
