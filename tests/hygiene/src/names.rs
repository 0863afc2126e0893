//! Names that generated code might trip over.

renamed::fsm! {
    #[derive(Debug)]
    #[fsm(crowd, drive, fields, serde)]
    pub machine Familiar {
        #[derive(Debug)]
        events { Error, Ok, Some(u8), None }
        state Error { on Error => Err; }
        state Err { on Ok => Some(0); }
        state Some(value: u8) { on Some(value) => None do { assert!(value > 0) } }
        state None { on None => State; }
        state State { after 1s => Output; }
        state Output { after 1s => Item; }
        state Item { after 1s => Debug; }
        state Debug { after 1s => MACHINE; }
        state MACHINE { after 1s => name; }
        state name { after 1s => parent; }
        state parent { after 1s => fmt; }
        state fmt { after 1s => from_str; }
        state from_str { after 1s => Error; }
    }

    #[derive(Debug)]
    #[fsm(crowd, drive, fields, serde)]
    pub machine r#Raw(r#type: &mut u8) {
        #[derive(Debug)]
        events { r#move { r#in: u8 }, r#Plain }
        phases { r#loop }
        state r#fn {
            history r#box;
            r#loop(r#as) { *r#type = r#as.subsec_millis().try_into().unwrap_or(0) }
            state r#if {
                on r#move { r#in } => r#match(r#in);
                on Plain => r#box;
            }
        }
        state r#match(r#ref: u8) { when !is_in!(r#fn) => r#box do { *r#type = r#ref } }
    }

    #[derive(Debug)]
    #[fsm(crowd, drive, fields, serde)]
    pub machine 门(次数: &mut u8) {
        #[derive(Debug)]
        events { 推(u8) }
        phases { 物理 }
        state 关 { on 推(力) if 力 > 0 => 开(力); }
        state 开(角度: u8) {
            物理 { *次数 += *角度 }
            after 1s => 关;
        }
    }

    // Words of the grammar, and of the generated methods.
    #[derive(Debug)]
    pub machine Wordy(state: &mut u8, event: u8, dt: u8, done: bool) {
        state Only(timers: u8 = dt, update: u8 = event) {
            when done do { *state = *timers + *update }
        }
    }

    #[cfg(any())]
    #[fsm(crowd, drive, fields, serde, deny(unhandled_event))]
    pub machine Chosen(missing: &Missing) {
        events: Missing;
        initial Inner;
        parallel state Outer(lost: Missing = Missing) {
            state Inner { on Gone do { raise!(Gone) } }
        }
    }

    #[cfg(all())]
    #[derive(Debug)]
    pub machine Chosen {
        state Present;
    }
}

#[test]
fn names_are_shown_and_parsed_without_their_escape() {
    let mut value = 0;
    let mut raw = Raw::start(&mut value);
    assert!(raw.handle(RawEvent::r#move { r#in: 7 }, &mut value).moved());
    assert_eq!((raw.state().name(), "fn".parse()), ("match", Ok(RawState::r#fn)));
    assert!(raw.update(core::time::Duration::ZERO, &mut value).moved());
    assert_eq!(value, 7);
    assert_eq!(("开".parse(), 门::start(&mut 0).state().name()), (Ok(门State::开), "关"));
}

#[test]
fn a_state_does_not_hide_a_method_of_its_name() {
    use renamed::State;
    for state in FamiliarState::ALL {
        assert_eq!(state.name().parse(), Ok(*state));
        assert_eq!((State::name(*state), State::parent(*state)), (state.name(), None));
    }
    assert_eq!(<FamiliarState as State>::MACHINE, "Familiar");
}
