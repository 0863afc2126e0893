use crate::{by_hand, frames, variant};
use fsm_examples::FRAME;
use fsm_examples::fighter::FighterState::{AttackA, AttackB, Move, Power, Wait};
use fsm_examples::fighter::Key::{LeftClick, RightClick, Space, W};
use fsm_examples::fighter::{self, Blow, Body, Fighter, FighterState, Key, Player};
use glam::Vec2;
use std::collections::BTreeSet;
use std::time::Duration;

const KEYS: [Key; 4] = [W, LeftClick, RightClick, Space];

fn player() -> Player {
    Player::new(Body::new(Vec2::ZERO))
}

fn press(player: &mut Player, key: Key) {
    player.press(key);
    player.frame(FRAME);
}

fn wait(player: &mut Player, millis: u128) -> FighterState {
    frames(millis).for_each(|_| player.frame(FRAME));
    player.fighter.state()
}

#[test]
fn follows_the_table() {
    for (first, targets) in [
        (Space, [Move, AttackA, AttackB, Wait]),
        (W, [Move, AttackA, Move, Move]),
        (RightClick, [AttackB, AttackB, AttackB, Power]),
    ] {
        let reached = KEYS.map(|key| {
            let mut player = player();
            press(&mut player, first);
            press(&mut player, key);
            player.fighter.state()
        });
        assert_eq!(reached, targets, "after {first:?}");
    }
}

#[test]
fn handles_one_key_a_frame_and_loses_none_to_a_blow() {
    let mut player = player();
    [LeftClick, RightClick, Space, W].into_iter().for_each(|key| player.press(key));
    let states = [20, 20, 20, 280, 20].map(|millis| wait(&mut player, millis));
    assert_eq!(states, [AttackA, AttackB, Power, Power, Move]);
    assert_eq!(player.body.blows, [Blow::Jab, Blow::Power { charged: FRAME }]);
}

#[test]
fn a_full_queue_turns_away_the_newest_key() {
    let mut player = player();
    (0..20).for_each(|_| player.press(LeftClick));
    wait(&mut player, 1_000);
    assert_eq!(player.body.blows.len(), 8);
}

#[test]
fn a_wind_up_ends_after_3_seconds_with_no_blow() {
    let mut player = player();
    press(&mut player, RightClick);
    assert_eq!([wait(&mut player, 2_980), wait(&mut player, 20)], [AttackB, Wait]);
    assert_eq!(player.body.blows, []);
}

#[test]
fn the_first_moves_timeout_does_not_end_the_second_move() {
    let timeline = fighter::demo();
    let steps = timeline.steps("fighter").map(|(at, step)| (at.as_millis(), step.to[0]));
    assert_eq!(
        steps.skip(1).take(5).collect::<Vec<_>>(),
        [(0, "Move"), (1_000, "AttackA"), (1_020, "Wait"), (2_000, "Move"), (5_000, "Wait")]
    );
}

#[test]
fn behaves_like_the_hand_written_machine() {
    let mut dice = fastrand::Rng::with_seed(1);
    let (mut body, mut hand_body) = (Body::new(Vec2::ZERO), Body::new(Vec2::ZERO));
    let (mut fighter, mut hand) = (Fighter::start(&mut body), by_hand::fighter::Fighter::Wait);
    let mut visited = BTreeSet::new();
    for _ in 0..20_000 {
        if dice.u8(..3) == 0 {
            let key = KEYS[dice.usize(..4)];
            fighter.handle(key, &mut body);
            hand.handle(key, &mut hand_body);
        } else {
            let dt = Duration::from_millis(100 * dice.u64(..10));
            fighter.update(dt, &mut body);
            hand.update(dt, &mut hand_body);
        }
        assert_eq!(fighter.state().name(), variant(hand));
        assert_eq!(body.position, hand_body.position);
        visited.insert(fighter.state());
    }
    assert_eq!(body.blows, hand_body.blows);
    assert_eq!(visited.len(), FighterState::ALL.len());
}
