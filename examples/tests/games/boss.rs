use crate::{frames, route};
use fsm_chart::diagnostic::Severity;
use fsm_chart::lint::Lint;
use fsm_examples::FRAME;
use fsm_examples::boss::BossEvent::{LostPlayer, NoHealth, ReachPlayer, SawPlayer};
use fsm_examples::boss::BossState::{Chase, Dead, Hunt, Melee, Patrol, Slam};
use fsm_examples::boss::{self, Blow, Body, Boss, BossState, BossTarget};
use glam::{Vec2, vec2};

const FAR: Vec2 = vec2(500.0, 0.0);
const WAYPOINTS: [Vec2; 3] = [vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(0.0, 10.0)];

/// A boss in that state. If it is hunting, its prey is the first player.
fn boss_in(state: BossState) -> (Boss, Body) {
    let mut body = Body::new(30, &WAYPOINTS, 1);
    let hunt = (state.parent() == Some(Hunt)).then_some(BossTarget::Hunt(0));
    let boss = Boss::place_in(hunt.into_iter().chain([state.into()]), &mut body, &[FAR]);
    (boss.expect("the states go together"), body)
}

#[test]
fn follows_the_table() {
    for (from, targets) in [
        (Patrol, [Patrol, Patrol, Patrol, Dead]),
        (Chase, [Chase, Melee, Patrol, Dead]),
        (Melee, [Chase, Melee, Patrol, Dead]),
        (Slam, [Slam, Slam, Patrol, Dead]),
        (Dead, [Dead; 4]),
    ] {
        let reached = [SawPlayer, ReachPlayer, LostPlayer, NoHealth].map(|event| {
            let (mut boss, mut body) = boss_in(from);
            boss.handle(event, &mut body, &[FAR]);
            boss.state()
        });
        assert_eq!(reached, targets, "from {from}");
    }
}

#[test]
fn sees_for_40_units_and_reaches_for_5() {
    for (from, distance, to) in [
        (Patrol, 40.1, Patrol),
        (Patrol, 40.0, Chase),
        (Patrol, 1.0, Chase),
        (Chase, 40.1, Patrol),
        (Chase, 5.1, Chase),
        (Chase, 5.0, Melee),
        (Melee, 5.0, Melee),
        (Melee, 5.1, Chase),
        (Melee, 40.1, Patrol),
    ] {
        let (mut boss, mut body) = boss_in(from);
        boss.frame(FRAME, &mut body, &[vec2(distance, 0.0)]);
        assert_eq!(boss.state(), to, "from {from} at {distance}");
    }
}

#[test]
fn the_state_that_reasoning_chose_acts_in_the_same_frame() {
    let (mut boss, mut body) = boss_in(Patrol);
    boss.frame(FRAME, &mut body, &[vec2(20.0, 0.0)]);
    assert_eq!(body.position, vec2(body.chase_speed * FRAME.as_secs_f32(), 0.0));
}

#[test]
fn picks_another_waypoint_once_within_2_units() {
    let (mut boss, mut body) = boss_in(Patrol);
    let mut visited = Vec::new();
    for _ in frames(60_000) {
        let (goal, position) = (body.waypoint(), body.position);
        boss.frame(FRAME, &mut body, &[FAR]);
        assert_eq!(body.waypoint() != goal, position.distance(goal) <= 2.0);
        visited.extend(Some(goal).filter(|&goal| goal != body.waypoint()));
    }
    assert!(visited.len() > 15 && WAYPOINTS.iter().all(|it| visited.contains(it)), "{visited:?}");
}

#[test]
fn strikes_once_a_second_while_in_reach() {
    let (mut boss, mut body) = boss_in(Melee);
    frames(2_500).for_each(|_| boss.frame(FRAME, &mut body, &[Vec2::X]));
    frames(2_500).for_each(|_| boss.frame(FRAME, &mut body, &[FAR]));
    assert_eq!(body.blows, [Blow::Club; 2]);
}

