//! Two kinds of enemy, and the attack that they share.

use crate::fight::{Blow, Gap, Hero};
use bevy_ecs::prelude::*;
use fsm_bevy::Announcer;
use std::time::Duration;

pub trait Kind: Send + Sync + 'static {
    const SPEED: f32;
    const WIND_UP: Duration;
    const DAMAGE: i32;
}

pub struct Wolf;

impl Kind for Wolf {
    const SPEED: f32 = 6.0;
    const WIND_UP: Duration = Duration::from_millis(300);
    const DAMAGE: i32 = 2;
}

pub struct Ogre;

impl Kind for Ogre {
    const SPEED: f32 = 2.5;
    const WIND_UP: Duration = Duration::from_millis(900);
    const DAMAGE: i32 = 7;
}

#[derive(Clone, Copy)]
pub enum Order {
    Attack,
    Hit,
    Die,
}

fsm_core::fsm! {
    #[fsm(child, serde)]
    pub machine Attack(
        blow: Blow,
        wind_up: Duration,
        blows: &mut MessageWriter<'_, Blow>,
        announcer: &mut Announcer<AttackState>,
    ) {
        hooks: announcer;
        state WindUp { after wind_up => Strike; }
        state Strike {
            enter { blows.write(blow); }
            after 200ms => Over;
        }
        final state Over;
    }

    // `generic` makes `Enemy<Wolf>` and `Enemy<Ogre>` two types, and so two components.
    #[fsm(drive, generic, serde, start_in)]
    pub machine Enemy<K: Kind>(
        gap: &mut Mut<'_, Gap>,
        heroes: &Query<'_, '_, Entity, With<Hero>>,
        blows: &mut MessageWriter<'_, Blow>,
        announcer: &mut Announcer<AttackState>,
    ) {
        events: Order;
        state Alive {
            on Die => Dead;
            state Lurk { when let Some(prey) = heroes.iter().next() => Hunt(prey); }
            // Only `start_in` leads here.
            #[fsm(allow(unreachable_state))]
            state Asleep { after 2s => Lurk; }
            state Hunt(prey: Entity) {
                on Hit => Reel do { gap.0 += 1.5 }
                state Close {
                    update(dt) { gap.0 -= K::SPEED * dt.as_secs_f32() }
                    when gap.0 < 1.0 => Circle;
                }
                state Circle { on Attack => Swing; }
                state Swing {
                    run attack: Attack(
                        Blow { victim: *prey, damage: K::DAMAGE },
                        K::WIND_UP,
                        blows,
                        announcer,
                    );
                    done => Reel;
                }
                state Reel { after 400ms => Close; }
            }
        }
        final state Dead;
    }
}
