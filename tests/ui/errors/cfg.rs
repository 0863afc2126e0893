#![deny(unexpected_cfgs)]

fsm_core::fsm! {
    machine Hero {
        events { Hit, #[cfg(doc)] Cheat }
        phases { #[cfg(doc)] draw }
        state Well {
            on Hit => God;
            ignore Cheat;
            draw {}
            enter {
                #[cfg(doc)]
                raise!(Cheat);
                raise!(Cheat);
            }
        }
        #[cfg(doc)]
        state God;
    }

    machine Garbled {
        #[cfg(unix, windows)]
        state First;
        #[cfg(feature = cheats)]
        state Second;
        #[cfg(!test)]
        state Third;
        #[cfg_attr(not(doc), fsm(queue = 4))]
        state Fourth;
    }

    machine Misspelt(count: &mut u8) {
        #[cfg(not(tset))]
        enter { *count = "one" }
        #[cfg(all(tset, not(doc)))]
        exit {}
        final state Only;
    }
}

fn main() {
    Hero::start().handle(HeroEvent::Hit);
}
