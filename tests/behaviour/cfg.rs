//! `#[cfg]` on the parts of a machine. `test` is set here, and `doc` is not.
#![deny(warnings)]

use core::time::Duration;
use fsm_core::fsm;

const SECOND: Duration = Duration::from_secs(1);

fsm! {
    #[cfg_attr(test, derive(Debug), cfg_attr(not(doc), fsm(fields)))]
    #[cfg_attr(doc, fsm(no_such_option))]
    machine Hero(
        log: &mut Vec<&'static str>,
        #[cfg(doc)]
        console: &mut Missing,
        #[cfg(test)]
        bonus: u8,
    ) {
        events {
            Hit(#[cfg(doc)] Missing, u8),
            Heal { #[cfg(doc)] by: Missing, #[cfg(test)] amount: u8 },
            #[cfg(doc)]
            Cheat(Missing),
        }
        phases { #[cfg(doc)] debug_draw, #[cfg(test)] late }
        #[cfg(doc)]
        hooks: console;
        #[cfg(doc)]
        initial God;
        #[cfg(doc)]
        assert never Hurt;

        #[cfg(doc)]
        on Cheat => God;
        state Well {
            #[cfg(test)]
            enter { log.push("tested") }
            #[cfg(not(test))]
            enter { log.push("shipped") }
            #[cfg(doc)]
            debug_draw { console.draw() }
            #[cfg(test)]
            late { log.push("late") }
            on Hit(#[cfg(doc)] weapon, damage)
                => Hurt(#[cfg(doc)] weapon, damage, #[cfg(test)] bonus);
            ignore Heal;
        }
        #[cfg(not(test))]
        state Hurt { after 1min => Well; }
        #[cfg(test)]
        state Hurt(#[cfg(doc)] weapon: Missing, damage: u8, #[cfg(test)] extra: u8) {
            on Heal {
                #[cfg(doc)]
                by,
                amount,
            } if amount >= *damage => Well;
            on Hit do {
                #[cfg(doc)]
                if !is_in!(God) {
                    raise!(Cheat(Missing));
                }
                #[cfg(test)]
                raise!(Heal { amount: 100 });
            }
        }
        #[cfg(doc)]
        state God { on Unknown => Nowhere; }
    }

    #[cfg(doc)]
    machine Twin {
        state Off { on Unknown => Nowhere; }
    }

    #[cfg_attr(test, cfg(not(doc)))]
    machine Twin {
        state On {
            #[cfg(test)]
            every 1s do {}
            // Without its `allow`, this state would be a warning.
            #[cfg_attr(test, fsm(allow(all)))]
            state First;
            #[cfg_attr(test, fsm(allow(all)))]
            state Unreachable;
        }
    }
}

#[test]
fn a_part_that_is_off_leaves_no_trace() {
    let mut log = Vec::new();
    let mut hero = Hero::start(&mut log, 0);
    hero.late(SECOND, &mut log, 0);
    assert_eq!(log, ["tested", "late"]);
    assert_eq!(HeroState::ALL, [HeroState::Well, HeroState::Hurt]);

    hero.handle(HeroEvent::Hit(3), &mut log, 2);
    assert!(matches!(hero.fields(HeroState::Hurt), Some(HeroFields::Hurt { damage: 3, extra: 2 })));
    assert_eq!(format!("{hero:?}"), "Hero { state: Hurt { damage: 3, extra: 2 } }");
    assert_eq!(hero.next_deadline(), None);
    assert!(hero.handle(HeroEvent::Heal { amount: 3 }, &mut log, 0).moved());
}

#[test]
fn rustc_switches_the_statements_of_a_block() {
    let mut log = Vec::new();
    let mut hero = Hero::start(&mut log, 0);
    for _ in 0..2 {
        hero.handle(HeroEvent::Hit(3), &mut log, 0);
    }
    assert_eq!(hero.state(), HeroState::Well);
}

#[test]
fn of_two_machines_with_one_name_the_one_that_is_on_exists() {
    assert_eq!(Twin::start().next_deadline(), Some(SECOND));
}

#[test]
fn arms_labels_errors_and_options_are_switched_like_the_rest() {
    enum Move {
        Jab,
        #[cfg(doc)]
        Beam,
        Trip,
    }
    fsm! {
        #[cfg_attr(test, fsm(start_in))]
        machine Boss(next: &Move) {
            events { Poke }
            #[cfg(doc)]
            error: Missing;
            #[cfg(not(doc))]
            error: u8;
            #[cfg(doc)]
            catch _ => Idle;
            state Idle { on Poke => Fight; }
            state Fight {
                #[cfg(doc)]
                'bored: after 1ms => Idle;
                #[cfg(test)]
                'attack: every 1s => match next {
                    Move::Jab => Idle,
                    #[cfg(doc)]
                    Move::Beam => Beaming,
                    #[cfg(test)]
                    Move::Trip => do { return Err(7) },
                }
                on Poke do {
                    #[cfg(doc)]
                    reset!('bored);
                    reset!('attack);
                }
            }
        }
    }
    let mut boss = Boss::place_in([BossState::Fight], &Move::Jab).unwrap();
    boss.update(SECOND / 2, &Move::Jab).unwrap();
    boss.handle(BossEvent::Poke, &Move::Jab).unwrap();
    assert_eq!(boss.next_deadline(), Some(SECOND));
    assert_eq!(boss.update(SECOND, &Move::Trip), Err(7));
    assert!(boss.update(SECOND, &Move::Jab).unwrap().moved());
}

#[test]
fn a_users_macro_may_supply_conditions_and_keeps_its_hygiene() {
    macro_rules! counter {
        ($on:meta, #[$off:meta], $os:literal, $count:ident, $step:expr) => {
            fsm! {
                machine Counter($count: &mut u8, count: u8) {
                    #[cfg(all($on, not(target_os = $os)))]
                    state Counting { every 1s do { *$count += 2 * $step + count } }
                    #[$off]
                    state Gone;
                }
            }
        };
    }
    counter!(any(test, doc), #[cfg(doc)], "none", total, 1 + 2);
    let mut total = 0;
    Counter::start(&mut total, 1).update(SECOND, &mut total, 1);
    assert_eq!((total, CounterState::ALL.len()), (7, 1));
}

/// Makes a machine that names each of these flags with three values, below many levels of macros.
macro_rules! with_flags {
    ([$level:tt $($levels:tt)*] $($flag:ident)*) => { with_flags!([$($levels)*] $($flag)*); };
    ([] $($flag:ident)*) => {
        fsm! {
            pub machine Many(count: &mut Vec<String>) {
                $(
                    #[cfg(not($flag = "a"))]
                    enter { count.push(format!("{}", stringify!($flag))) }
                    #[cfg(any($flag = "b", $flag = "c"))]
                    enter { missing() }
                )*
                final state Only;
            }
        }
    };
}

#[allow(unexpected_cfgs)]
mod most {
    use fsm_core::fsm;

    with_flags!([- - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - -]
        a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7 d0 d1 d2 d3 d4 d5 d6 d7
        e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7 g0 g1 g2 g3 g4 g5 g6 g7 h0 h1 h2 h3 h4 h5 h6 h7);
}

#[test]
fn the_most_flags_allowed_leave_room_for_the_users_macros() {
    let mut names = Vec::new();
    most::Many::start(&mut names);
    assert_eq!((names.len(), names[63].as_str()), (64, "h7"));
}
