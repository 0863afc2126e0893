//! A whole level as JSON, and back into another world.

use crate::enemy::{Enemy, Ogre, Wolf};
use crate::fight::{Gap, Health, Hero, HitStop, Rank, Swordplay};
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use fsm_bevy::{Fsm, TimeScale};
use serde::Deserialize;

#[derive(Deserialize)]
struct Fighter(
    Entity,
    Rank,
    Health,
    Option<Gap>,
    Option<HitStop>,
    Option<Fsm<Swordplay>>,
    Option<Fsm<Enemy<Wolf>>>,
    Option<Fsm<Enemy<Ogre>>>,
);

type Borrowed<'a> = (
    Entity,
    &'a Rank,
    &'a Health,
    Option<&'a Gap>,
    Option<&'a HitStop>,
    Option<&'a Fsm<Swordplay>>,
    Option<&'a Fsm<Enemy<Wolf>>>,
    Option<&'a Fsm<Enemy<Ogre>>>,
);

/// Markers are left out, as the plugins put them back.
pub fn save(world: &mut World) -> serde_json::Result<String> {
    serde_json::to_string(&Vec::from_iter(world.query::<Borrowed<'_>>().iter(world)))
}

pub fn load(world: &mut World, level: &str) -> serde_json::Result<()> {
    let fighters: Vec<Fighter> = serde_json::from_str(level)?;
    let new = fighters.iter().map(|fighter| (fighter.0, world.spawn_empty().id()));
    let mut entities = EntityHashMap::from_iter(new);
    for Fighter(old, rank, health, gap, hit_stop, hero, mut wolf, mut ogre) in fighters {
        wolf.map_entities(&mut entities);
        ogre.map_entities(&mut entities);
        let mut fighter = world.entity_mut(entities[&old]);
        fighter.insert((rank, health));
        insert_any(&mut fighter, gap);
        insert_any(&mut fighter, hit_stop.map(|it| (it, TimeScale(0.0))));
        insert_any(&mut fighter, hero.map(|it| (it, Hero)));
        insert_any(&mut fighter, wolf);
        insert_any(&mut fighter, ogre);
    }
    Ok(())
}

fn insert_any(entity: &mut EntityWorldMut<'_>, bundle: Option<impl Bundle>) {
    if let Some(bundle) = bundle {
        entity.insert(bundle);
    }
}
