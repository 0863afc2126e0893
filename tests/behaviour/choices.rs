//! `match` and `if` after `=>`.

use crate::support::{Log, ms};
use fsm_core::{Hooks, Transition, fsm};

#[derive(Clone, Copy)]
enum Move {
    Jab(u32),
    Beam,
    Run,
    Taunt,
}

#[test]
fn the_outcomes_share_one_timer_and_one_evaluation() {
    fsm! {
        machine Boss(moves: &mut Vec<Move>, cornered: bool, log: &Log) {
            state Fight(charge: u8 = 0) {
                state Think {
                    every 400ms => match moves.remove(0) {
                        Move::Jab(power) => Swing(power * 2),
                        Move::Beam if *charge > 0 => external Think do { log.add("beam") },
                        Move::Run => if cornered { Think do { log.add("cower") } } else { Fled },
                        _ => do { *charge += 1; log.add("taunt") },
                    }
                }
                state Swing(power: u32) {
                    enter { log.add(power) }
                    always => Think;
                }
            }
            final state Fled;
        }
    }
    let log = Log::default();
    let mut moves = vec![Move::Beam, Move::Beam, Move::Jab(4), Move::Taunt, Move::Run, Move::Run];
    let mut boss = Boss::start(&mut moves, true, &log);
    boss.update(ms(2100), &mut moves, true, &log);
    assert_eq!(
        (log.take().as_str(), boss.next_deadline()),
        ("taunt, beam, 8, taunt, cower", Some(ms(300)))
    );
    boss.update(ms(300), &mut moves, false, &log);
    assert!(boss.is_finished());
}

#[test]
fn an_after_is_spent_by_an_outcome_that_stays() {
    fsm! {
        machine Fuse(is_dry: bool) {
            goto Lit;
            state Lit { after 1s => if is_dry { Spent } else { do {} } }
            state Spent;
        }
    }
    let mut fuse = Fuse::start(false);
    let outcome = fuse.update(ms(5000), false);
    assert_eq!((outcome.handled(), outcome.moved(), fuse.next_deadline()), (true, false, None));
}

#[test]
fn a_condition_may_bind_and_chain() {
    fsm! {
        machine Sorter(log: &Log) {
            events { Item(String) }
            state Open {
                on Item(text) => if let Ok(number) = text.parse::<i8>() && number > 0 {
                    do { log.add(number + 1) }
                } else if let Some(first) = text.chars().next() {
                    match first {
                        '-' => do { log.add("negative") },
                        _ => Kept(text),
                    }
                } else {
                    do { log.add("empty") }
                };
            }
            state Kept(text: String) {
                enter { log.add(text) }
                always => Open;
            }
        }
    }
    let log = Log::default();
    let mut sorter = Sorter::start(&log);
    for item in ["4", "-4", "four", ""] {
        sorter.handle(SorterEvent::Item(item.into()), &log);
    }
    assert_eq!(log.take(), "5, negative, four, empty");
}

#[test]
fn each_outcome_is_already_there_by_itself() {
    fsm! {
        machine Gait(speed: u8, log: &Log) {
            state Moving(limits: Vec<u8> = vec![5]) {
                always => match limits.first() {
                    Some(limit) if speed > *limit => Run(*limit),
                    _ => Walk,
                }
                state Walk { enter { log.add("walk") } }
                state Run(limit: u8) { enter { log.add(limit) } }
            }
        }
    }
    let log = Log::default();
    let mut gait = Gait::start(0, &log);
    for speed in [1, 9, 9, 2, 2] {
        gait.update(ms(1), speed, &log);
    }
    assert_eq!(log.take(), "walk, 5, walk");
}

#[test]
fn fields_are_owned_by_the_outcome_that_leaves() {
    fsm! {
        #[fsm(fields)]
        machine Draft {
            events { Key(char) }
            state Typing(text: String = String::new()) {
                on Key(key) => match (key, text.len()) {
                    ('\n', 1..) => Sent(text),
                    ('\n', _) => do {},
                    (key, _) => do { text.push(key) },
                }
            }
            state Sent(text: String) { on Key => Typing; }
        }
    }
    let mut draft = Draft::start();
    "\nhi\n".chars().for_each(|key| _ = draft.handle(DraftEvent::Key(key)));
    assert!(
        matches!(draft.fields(DraftState::Sent), Some(DraftFields::Sent { text }) if text == "hi")
    );
}

#[test]
fn an_observer_hears_of_the_outcome() {
    struct Targets(Vec<String>);
    impl Hooks<CoinState> for Targets {
        fn on_transition(&mut self, transition: &Transition<CoinState>) {
            self.0.push(format!("{} {}", transition.index, transition.targets));
        }
    }
    fsm! {
        machine Coin(targets: &mut Targets) {
            events { Toss(bool) }
            hooks: targets;
            on Toss(is_heads) => if is_heads { Heads } else { Tails }
            state Heads;
            state Tails;
        }
    }
    let mut targets = Targets(Vec::new());
    let mut coin = Coin::start(&mut targets);
    coin.handle(CoinEvent::Toss(false), &mut targets);
    coin.handle(CoinEvent::Toss(true), &mut targets);
    assert_eq!(targets.0, ["1 Tails", "0 Heads"]);
}

#[test]
fn what_each_outcome_raises_comes_after_its_own_step() {
    fsm! {
        machine Relay(log: &Log) {
            events { Go(bool), Left, Right, Bye }
            on Left do { log.add("left") }
            on Right do { log.add("right") }
            on Bye do { log.add("bye") }
            state Home {
                exit { raise!(Bye) }
                on Go(is_left) => if is_left {
                    Away do { raise!(Left) }
                } else {
                    do { raise!(Right) }
                }
            }
            state Away {
                enter { log.add("away") }
                on Go => Home;
            }
        }
    }
    let log = Log::default();
    let mut relay = Relay::start(&log);
    relay.handle(RelayEvent::Go(false), &log);
    relay.handle(RelayEvent::Go(true), &log);
    assert_eq!(log.take(), "right, away, bye, left");
}

#[test]
fn a_choice_may_read_a_field_that_lies_inside_another() {
    fsm! {
        machine Nest {
            events { Go }
            state Outer(spare: u8 = 0) {
                state Middle(level: u8 = 2) {
                    state Low {
                        on Go => if *level > 1 { if *level > 2 { Low } else { High } } else { Low }
                    }
                    state High { on Go => Aside; }
                }
                state Aside { on Go => Middle; }
            }
        }
    }
    let mut nest = Nest::start();
    nest.handle(NestEvent::Go);
    assert_eq!(nest.state(), NestState::High);
}

#[test]
fn an_arms_guard_may_bind() {
    fsm! {
        machine Shop(log: &Log) {
            events { Buy(u8) }
            state Open(prices: Vec<u8> = vec![3, 5]) {
                on Buy(item) => match usize::from(item) {
                    at if let Some(&price) = prices.get(at) && price > 3 => do {
                        log.add(price);
                        prices.remove(at);
                    },
                    _ => Open do { log.add("sorry") },
                }
            }
        }
    }
    let log = Log::default();
    let mut shop = Shop::start(&log);
    for item in [0, 1, 1] {
        shop.handle(ShopEvent::Buy(item), &log);
    }
    assert_eq!(log.take(), "sorry, 5, sorry");
}
