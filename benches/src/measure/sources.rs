//! The programs whose compilation is timed.

pub const TURNSTILE: &str = r#"
fsm_core::fsm! {
    machine Turnstile(coins: &mut u32) {
        events { Coin, Push }
        state Locked { on Coin => Open do { *coins += 1 } }
        state Open { on Push => Locked; }
    }
}

fn main() {
    let mut coins = 0;
    let mut turnstile = Turnstile::start(&mut coins);
    turnstile.handle(TurnstileEvent::Coin, &mut coins);
    turnstile.handle(TurnstileEvent::Push, &mut coins);
    println!("{coins}");
}
"#;

pub const STATIG_TURNSTILE: &str = r#"
use statig::prelude::*;

pub enum Event { Coin, Push }

pub struct Turnstile { coins: u32 }

#[state_machine(initial = "State::locked()")]
impl Turnstile {
    #[state]
    fn locked(&mut self, event: &Event) -> Outcome<State> {
        match event {
            Event::Coin => { self.coins += 1; Transition(State::open()) }
            Event::Push => Handled,
        }
    }

    #[state]
    fn open(event: &Event) -> Outcome<State> {
        match event {
            Event::Push => Transition(State::locked()),
            Event::Coin => Handled,
        }
    }
}

fn main() {
    let mut turnstile = Turnstile { coins: 0 }.state_machine();
    turnstile.handle(&Event::Coin);
    turnstile.handle(&Event::Push);
    println!("{}", turnstile.inner().coins);
}
"#;

/// A state's four transitions: the event, the target and the block.
fn transitions(state: usize, states: usize) -> impl Iterator<Item = (char, usize, String)> {
    "ABCD".chars().zip([1, 7, 31, 59]).map(move |(event, stride)| {
        (event, (state + stride) % states, format!("*total += {};", state + stride))
    })
}

/// Where a machine's events come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Events {
    /// `events { .. }`
    Declared,
    /// `events: Type;`
    Existing,
}

pub fn large_machine(states: usize, events: Events) -> String {
    let (own_enum, events) = match events {
        Events::Declared => ("", "events { A, B, C, D }"),
        Events::Existing => ("pub enum LargeEvent { A, B, C, D }", "events: LargeEvent;"),
    };
    let mut body = String::new();
    for state in 0..states {
        body += &format!("state S{state} {{\n");
        for (event, target, block) in transitions(state, states) {
            body += &format!("    on {event} => S{target} do {{ {block} }}\n");
        }
        body += "}\n";
    }
    format!(
        "{own_enum}

        fsm_core::fsm! {{
            pub machine Large(total: &mut u64) {{
                {events}
                {body}
            }}
        }}

        fn main() {{
            let mut total = 0;
            let mut machine = Large::start(&mut total);
            for event in [LargeEvent::A, LargeEvent::B, LargeEvent::C, LargeEvent::D] {{
                machine.handle(event, &mut total);
            }}
            println!(\"{{:?}} {{total}}\", machine.state());
        }}"
    )
}

pub fn large_match(states: usize) -> String {
    let variants: String = (0..states).map(|state| format!("S{state},\n")).collect();
    let mut arms = String::new();
    for state in 0..states {
        arms += &format!("State::S{state} => match event {{\n");
        for (event, target, block) in transitions(state, states) {
            arms += &format!("    Event::{event} => {{ {block} *self = State::S{target}; }}\n");
        }
        arms += "},\n";
    }
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum State {{ {variants} }}

        pub enum Event {{ A, B, C, D }}

        impl State {{
            pub fn handle(&mut self, event: Event, total: &mut u64) {{
                match *self {{ {arms} }}
            }}
        }}

        fn main() {{
            let mut total = 0;
            let mut machine = State::S0;
            for event in [Event::A, Event::B, Event::C, Event::D] {{
                machine.handle(event, &mut total);
            }}
            println!(\"{{machine:?}} {{total}}\");
        }}"
    )
}
