//! The systems around the machines: who may attack, and what a blow does.

use crate::enemy::{Enemy, Kind, Order};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use fsm_bevy::{Fsm, FsmCommands, TimeScale};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MOST_ATTACKERS: usize = 2;
const HIT_STOP: Duration = Duration::from_millis(100);

/// It breaks ties, since neither entities nor the order of a query outlast a save.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank(pub u8);

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Health(pub i32);

/// How far an enemy is from the hero.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Gap(pub f32);

/// How much longer an entity is frozen by a blow.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct HitStop(pub Duration);

#[derive(Component)]
pub struct Hero;

#[derive(Component, Default)]
pub struct Waiting;

#[derive(Component, Default)]
pub struct Attacking;

#[derive(Message, Clone, Copy)]
pub struct Blow {
    pub victim: Entity,
    pub damage: i32,
}

fsm_core::fsm! {
    #[fsm(drive, serde)]
    pub machine Swordplay(
        threats: &Query<'_, '_, (&Rank, Entity), With<Attacking>>,
        blows: &mut MessageWriter<'_, Blow>,
    ) {
        state Guard {
            when let Some((_, victim)) = threats.iter().min() for 350ms => Recover do {
                blows.write(Blow { victim, damage: 3 });
            }
        }
        state Recover { after 500ms => Guard; }
    }
}

type Candidate<K> = (With<Waiting>, With<Fsm<Enemy<K>>>);

/// Lets the foremost of one kind attack, while there is room. The markers are right as soon as an
/// event has been taken, so the next kind's turn counts these.
pub fn direct<K: Kind>(
    waiting: Query<(&Rank, Entity), Candidate<K>>,
    attacking: Query<(), With<Attacking>>,
    mut commands: Commands,
) {
    for (_, enemy) in waiting.iter().sort::<&Rank>().take(MOST_ATTACKERS - attacking.count()) {
        commands.entity(enemy).send::<Enemy<K>>(Order::Attack);
    }
}

pub fn wound(
    mut blows: MessageReader<Blow>,
    mut healths: Query<&mut Health>,
    mut commands: Commands,
) {
    for blow in blows.read() {
        let Ok(mut health) = healths.get_mut(blow.victim) else { continue };
        health.0 -= blow.damage;
        commands.entity(blow.victim).insert((HitStop(HIT_STOP), TimeScale(0.0)));
    }
}

pub fn react<K: Kind>(
    mut blows: MessageReader<Blow>,
    healths: Query<&Health, With<Fsm<Enemy<K>>>>,
    mut commands: Commands,
) {
    for blow in blows.read() {
        let Ok(health) = healths.get(blow.victim) else { continue };
        let order = if health.0 > 0 { Order::Hit } else { Order::Die };
        commands.entity(blow.victim).send::<Enemy<K>>(order);
    }
}

pub fn thaw(time: Res<Time>, mut frozen: Query<(Entity, &mut HitStop)>, mut commands: Commands) {
    for (entity, mut left) in &mut frozen {
        left.0 = left.0.saturating_sub(time.delta());
        if left.0.is_zero() {
            commands.entity(entity).remove::<(HitStop, TimeScale)>();
        }
    }
}
