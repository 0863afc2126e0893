//! `#[fsm(crowd)]`: each agent goes through just what its own `update` would do.

use crate::support::{ms, panic_of};
use fsm_core::fsm;
use std::cell::Cell;

/// Around the edges of a block of 64, and beyond one thread's share.
const SIZES: [usize; 7] = [0, 1, 63, 64, 65, 200, 9000];

#[derive(Clone, Debug, PartialEq)]
struct Body {
    pace: u64,
    trail: u64,
}

impl Body {
    /// Makes the trail depend on all that happened, and on its order.
    fn mark(&mut self, what: u64) {
        self.trail = self.trail.wrapping_mul(31).wrapping_add(what);
    }
}

/// Mixed paces, then stretches of one pace with a rare stranger.
fn bodies(count: usize) -> Vec<Body> {
    let pace = |at: u64| if at < 128 || at.is_multiple_of(97) { 1 + at * 7 % 23 } else { 5 };
    (0..count as u64).map(|at| Body { pace: pace(at), trail: 0 }).collect()
}

macro_rules! agrees_with_a_plain_loop {
    ($($test:ident { $($items:tt)* })*) => {$(
        #[test]
        fn $test() {
            fsm! {
                #[derive(Clone, Debug, PartialEq)]
                #[fsm(crowd, rayon)]
                machine Agent $($items)*
            }
            for size in SIZES {
                let mut bodies = bodies(size);
                let agents: Vec<_> = bodies.iter_mut().map(|body| Agent::start(body, 1)).collect();
                let [mut plain, mut serial, mut parallel] = [(); 3].map(|()| (agents.clone(), bodies.clone()));
                for wind in 0..12 {
                    for (agent, body) in plain.0.iter_mut().zip(&mut plain.1) {
                        agent.update(ms(7), body, wind);
                        agent.physics(ms(3), body, wind);
                    }
                    Agent::update_all(&mut serial.0, ms(7), &mut serial.1, wind);
                    Agent::physics_all(&mut serial.0, ms(3), &mut serial.1, wind);
                    Agent::par_update_all(&mut parallel.0, ms(7), &mut parallel.1, wind);
                    Agent::par_physics_all(&mut parallel.0, ms(3), &mut parallel.1, wind);
                }
                assert!(plain == serial && plain == parallel, "{size} agents");
                assert!(plain.1.iter().all(|body| body.trail != 0));
            }
        }
    )*};
}

/// Chains more leaves than get a loop each.
macro_rules! many_leaves {
    ($($leaf:ident $next:ident)*) => {
        agrees_with_a_plain_loop! {
            with_many_leaves {
                (body: &mut Body, wind: u64) {
                    phases { physics }
                    $(state $leaf { after ms(body.pace) => $next; physics { body.mark(AgentState::$leaf as u64 + wind) } })*
                }
            }
        }
    };
}

many_leaves!(A B B C C D D E E F F G G H H I I J J K K L L M M N N O O P P Q Q R R S S T T U U V V W W X X Y Y Z Z A);

agrees_with_a_plain_loop! {
    with_nesting_fields_and_settling {
        (body: &mut Body, wind: u64) {
            events { Rested }
            phases { physics }
            state Awake {
                update { body.mark(wind) }
                state Walk { after ms(body.pace) => Run(body.pace); }
                state Run(breath: u64) {
                    physics { *breath /= 2; body.mark(*breath) }
                    always if *breath == 0 => Asleep;
                }
            }
            state Asleep {
                when wind % 3 == body.pace % 3 do { raise!(Rested) }
                on Rested => Walk;
            }
        }
    }

    with_regions {
        (body: &mut Body, wind: u64) {
            phases { physics }
            parallel state Both {
                state Legs {
                    state Stand { after ms(body.pace) => Step; }
                    state Step { physics { body.mark(wind) } after 9ms => Stand; }
                }
                state Eyes {
                    state Open { when is_in!(Step) for 5ms => Shut; update { body.mark(2) } }
                    state Shut { after ms(body.pace * 2) => Open; }
                }
            }
        }
    }
}

#[test]
fn the_first_parameter_may_be_absent_shared_a_value_or_generic() {
    fsm! {
        #[fsm(crowd, rayon)]
        machine Alone {
            state A { after 1ms => B; }
            final state B;
        }
        #[fsm(crowd)]
        machine Shared(own: &Cell<u32>, step: &u32) {
            state A { update { own.set(own.get() + step) } }
        }
        #[fsm(crowd)]
        machine Value(own: u32, total: &mut u32) {
            state A { update { *total += own } }
        }
        #[fsm(crowd)]
        machine Generic<T: Extend<u8>, const N: u8>(own: &mut T, next: &mut impl FnMut() -> u8) {
            state A { update { own.extend([next() + N]) } }
        }
    }
    let mut alone = [(); 70].map(|()| Alone::start());
    Alone::update_all(&mut alone[..35], ms(1));
    Alone::par_update_all(&mut alone[35..], ms(1));
    assert!(alone.iter().all(Alone::is_finished));

    let cells = [const { Cell::new(1) }; 70];
    Shared::update_all(&mut cells.each_ref().map(|it| Shared::start(it, &0)), ms(1), &cells, &2);
    assert!(cells.iter().all(|cell| cell.get() == 3));

    let (values, mut total) = (std::array::from_fn::<u32, 70, _>(|at| at as u32), 0);
    Value::update_all(&mut values.map(|it| Value::start(it, &mut 0)), ms(1), &values, &mut total);
    assert_eq!(total, 69 * 70 / 2);

    let mut lists = [const { Vec::<u8>::new() }; 70];
    let mut generic = lists.each_mut().map(|it| Generic::<4>::start(it, &mut || 0));
    Generic::update_all(&mut generic, ms(1), &mut lists, &mut || 1);
    assert!(lists.iter().all(|list| *list == [5]));
}

#[test]
fn slices_of_unequal_length_panic_before_any_agent_runs() {
    fsm! {
        #[fsm(crowd, rayon)]
        machine Count(count: &mut u8) {
            state A { update { *count += 1 } }
        }
    }
    let (mut machines, mut counts) = ([(); 65].map(|()| Count::start(&mut 0)), [0; 66]);
    let message = panic_of(|| Count::update_all(&mut machines, ms(1), &mut counts));
    assert!(message.contains("65") && message.contains("66"), "{message}");
    panic_of(|| Count::par_update_all(&mut machines, ms(1), &mut counts[..64]));
    assert_eq!(counts, [0; 66]);
}
