//! A player comes near the boss, runs away, and returns to shoot it.

use super::{Body, Boss};
use crate::{FRAME, Timeline};
use glam::{Vec2, vec2};

const HOME: Vec2 = vec2(100.0, 10.0);
const RUN_SPEED: f32 = 18.0;

/// Plays the scene.
pub fn demo() -> Timeline {
    let waypoints = [vec2(0.0, 0.0), vec2(12.0, 0.0), vec2(12.0, 12.0), vec2(0.0, 12.0)];
    let mut timeline = Timeline::default();
    let mut player = HOME;
    let mut body = Body::new(30, &waypoints, 7);
    let mut boss = Boss::start(&mut body, &[player]);
    timeline.collect("boss", &mut body.journal);

    let mut approaching = false;
    while !boss.is_finished() {
        timeline.now += FRAME;
        match timeline.now.as_millis() {
            4_000 | 19_000 => {
                timeline.note("player", "runs at the boss");
                approaching = true;
            }
            11_000 => {
                timeline.note("player", "runs away");
                approaching = false;
            }
            16_000 | 24_000 => {
                body.pacified = !body.pacified;
                let remark = if body.pacified { "pacifies the boss" } else { "lifts the spell" };
                timeline.note("player", remark);
            }
            millis @ 24_001.. if millis % 100 == 0 => {
                timeline.note("player", "shoots for 10");
                boss.wound(10, &mut body, &[player]);
            }
            _ => {}
        }

        let (goal, gap) = if approaching { (body.position, 15.0) } else { (HOME, 0.0) };
        if player.distance(goal) > gap {
            player = player.move_towards(goal, RUN_SPEED * FRAME.as_secs_f32());
        }
        boss.frame(FRAME, &mut body, &[player]);
        timeline.collect("boss", &mut body.journal);
    }
    timeline
}
