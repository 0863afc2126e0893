enum Input<'a> {
    Line(&'a str),
}

fsm_core::fsm! {
    machine Relay {
        events { Ping, Pong }
        state Idle {
            on Ping do {
                let reply = RelayEvent::Pong;
                raise!(reply)
            }
        }
    }

    machine Reader {
        events<'a>: Input<'a>;
        state Idle { on Line(text) do { println!("{text}") } }
    }

    machine Alarm(ring: impl FnOnce()) {
        state Set { after 1s do { ring() } }
    }
}

fn main() {
    Reader::start().handle(Input::Line("hello"));
    Alarm::start(|| {});
}
