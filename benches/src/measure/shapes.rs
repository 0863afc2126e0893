//! Machines of any size, in shapes that tempt a generator to write more than linear code.

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Strings,
    Whens,
    Depth,
    Timers,
    Parallel,
    Runners,
}

/// A machine may have no more than 64 levels, so a larger one has several chains.
const LONGEST_CHAIN: usize = 50;

const STATES_PER_REGION: usize = 8;

impl Shape {
    pub const ALL: [Self; 6] =
        [Self::Strings, Self::Whens, Self::Depth, Self::Timers, Self::Parallel, Self::Runners];

    /// These avoid the names of cases, so that asking for a case starts no long build.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strings => "strings",
            Self::Whens => "whens",
            Self::Depth => "depth",
            Self::Timers => "timers",
            Self::Parallel => "parallel",
            Self::Runners => "runners",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Strings => "A `String` in each target of the body",
            Self::Whens => "A parent's `when .. for` to each child",
            Self::Depth => "Deep nesting with fields and hooks",
            Self::Timers => "A timer on the body for each state",
            Self::Parallel => "Regions of 8 under `hooks:`",
            Self::Runners => "Every other state runs a machine of 10 states",
        }
    }

    /// A whole program. Its input is opaque, so that the optimizer must keep every transition.
    pub fn program(self, states: usize) -> String {
        let (body, call) = match self {
            Self::Strings => (strings(states), HANDLE),
            Self::Whens => (whens(states), UPDATE),
            Self::Depth => (depth(states), HANDLE),
            Self::Timers => (timers(states), UPDATE),
            Self::Parallel => (parallel(states), HANDLE),
            Self::Runners => (runners(states), BOTH),
        };
        let child = if self == Self::Runners { child() } else { String::new() };
        format!(
            "{PRELUDE}

            fsm_core::fsm! {{
                {child}
                pub machine Shaped(tally: &mut Tally, input: usize) {{
                    {body}
                }}
            }}

            fn main() {{
                let mut tally = Tally(0);
                let mut machine = Shaped::start(&mut tally, black_box(0));
                for round in 0..black_box(10_000) {{
                    let input = black_box(round / 20 % {states});
                    {call}
                }}
                println!(\"{{:?}} {{}}\", machine.state(), tally.0);
            }}"
        )
    }
}

const PRELUDE: &str = "
use std::hint::black_box;

pub struct Tally(usize);

#[derive(Clone, Copy)]
pub enum Move {
    Go(usize),
    Poke,
}

impl Tally {
    fn add(&mut self, amount: usize) {
        self.0 = self.0.rotate_left(5).wrapping_add(amount);
    }
}

impl fsm_core::Hooks<ShapedState> for Tally {
    fn on_enter(&mut self, state: ShapedState) {
        self.add(state as usize);
    }

    fn on_exit(&mut self, state: ShapedState) {
        self.0 ^= state as usize;
    }

    fn on_transition(&mut self, transition: &fsm_core::Transition<ShapedState>) {
        self.add(transition.index);
    }
}
";

const EVENTS: &str = "events { Go(usize), Poke }";

const HANDLE: &str = "
    let event = if round % 3 == 0 { ShapedEvent::Poke } else { ShapedEvent::Go(input) };
    machine.handle(black_box(event), &mut tally, input);";

const UPDATE: &str = "
    let dt = std::time::Duration::from_millis(16);
    machine.update(black_box(dt), &mut tally, input);";

const BOTH: &str = "
    let event = if round % 3 == 0 { Move::Poke } else { Move::Go(input) };
    machine.handle(black_box(event), &mut tally, input);
    machine.update(black_box(std::time::Duration::from_millis(16)), &mut tally, input);";

/// A line for each number below `count`.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// States that differ only in their `enter`.
fn leaves(states: usize) -> String {
    lines(states, |state| format!("state S{state} {{ enter {{ tally.add({state}) }} }}"))
}

fn strings(states: usize) -> String {
    let states = lines(states, |state| {
        format!(
            "on Go({state}) => S{state}(input.to_string());
            state S{state}(text: String) {{ on Poke do {{ tally.add(text.len() + {state}) }} }}"
        )
    });
    format!("{EVENTS} initial S0(String::new()); {states}")
}

fn whens(states: usize) -> String {
    let whens =
        lines(states, |state| format!("when input == {state} for {}ms => S{state};", 20 + state));
    format!("state Parent {{ {whens} {} }}", leaves(states))
}

fn depth(states: usize) -> String {
    let chains = lines(states.div_ceil(LONGEST_CHAIN), |chain| {
        let levels = chain * LONGEST_CHAIN..states.min((chain + 1) * LONGEST_CHAIN);
        levels.rev().fold(String::new(), |child, state| {
            // This is the same level of the next chain, if there are several.
            let target = (state + LONGEST_CHAIN) % states;
            format!(
                "state S{state}(field{state}: usize = input + {state}) {{
                    enter {{ tally.add(*field{state}) }}
                    exit {{ tally.add({state}) }}
                    on Go({state}) => S{target};
                    {child}
                }}"
            )
        })
    });
    format!("{EVENTS} ignore Poke; {chains}")
}

fn timers(states: usize) -> String {
    let timers = lines(states, |state| {
        let trigger = if state % 2 == 0 { "every" } else { "after" };
        format!("{trigger} {}ms => S{state};", 100 + state)
    });
    timers + &leaves(states)
}

/// The last region is whole, so there may be a few more states than were asked for.
fn parallel(states: usize) -> String {
    let regions = lines(states.div_ceil(STATES_PER_REGION), |region| {
        let states = lines(STATES_PER_REGION, |state| {
            let name = |ahead| format!("R{region}S{}", (state + ahead) % STATES_PER_REGION);
            let way_out = if state == STATES_PER_REGION - 1 {
                format!("on Go({region}) => Outside;")
            } else {
                String::new()
            };
            format!(
                "state {} {{ {way_out} on Go => {}; on Poke => {} do {{ tally.add({region}) }} }}",
                name(0),
                name(1),
                name(3),
            )
        });
        format!("state R{region} {{ {states} }}")
    });
    format!(
        "{EVENTS} hooks: tally;
        parallel state Inside {{ {regions} }}
        state Outside {{ on Poke => Inside; }}"
    )
}

fn child() -> String {
    let states = lines(9, |state| {
        let next = state + 1;
        format!(
            "state C{state} {{
                enter {{ tally.add(input + {state}) }}
                on Poke => C{next};
                after {next}0ms => C{next};
            }}"
        )
    });
    format!(
        "#[fsm(child)]
        pub machine Part(tally: &mut Tally, input: usize) {{ events: Move; {states} final state C9; }}"
    )
}

fn runners(states: usize) -> String {
    let pairs = lines(states / 2, |pair| {
        let next = (pair + 1) % (states / 2);
        format!(
            "state R{pair} {{ run part: Part(tally, input + {pair}); forward Poke; done => W{pair}; }}
            state W{pair} {{ on Poke => R{next}; }}"
        )
    });
    format!(
        "events: Move; state Busy {{ on Go(0) => Idle; {pairs} }} state Idle {{ on Poke => Busy; }}"
    )
}
