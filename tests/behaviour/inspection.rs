//! The state enum, and the traits through which generic code lists and steps a machine.

use crate::support::ms;
use fsm_core::{Drive, Fault, Handle, Machine, State, StateKind, Target, fsm};
use std::collections::HashSet;
use std::time::Duration;

fsm! {
    #[fsm(drive, state_derive(Default, serde::Serialize, Clone))]
    machine Hero(steps: &mut u32, hurt: bool) {
        events { Hit(u8), Fire }
        phases { physics }
        initial Alive;
        goto Stunned;
        #[serde(rename = "gone")]
        final state Dead;
        state Alive {
            deep history Before => Walk;
            on Hit(force) if force > 9 => Dead;
            when hurt for 1s => Stunned;
            parallel state Able {
                state Legs {
                    #[default]
                    state Walk { physics { *steps += 1 } }
                }
                state Arms {
                    every 250ms do {}
                    ignore Fire;
                }
            }
        }
        state Stunned {
            defer Fire for 100ms;
            after ms(500) => Before;
        }
    }
}

fn names<S: State>(states: impl IntoIterator<Item = S>) -> String {
    states.into_iter().map(S::name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_state_enum_lists_names_and_parses_its_states() {
    const PARENT: Option<HeroState> = HeroState::Walk.parent();
    assert_eq!(names(HeroState::ALL.to_vec()), "Dead Alive Able Legs Walk Arms Stunned");
    assert!(HeroState::ALL.is_sorted());
    assert_eq!((PARENT, HeroState::Alive.parent()), (Some(HeroState::Legs), None));
    assert_eq!(format!("{0:>6}|{0:?}", HeroState::Walk), "  Walk|Walk");
    assert!(HeroState::ALL.iter().all(|&state| state.to_string().parse() == Ok(state)));
    for text in ["", "walk", "Walk ", "Before"] {
        assert!(text.parse::<HeroState>().unwrap_err().to_string().contains("Hero"));
    }
}

#[test]
fn derives_and_attributes_reach_the_state_enum() {
    assert_eq!(HeroState::default(), HeroState::Walk);
    assert_eq!(serde_json::to_string(&HeroState::Dead).unwrap(), r#""gone""#);
}

#[test]
fn machines_in_one_situation_are_equal_however_they_got_there() {
    fsm! {
        #[derive(PartialEq, Eq, Hash)]
        machine Blink {
            state Off { after 1s => On; }
            state On(count: u8 = 0) {
                after 2s => Off;
                every 300ms do { *count += elapsed!().as_secs() as u8 }
            }
        }
    }
    let after = |time| {
        let mut blink = Blink::start();
        blink.update(ms(time));
        blink
    };
    assert_eq!(HashSet::from([0, 3000, 6000, 500, 3500].map(after)).len(), 2);
}

#[test]
fn the_iterators_do_not_borrow_the_machine() {
    let mut hero = Hero::start(&mut 0, false);
    let (active, leaves) = (hero.active(), hero.leaves());
    hero.goto(HeroState::Stunned, &mut 0, false);
    assert_eq!(
        (names(active), names(leaves)),
        ("Alive Able Legs Walk Arms".into(), "Walk Arms".into())
    );
}

#[test]
fn the_chart_can_be_listed() {
    let rows: Vec<_> = HeroState::transitions()
        .map(|it| {
            format!("{:?}: {} [{}] {}", it.source, it.trigger, it.guard.unwrap_or(""), it.targets)
        })
        .collect();
    let expected = [
        "None: goto [] Stunned",
        "Some(Alive): on Hit(force) [force > 9] Dead",
        "Some(Alive): when hurt for 1s [] Stunned",
        "Some(Arms): every 250ms [] ",
        "Some(Arms): on Fire [] ",
        "Some(Stunned): defer Fire for 100ms [] ",
        "Some(Stunned): after ms(500) [] Before",
    ];
    assert_eq!(rows, expected);
    let last = HeroState::transitions().last().unwrap();
    assert!(last.targets.iter().eq([Target::History("Before")]));
    let kinds = [HeroState::Dead, HeroState::Alive, HeroState::Able].map(State::kind);
    assert_eq!(kinds, [StateKind::Final, StateKind::Plain, StateKind::Parallel]);
    assert!(HeroState::initial(None).unwrap().iter().eq([Target::State(HeroState::Alive)]));
    let history = HeroState::histories().next().unwrap();
    assert_eq!(
        (history.name, history.parent, history.deep),
        ("Before", Some(HeroState::Alive), true)
    );
}

#[test]
fn running_timers_can_be_listed() {
    fn timers(machine: &impl Machine) -> Vec<(String, Duration)> {
        let mut timers = Vec::new();
        machine.for_each_timer(|it, left| timers.push((it.trigger.to_string(), left)));
        timers.sort();
        timers
    }
    let mut hero = Hero::start(&mut 0, false);
    assert_eq!(timers(&hero), [("every 250ms".into(), ms(250))]);
    (0..2).for_each(|_| _ = hero.update(ms(100), &mut 0, true));
    assert_eq!(
        timers(&hero),
        [("every 250ms".into(), ms(50)), ("when hurt for 1s".into(), ms(900))]
    );
}

#[test]
fn generic_code_can_take_every_kind_of_step() {
    fn tour<M: Handle<E, Cx>, E, Cx>(
        event: E,
        jump: M::State,
        mut cx: Cx,
    ) -> Result<String, Fault> {
        let (mut machine, cx) = (M::try_start(&mut cx)?, &mut cx);
        for phase in M::PHASES.iter().chain(&["unknown"]) {
            machine.try_phase(phase, ms(1), cx)?;
        }
        let mut visited = vec![machine.state()];
        machine.try_goto(jump, cx)?;
        visited.push(machine.state());
        machine.try_update(ms(500), cx)?;
        machine.try_handle(event, cx)?;
        visited.push(machine.state());
        machine.try_restart(cx)?;
        visited.push(machine.state());
        machine.try_stop(cx).map(|()| names(visited))
    }
    let mut steps = 0;
    let visited = tour::<Hero, _, _>(HeroEvent::Hit(10), HeroState::Stunned, (&mut steps, false));
    assert_eq!((visited.unwrap().as_str(), steps), ("Walk Stunned Dead Walk", 1));

    fsm! {
        #[fsm(drive)]
        machine Bare {
            events<'a> { Say(&'a str) }
            state A { on Say => B; }
            final state B;
        }
    }
    assert_eq!(tour::<Bare, _, _>(BareEvent::Say("hi"), BareState::B, ()).unwrap(), "A A B A");
    assert!(<Bare as Drive<()>>::PHASES.is_empty());
}
