//! Paints the fight. Each figure's pose comes from its machine's state.

use crate::canvas::Canvas;
use crate::sprites::{self, Figure, GOLD, GREEN, RED, STEEL, WHITE};
use fsm_examples::arena::{Arena, EFFECT_TIME, Effect, EffectKind, FIELD, Hero};
use fsm_examples::boar::{Beast, Boar, EnemyState};
use fsm_examples::boss::{self, BossState};
use fsm_examples::fighter::FighterState;
use fsm_examples::role::RoleState;
use glam::Vec2;
use ratatui::style::Color;
use std::time::Duration;

const FLASH_TIME: Duration = Duration::from_millis(140);
/// The fighter stays in `AttackB` for this long at most.
const WIND_UP_TIME: Duration = Duration::from_secs(3);

pub fn paint(arena: &Arena) -> Canvas {
    let mut canvas = Canvas::new(FIELD, |x, y| ground(arena, x, y));
    for &centre in &arena.hearts {
        Figure { sprite: sprites::HEART, centre, faces_right: true, flash: None }.draw(&mut canvas);
    }

    let mut figures = vec![boss(arena)];
    figures.extend(arena.boars.iter().filter_map(boar));
    figures.extend(arena.archer.iter().map(|archer| Figure {
        sprite: if archer.body.seated { sprites::ARCHER_SEATED } else { sprites::ARCHER_AIMING },
        centre: archer.body.position,
        faces_right: arena.hero.position().x > archer.body.position.x,
        flash: None,
    }));
    figures.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
    figures.iter().for_each(|figure| figure.draw(&mut canvas));
    // These come later, so that they are never lost behind the boss.
    timers(arena, &mut canvas);
    hero(&arena.hero, arena.boss_body.position).draw(&mut canvas);

    for arrow in &arena.arrows {
        for (behind, color) in [(2.0, GREEN), (1.0, STEEL), (0.0, WHITE)] {
            canvas.dot(arrow.position - arrow.heading * behind, color);
        }
    }
    arena.effects.iter().for_each(|it| effect(it, &mut canvas));
    canvas
}

/// Flagstones inside a wall, worn where the boars run.
fn ground(arena: &Arena, x: usize, y: usize) -> Color {
    let (width, height) = (FIELD.x as usize, FIELD.y as usize);
    let is_wall = x == 0 || y == 0 || x == width - 1 || y == height - 1;
    let is_track = arena.boars.iter().any(|it| y.abs_diff(it.body.position.y as usize) <= 3);
    let is_joint = y % 6 == 5 || (x + y / 6 * 6) % 12 == 6;
    let is_tuft = (x * 7 + y * y * 3).is_multiple_of(23);
    Color::Indexed(match (is_wall, is_track) {
        (true, _) => 240,
        (_, true) if is_tuft => 58,
        (_, true) => 236,
        _ if is_joint => 234,
        _ => 235,
    })
}

/// The boss's next blow and the hero's wind-up, each read from its machine's timer.
fn timers(arena: &Arena, canvas: &mut Canvas) {
    if let Some(left) = arena.boss.next_deadline()
        && arena.boss.is_in(BossState::Melee)
    {
        let swung = 1.0 - left.div_duration_f32(arena.boss_body.swing_time);
        canvas.arc(arena.boss_body.position, boss::REACH + 2.0, 1.0, Color::Indexed(52));
        canvas.arc(arena.boss_body.position, boss::REACH + 2.0, swung, RED);
    }
    if let Some(left) = arena.hero.player.fighter.next_deadline()
        && arena.hero.is_guarding()
    {
        let wound_up = 1.0 - left.div_duration_f32(WIND_UP_TIME);
        for x in (0..9_u8).map(f32::from) {
            let color = if x < 9.0 * wound_up { GOLD } else { Color::Indexed(240) };
            canvas.dot(arena.hero.position() + Vec2::new(x - 4.0, 4.0), color);
        }
    }
}

fn hero(hero: &Hero, boss: Vec2) -> Figure {
    let to_boss = boss - hero.position();
    let is_at_bay = to_boss.length() < 15.0 && !hero.player.fighter.is_in(FighterState::Move);
    let facing = if is_at_bay { to_boss } else { hero.player.body.heading };
    let animator = &hero.character.animator;
    let sprite = match hero.character.role.state() {
        RoleState::Die => sprites::HERO_DOWN,
        _ if hero.is_guarding() => sprites::HERO_GUARD,
        RoleState::Attack if animator.progress() < 0.6 => sprites::HERO_ATTACK,
        RoleState::Run if animator.progress().fract() < 0.5 => sprites::HERO_STRIDE,
        RoleState::Idle | RoleState::Run | RoleState::Attack | RoleState::Hurt => {
            sprites::HERO_IDLE
        }
    };
    Figure {
        sprite,
        centre: hero.position(),
        faces_right: facing.x >= 0.0,
        flash: hero.character.role.is_in(RoleState::Hurt).then_some(RED),
    }
}

fn boss(arena: &Arena) -> Figure {
    let body = &arena.boss_body;
    let was_hit = arena.effects.iter().any(|effect| {
        matches!(effect.kind, EffectKind::FoeHurt(_))
            && effect.age < FLASH_TIME
            && effect.position.distance(body.position) < 2.0
    });
    let sprite = match arena.boss.state() {
        BossState::Dead => sprites::BOSS_DOWN,
        BossState::Melee | BossState::Slam => sprites::BOSS_SWINGING,
        _ => sprites::BOSS,
    };
    let flash = was_hit.then_some(WHITE);
    Figure { sprite, centre: body.position, faces_right: body.heading.x >= 0.0, flash }
}

fn boar(Beast { enemy, body }: &Beast<Boar>) -> Option<Figure> {
    let enemy = enemy.as_ref().filter(|enemy| !enemy.is_finished())?;
    Some(Figure {
        sprite: if body.charging { sprites::BOAR_CHARGING } else { sprites::BOAR },
        centre: body.position,
        faces_right: body.faces_right,
        flash: enemy.is_in(EnemyState::Hurt).then_some(WHITE),
    })
}

fn effect(&Effect { kind, position, age }: &Effect, canvas: &mut Canvas) {
    let rising = position - Vec2::Y * (6.0 + 4.0 * age.div_duration_f32(EFFECT_TIME));
    match kind {
        EffectKind::Sweep(reach) if age < FLASH_TIME => {
            canvas.arc(position, reach - 1.0, (age * 2).div_duration_f32(FLASH_TIME), STEEL);
        }
        EffectKind::Sweep(_) => {}
        EffectKind::FoeHurt(damage) => canvas.label(rising, damage.to_string(), GOLD),
        EffectKind::HeroHurt(damage) => canvas.label(rising, format!("-{damage}"), RED),
        EffectKind::Healed(gain) => canvas.label(rising, format!("+{gain}"), GREEN),
    }
}