#[test]
fn every_third_blow_is_a_slam_that_winds_it_for_a_second() {
    let (mut boss, mut body) = boss_in(Melee);
    frames(4_380).for_each(|_| boss.frame(FRAME, &mut body, &[Vec2::X]));
    assert_eq!(body.blows, [Blow::Club, Blow::Club, Blow::Slam]);
    assert_eq!((boss.state(), boss.next_deadline()), (Slam, Some(FRAME)));
    frames(40).for_each(|_| boss.frame(FRAME, &mut body, &[Vec2::X]));
    assert_eq!(boss.state(), Melee);
}

#[test]
fn a_slam_lands_only_after_its_wind_up() {
    for (millis, blows) in [(380, &[][..]), (400, &[Blow::Slam])] {
        let (mut boss, mut body) = boss_in(Slam);
        frames(millis).for_each(|_| boss.frame(FRAME, &mut body, &[Vec2::X]));
        frames(2_000).for_each(|_| boss.frame(FRAME, &mut body, &[FAR]));
        assert_eq!(body.blows, blows);
    }
}

#[test]
fn hunts_the_nearest_player_and_keeps_to_that_one_until_it_is_lost() {
    let (mut boss, mut body) = boss_in(Patrol);
    let (east, west) = (vec2(30.0, 0.0), vec2(-35.0, 0.0));
    let mut heading_after = |players: &[Vec2]| {
        frames(1_000).for_each(|_| boss.frame(FRAME, &mut body, players));
        (boss.state(), body.heading.x.round())
    };
    assert_eq!(heading_after(&[west, east, FAR]), (Chase, 1.0));
    assert_eq!(heading_after(&[Vec2::NEG_X, east, FAR]), (Chase, 1.0));
    assert_eq!(heading_after(&[vec2(-15.0, 0.0)]), (Chase, -1.0));
    assert_eq!(heading_after(&[]).0, Patrol);
}

#[test]
fn a_pacified_boss_does_not_see_the_player() {
    for state in [Patrol, Chase, Melee, Slam] {
        let (mut boss, mut body) = boss_in(state);
        body.pacified = true;
        boss.frame(FRAME, &mut body, &[Vec2::X]);
        assert_eq!(boss.state(), Patrol);
    }
}

#[test]
fn a_chase_that_forgets_no_health_does_not_compile() {
    let errors = |source: &str| {
        let machine = crate::machine(source).collect::<Vec<_>>().join("\n");
        fsm_check::compile(machine.parse().expect("it is made of tokens")).diagnostics
    };
    let (source, death) = (include_str!("../../src/boss/mod.rs"), "on NoHealth => Dead;");
    assert!(errors(source).is_empty());

    let mut forgetful = source.replace(death, "");
    for state in ["state Patrol {", "state Melee {", "state Slam {"] {
        forgetful = forgetful.replace(state, &format!("{state} {death}"));
    }
    let [error] = &errors(&forgetful)[..] else { panic!("there should be one error") };
    assert_eq!((error.severity, error.lint), (Severity::Error, Some(Lint::UnhandledEvent)));
    assert!(error.message.contains("Chase") && error.message.contains("NoHealth"));
}

#[test]
fn can_be_killed_in_every_state() {
    for state in [Patrol, Chase, Melee, Slam] {
        let (mut boss, mut body) = boss_in(state);
        boss.wound(29, &mut body, &[Vec2::X]);
        assert_eq!(boss.state(), state);
        boss.wound(29, &mut body, &[Vec2::X]);
        frames(2_000).for_each(|_| boss.frame(FRAME, &mut body, &[Vec2::X]));
        assert_eq!((boss.state(), body.position, body.blows), (Dead, Vec2::ZERO, vec![]));
    }
}

#[test]
fn the_demo_kills_it_in_a_chase() {
    assert_eq!(route(&boss::demo(), "boss"), "Patrol Chase Melee Chase Patrol Chase Dead");
}
