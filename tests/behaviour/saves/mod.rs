//! `#[fsm(serde)]`.

mod damage;
mod formats;
mod gains;
mod renames;
mod resuming;
mod sections;
mod timers;
mod versions;

use crate::support::{ms, panic_of};
use formats::assert_round_trips;
use fsm_core::fsm;
use serde::{Deserialize, Serialize};

const JSON_1: &str = include_str!("version-1.json");
const POSTCARD_1: &[u8] = include_bytes!("version-1.postcard");
const JSON: &str = include_str!("version-2.json");
const POSTCARD: &[u8] = include_bytes!("version-2.postcard");

fsm! {
    /// It has something for every section of a save.
    #[derive(Clone, Debug, PartialEq)]
    #[fsm(serde)]
    machine Hero(calls: &mut u32) {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        events { Hit(u8), Say { text: String }, Draw }
        enter { *calls += 1 }
        state Able {
            deep history Before;
            on Hit(force) => Stunned(force);
            parallel state Busy {
                state Legs;
                state Arms {
                    state Sheathed { on Draw => Drawn; }
                    state Drawn { on Say do { *calls += 100 } }
                }
            }
        }
        state Stunned(force: u8, cause: String = "a trap".into()) {
            enter { *calls += 1 }
            defer Say for 2s;
            every ms(u64::from(*force) * 100) do { *calls += 1 }
            after 50ms do { *calls += 1 }
            after 3s => Before;
            when elapsed!() > ms(10) for 1s => Before;
        }
    }
}

fn stunned_hero() -> Hero {
    let mut hero = Hero::start(&mut 0);
    for event in [HeroEvent::Draw, HeroEvent::Hit(3), HeroEvent::Say { text: "ow".into() }] {
        hero.handle(event, &mut 0);
    }
    hero.update(ms(100), &mut 0);
    hero.update(ms(25), &mut 0);
    hero
}

#[test]
fn the_format_is_as_recorded() {
    let hero = stunned_hero();
    assert!(serde_json::to_string_pretty(&hero).unwrap().lines().eq(JSON.lines()));
    assert_eq!(postcard::to_allocvec(&hero).unwrap(), POSTCARD);
    assert_eq!(serde_json::from_str::<Hero>(JSON).unwrap(), hero);
    assert_eq!(postcard::from_bytes::<Hero>(POSTCARD).unwrap(), hero);
}

#[test]
fn the_first_version_loads_wherever_its_number_stands() {
    let sorted: serde_json::Value = serde_json::from_str(JSON_1).unwrap();
    assert_eq!(serde_json::from_str::<Hero>(JSON_1).unwrap(), stunned_hero());
    assert_eq!(serde_json::from_value::<Hero>(sorted).unwrap(), stunned_hero());
    assert_eq!(postcard::from_bytes::<Hero>(POSTCARD_1).unwrap(), stunned_hero());
}

#[test]
fn the_first_version_numbers_the_timers_that_are_alike() {
    fsm! {
        #[fsm(serde)]
        machine Turret {
            state On {
                every ms(3) do {}
                'heal: every ms(9) do {}
            }
        }
    }
    let turret: Turret = serde_json::from_value(serde_json::json!({
        "version": 1, "active": ["On"], "fields": {}, "elapsed": {}, "histories": {}, "kept": [],
        "timers": { "On.every": 1, "On.every period": 3, "On.every #2": 7, "On.every #2 period": 9 },
    }))
    .unwrap();
    let mut left = Vec::new();
    fsm_core::Machine::for_each_timer(&turret, |_, it| left.push(it.as_nanos()));
    assert_eq!(left, [1, 7]);
}

#[test]
fn a_loaded_machine_carries_on() {
    let (mut hero, mut calls) = (serde_json::from_str::<Hero>(JSON).unwrap(), 0);
    assert_round_trips(&hero);
    assert!(hero.update(ms(975), &mut calls).moved());
    assert_eq!((hero.is_in(HeroState::Drawn), calls), (true, 103));
    assert_round_trips(&hero);
}

#[test]
fn a_machine_can_be_part_of_a_larger_save() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct World {
        heroes: Vec<Hero>,
        turn: u8,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Buffered {
        Hero { hero: Hero },
    }
    assert_round_trips(&World { heroes: vec![stunned_hero(), Hero::start(&mut 0)], turn: 3 });
    let buffered = Buffered::Hero { hero: stunned_hero() };
    let text = serde_json::to_string(&buffered).unwrap();
    assert_eq!(serde_json::from_str::<Buffered>(&text).unwrap(), buffered);
}

#[test]
fn only_what_is_stored_needs_serde() {
    struct Plain;
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Bag<T: Clone, const N: usize>(_plain: &Plain) {
            events { Put(T, Plain) }
            state Empty { on Put(item, _) => Full(vec![item; N]); }
            final state Full(items: Vec<T>);
        }
        #[fsm(serde)]
        machine Label<'a>(text: &'a str) {
            state Shown(shown: &'a str = text);
        }
    }
    let mut bag = Bag::<_, 2>::start(&Plain);
    bag.handle(BagEvent::Put(String::from("coin"), Plain), &Plain);
    assert_round_trips(&bag);
    let text = serde_json::to_string(&Label::start("lent")).unwrap();
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<Label>(&text).unwrap()).unwrap(),
        text
    );
}

#[test]
fn a_finished_machine_and_one_within_another_are_saved() {
    fsm! {
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Fuse {
            after 1s => Spent;
            every 300ms do {}
            state Lit;
            final state Spent;
        }
        #[derive(Debug, PartialEq)]
        #[fsm(serde)]
        machine Bomb {
            state Armed(fuse: Fuse = Fuse::start()) { update(dt) { fuse.update(dt); } }
        }
    }
    let mut bomb = Bomb::start();
    for _ in 0..3 {
        bomb.update(ms(400));
        assert_round_trips(&bomb);
    }
}

#[test]
fn a_poisoned_machine_is_not_saved() {
    fsm! {
        #[fsm(serde)]
        machine Fragile {
            state A { after 1s => B; }
            final state B(count: u8 = "x".parse().unwrap());
        }
    }
    let mut fragile = Fragile::start();
    panic_of(|| fragile.update(ms(1000)));
    assert!(serde_json::to_string(&fragile).unwrap_err().to_string().contains("poisoned"));
}
