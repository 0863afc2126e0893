//! Machines that resemble a mistake and are none. Each compiles with every lint denied, and its
//! test does what the lint would have called impossible.

use core::time::Duration;
use fsm_core::fsm;

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn equal_timers_without_a_target_are_no_duplicates() {
    fsm! {
        #[fsm(deny(all))]
        machine Poison(health: &mut u32, bubbles: &mut u32) {
            state Poisoned {
                every 1s do { *health -= 1; }
                every 1s do { *bubbles += 1; }
            }
        }
    }
    let (mut health, mut bubbles) = (10, 0);
    Poison::start(&mut health, &mut bubbles).update(SECOND, &mut health, &mut bubbles);
    assert_eq!((health, bubbles), (9, 1));
}

#[test]
fn a_refutable_pattern_lets_the_event_past() {
    fsm! {
        #[fsm(deny(all))]
        machine Menu {
            events { Key(char) }
            state Open {
                on Key(_) => Closed;
                state List { on Key('j' | 'k') => List; }
            }
            final state Closed;
        }
    }
    let mut menu = Menu::start();
    menu.handle(MenuEvent::Key('j'));
    assert_eq!(menu.state(), MenuState::List);
    menu.handle(MenuEvent::Key('q'));
    assert!(menu.is_finished());
}

#[test]
fn a_shorter_timer_that_stays_in_its_state_beats_nothing() {
    fsm! {
        #[fsm(deny(all))]
        machine Fuse {
            state Lit {
                after 1s => Hissing;
                after 2s => Blown;
                state Glowing;
                state Hissing;
            }
            final state Blown;
        }
    }
    let mut fuse = Fuse::start();
    fuse.update(2 * SECOND);
    assert!(fuse.is_finished());
}

#[test]
fn a_childs_timer_that_can_be_restarted_does_not_beat_its_parents() {
    fsm! {
        #[fsm(deny(all))]
        machine Session {
            events { Ping }
            state Open {
                after 3s => Expired;
                state Listening {
                    on Ping => Listening;
                    after 2s => Dropped;
                }
            }
            final state Expired;
            final state Dropped;
        }
    }
    let mut session = Session::start();
    for _ in 0..3 {
        session.handle(SessionEvent::Ping);
        session.update(SECOND);
    }
    assert_eq!(session.state(), SessionState::Expired);
}

#[test]
fn an_unguarded_always_that_is_already_there_neither_loops_nor_blocks() {
    fsm! {
        #[fsm(deny(all))]
        machine Stance(tired: bool) {
            events { Leave }
            state Here {
                always if tired => Sitting;
                always => Standing;
                on Leave => Gone;
                state Standing;
                state Sitting;
            }
            final state Gone;
        }
    }
    let mut stance = Stance::start(true);
    assert_eq!(stance.state(), StanceState::Sitting);
    stance.handle(StanceEvent::Leave, true);
    assert!(stance.is_finished());
}

#[test]
fn a_cycle_with_a_guarded_way_out_ends() {
    fsm! {
        #[fsm(deny(all))]
        machine Countdown(left: &mut u32) {
            state Test {
                always if *left == 0 => Zero;
                always => Count;
            }
            state Count { always => Test do { *left -= 1; } }
            final state Zero;
        }
    }
    let mut left = 3;
    assert!(Countdown::start(&mut left).is_finished());
}

#[test]
fn goto_and_a_history_default_reach_states() {
    fsm! {
        #[fsm(deny(all))]
        machine Game {
            events { Resume }
            goto Title, Console;
            ignore _;
            state Title { on Resume => Last; }
            state Playing {
                history Last => Tutorial;
                state Tutorial;
            }
            state Console;
        }
    }
    let mut game = Game::start();
    game.handle(GameEvent::Resume);
    assert_eq!(game.state(), GameState::Tutorial);
    game.goto(GameState::Console);
    assert_eq!(game.state(), GameState::Console);
}

#[test]
fn another_region_supplies_the_way_out_and_the_handler() {
    fsm! {
        #[fsm(deny(all))]
        machine Flare {
            events { Strike, Swap }
            parallel state Held {
                state Tip {
                    state Fresh { on Strike => Burnt; }
                    state Burnt;
                }
                state Hand {
                    on Swap => Held;
                    ignore Strike;
                }
            }
        }
    }
    let mut flare = Flare::start();
    flare.handle(FlareEvent::Strike);
    assert!(flare.handle(FlareEvent::Strike).handled());
    flare.handle(FlareEvent::Swap);
    assert!(flare.is_in(FlareState::Fresh));
}

#[test]
fn a_guarded_or_inherited_pattern_covers_a_variant_of_an_existing_enum() {
    enum Input {
        Jump,
        Land(u32),
    }
    fsm! {
        #[fsm(deny(all))]
        machine Hero {
            events: Input;
            on Jump => Air;
            state Ground { ignore Land; }
            state Air { on Land(0..10) => Ground; }
        }
    }
    let mut hero = Hero::start();
    hero.handle(Input::Jump);
    hero.handle(Input::Land(3));
    assert_eq!(hero.state(), HeroState::Ground);
}

#[test]
fn a_combination_that_always_leaves_at_once_is_never_settled() {
    fsm! {
        machine Climber {
            events { Grab, Drop, Draw, Stow }
            assert never Climbing && Armed;
            assert can_reach Walking && Armed;
            parallel state Body {
                state Legs {
                    state Walking { on Grab => Climbing; }
                    state Climbing { on Drop => Walking; }
                }
                state Arms {
                    state Unarmed { on Draw => Armed; }
                    state Armed {
                        on Stow => Unarmed;
                        always if is_in!(Climbing) => Unarmed;
                    }
                }
            }
        }
    }
    let mut climber = Climber::start();
    climber.handle(ClimberEvent::Draw);
    climber.handle(ClimberEvent::Grab);
    assert!(climber.leaves().eq([ClimberState::Climbing, ClimberState::Unarmed]));
}
