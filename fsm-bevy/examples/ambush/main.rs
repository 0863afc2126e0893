//! A fight without a window. Wolves and an ogre share one attack, and only two may use it at once. Blows
//! freeze their victims, a menu pauses the game, and a save from mid-fight plays on in a new world.

mod enemy;
mod fight;
mod save;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
use enemy::{AttackState, Enemy, EnemyState, Kind, Ogre, Wolf};
use fight::{Attacking, Blow, Gap, Health, Hero, HitStop, Rank, Swordplay, Waiting};
use fsm_bevy::{Clock, Entered, Fsm, FsmCommands, FsmPlugin, FsmSystems, Resumed};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(20);

fsm_core::fsm! {
    #[fsm(drive)]
    machine Menu(time: &mut ResMut<'_, Time<Virtual>>) {
        events { Escape }
        state Playing { on Escape => Paused; }
        state Paused {
            enter { time.pause() }
            exit { time.unpause() }
            after 1s => Playing;
        }
    }
}

/// What a renderer would be playing.
#[derive(Component)]
struct Animation(AttackState);

fn enemies<K: Kind>() -> FsmPlugin<Enemy<K>> {
    FsmPlugin::new().mark::<Waiting>(EnemyState::Circle).mark::<Attacking>(EnemyState::Swing)
}

fn game() -> App {
    use fight::{direct, react, thaw, wound};
    let mut app = App::new();
    app.add_plugins((TimePlugin, enemies::<Wolf>(), enemies::<Ogre>()))
        .add_plugins((FsmPlugin::<Swordplay>::new(), FsmPlugin::<Menu>::new().clock(Clock::Real)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .add_message::<Blow>()
        .configure_sets(
            Update,
            (
                FsmSystems::of::<Swordplay>(),
                FsmSystems::of::<Enemy<Wolf>>(),
                FsmSystems::of::<Enemy<Ogre>>(),
            )
                .chain(),
        )
        .add_systems(
            Update,
            (thaw, wound, react::<Wolf>, react::<Ogre>, direct::<Ogre>, direct::<Wolf>)
                .chain()
                .after(FsmSystems),
        )
        .add_observer(|it: On<Entered<AttackState>>, mut commands: Commands| {
            commands.entity(it.entity).insert(Animation(it.state));
        })
        .add_observer(|it: On<Resumed<AttackState>>, mut commands: Commands| {
            commands.entity(it.entity).insert(Animation(it.state));
        });
    // Bevy's first frame has no length.
    app.update();
    app
}

fn ambush(world: &mut World) {
    world.spawn((Rank(0), Hero, Health(100), Fsm::<Swordplay>::new()));
    for rank in 1..=4 {
        world.spawn((Rank(rank), Health(9), Gap(f32::from(rank) + 2.0), Fsm::<Enemy<Wolf>>::new()));
    }
    world.spawn((Rank(5), Health(15), Gap(4.0))).start_in::<Enemy<Ogre>>([EnemyState::Asleep]);
}

/// Runs a frame, and says what each fighter is doing.
fn frame(app: &mut App) -> String {
    app.update();
    let world = app.world_mut();
    let mut fighters = world.query::<(&Rank, &Health, EntityRef)>();
    let describe = |(_, health, fighter): (_, &Health, EntityRef<'_>)| {
        let wolf = fighter.get::<Fsm<Enemy<Wolf>>>().and_then(Fsm::state);
        let ogre = fighter.get::<Fsm<Enemy<Ogre>>>().and_then(Fsm::state);
        let doing = match (wolf.or(ogre), fighter.get::<Animation>()) {
            (Some(EnemyState::Swing), Some(animation)) => animation.0.name(),
            (state, _) => state.map_or("Hero", EnemyState::name),
        };
        let frozen = if fighter.contains::<HitStop>() { '*' } else { ' ' };
        format!("{doing:>7} {:<3}{frozen}", health.0)
    };
    fighters.iter(world).sort::<&Rank>().map(describe).collect()
}

fn frames(app: &mut App, count: usize) -> Vec<String> {
    (0..count).map(|_| frame(app)).collect()
}

fn pause(app: &mut App) {
    app.world_mut().spawn(Fsm::<Menu>::new()).send::<Menu>(MenuEvent::Escape);
}

fn show(title: &str, frames: &[String]) {
    println!("{title}");
    frames.iter().step_by(25).for_each(|frame| println!("  {frame}"));
}

fn main() -> serde_json::Result<()> {
    let mut app = game();
    ambush(app.world_mut());
    show("Twice a second, with a star for hit-stop:", &frames(&mut app, 100));
    pause(&mut app);
    show("The menu pauses the game, and closes on the real clock:", &frames(&mut app, 100));

    let (level, mut other) = (save::save(app.world_mut())?, game());
    save::load(other.world_mut(), &level)?;
    let (played_on, loaded) = (frames(&mut app, 400), frames(&mut other, 400));
    show("Saved, and loaded into a new world:", &loaded);
    println!("The first world did {}.", if played_on == loaded { "the same" } else { "not" });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(count: usize) -> App {
        let mut app = game();
        ambush(app.world_mut());
        frames(&mut app, count);
        app
    }

    #[test]
    fn a_save_from_any_moment_plays_on_identically_in_a_new_world() {
        let whole = frames(&mut after(0), 500);
        assert!(whole.iter().any(|it| it.contains('*') && it.contains("WindUp")));
        let mut app = after(0);
        for at in (0..350).step_by(7) {
            let mut other = game();
            // So that no fighter has the entity that it had.
            other.world_mut().spawn_batch([(); 9]);
            save::load(other.world_mut(), &save::save(app.world_mut()).unwrap()).unwrap();
            assert_eq!(frames(&mut other, 150), whole[at..at + 150], "saved after {at} frames");
            frames(&mut app, 7);
        }
    }

    #[test]
    fn both_kinds_attack_but_never_more_than_two_at_once() {
        let (mut app, mut most, mut has_ogre_swung) = (after(0), 0, false);
        for _ in 0..600 {
            app.update();
            let world = app.world_mut();
            let mut attackers = world.query_filtered::<Has<Fsm<Enemy<Ogre>>>, With<Attacking>>();
            most = most.max(attackers.iter(world).count());
            has_ogre_swung |= attackers.iter(world).any(|is_ogre| is_ogre);
        }
        assert_eq!((most, has_ogre_swung), (fight::MOST_ATTACKERS, true));
    }

    #[test]
    fn a_pause_only_delays_the_fight() {
        let (mut app, mut unpaused) = (after(60), frames(&mut after(60), 100));
        let before = frame(&mut app);
        pause(&mut app);
        let paused = frames(&mut app, 149);
        assert!(paused[..50].iter().all(|it| *it == before));
        assert_eq!(paused[50..], unpaused.split_off(1));
    }

    #[test]
    fn the_whole_game_runs() {
        main().unwrap();
    }
}
