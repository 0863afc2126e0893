use crate::{frames, route};
use fsm_examples::arena::{self, Arena, Command, FIELD, HERO_HEALTH, RunningTimer, Verdict};
use fsm_examples::fighter::FighterState;
use fsm_examples::role::RoleState;
use glam::Vec2;
use std::time::Duration;

fn run(arena: &mut Arena, millis: u128) {
    frames(millis).for_each(|_| arena.step());
}

#[test]
fn the_scripted_fight_ends_in_the_bosss_death_and_moves_every_machine() {
    let timeline = arena::demo();
    assert!(route(&timeline, "boss").ends_with("Dead"));
    assert!(timeline.to_string().ends_with("the fighter wins\n"));
    for (actor, states) in [
        ("fighter", &["Wait", "Move", "AttackA", "AttackB", "Power"][..]),
        ("role", &["Idle", "Run", "Attack", "Hurt"]),
        ("boss", &["Patrol", "Chase", "Melee"]),
        ("archer", &["Idle", "Attack"]),
        ("boar 2", &["Walk", "Wait"]),
    ] {
        let route = route(&timeline, actor);
        assert!(states.iter().all(|state| route.split(' ').any(|it| it == *state)), "{route}");
    }
}

#[test]
fn standing_still_loses_whichever_key_is_hammered() {
    for command in [Command::Release, Command::Jab, Command::WindUp] {
        let mut arena = Arena::new();
        for _ in frames(90_000) {
            arena.hero.command(command);
            arena.step();
        }
        assert_eq!(arena.verdict(), Some(Verdict::Lost), "{command:?}");
    }
}

#[test]
fn a_dead_hero_stays_down() {
    let mut arena = Arena::new();
    run(&mut arena, 60_000);
    let grave = arena.hero.position();
    arena.hero.command(Command::Walk(Vec2::X));
    run(&mut arena, 1_000);
    assert_eq!((arena.hero.position(), arena.hero.character.role.state()), (grave, RoleState::Die));
}

#[test]
fn winding_up_on_the_move_stops_the_fighter_first() {
    let mut arena = Arena::new();
    arena.hero.command(Command::Walk(Vec2::X));
    run(&mut arena, 100);
    arena.hero.command(Command::WindUp);
    run(&mut arena, 40);
    assert_eq!(arena.hero.player.fighter.state(), FighterState::AttackB);
}

#[test]
fn a_fallen_archer_is_stopped_and_leaves_a_heart() {
    let mut arena = Arena::new();
    let post = arena.archer.as_ref().expect("it starts alive").body.position;
    arena.hero.player.body.position = post + 8.0 * Vec2::X;
    for _ in frames(900) {
        arena.hero.command(Command::Jab);
        arena.step();
    }
    assert_eq!((&arena.inspect()[3].active, &arena.hearts), (&vec![], &vec![post]));

    (arena.hero.health, arena.hero.player.body.position) = (50, post);
    arena.step();
    assert_eq!((arena.hero.health, arena.hearts.len()), (70, 0));
}

#[test]
fn inspection_shows_states_timers_and_steps() {
    let mut arena = Arena::new();
    arena.hero.command(Command::Walk(Vec2::X));
    run(&mut arena, 520);
    let [fighter, .., boar] = arena.inspect();
    let timer =
        RunningTimer { transition: "after 3s => Wait".into(), left: Duration::from_millis(2_500) };
    assert_eq!((fighter.active, fighter.timers), (vec!["Move"], vec![timer]));
    assert_eq!(fighter.recent[0].1.to_string(), "Wait => Move");
    assert_eq!(boar.active, ["Patrol", "Walk"]);
}

#[test]
fn random_play_keeps_the_hero_on_the_field() {
    let mut dice = fastrand::Rng::with_seed(3);
    let walks = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(Command::Walk);
    let commands = [&walks[..], &[Command::Jab, Command::WindUp, Command::Release]].concat();
    for _ in 0..10 {
        let mut arena = Arena::new();
        for _ in 0..100 {
            arena.hero.command(commands[dice.usize(..commands.len())]);
            run(&mut arena, dice.u128(..1_000));
            let position = arena.hero.position();
            assert!(position.cmpgt(Vec2::ZERO).all() && position.cmplt(FIELD).all());
            assert!(arena.hero.health <= HERO_HEALTH);
        }
    }
}
