use super::ours::SoldierEvent::{self, Aim, Faster, Fire, Hit, Rest};
use super::ours::SoldierState as Name;
use super::{EVENTS, Scene, Trail};
use crate::cases::regions::{Arms, Body, Legs};

enum Soldier {
    Active { legs: Legs, arms: Arms },
    Down,
}

impl Soldier {
    #[inline]
    fn start(Scene { trail, .. }: &mut Scene) -> Self {
        for state in [Name::Active, Name::Legs, Name::Stand, Name::Arms, Name::Lowered] {
            trail.enter(state);
        }
        Self::Active { legs: Legs::Stand, arms: Arms::Lowered }
    }

    #[inline]
    fn handle(&mut self, event: SoldierEvent, scene: &mut Scene) {
        let Self::Active { legs, arms } = self else {
            if let Rest = event {
                scene.trail.exit(Name::Down);
                scene.trail.transition(Name::Down);
                *self = Self::start(scene);
            }
            return;
        };
        match (event, *legs, *arms) {
            (Faster, Legs::Stand, _) => step(legs, Legs::Walk, |_| {}, scene),
            (Faster, Legs::Walk, _) => step(legs, Legs::Run, |body| body.stride(3), scene),
            (Aim, _, Arms::Lowered) => step(arms, Arms::Aiming, |_| {}, scene),
            (Fire, _, Arms::Aiming) => step(arms, Arms::Reloading, Body::shoot, scene),
            (Hit(force), Legs::Run, _) if scene.body.yields_to(force) => {
                for state in [arms.name(), Name::Arms, Name::Run, Name::Legs, Name::Active] {
                    scene.trail.exit(state);
                }
                scene.trail.transition(Name::Run);
                scene.body.stumble(force);
                scene.trail.enter(Name::Down);
                *self = Self::Down;
            }
            (Hit(force), Legs::Walk, Arms::Aiming) => {
                report_both(
                    [Name::Walk, Name::Aiming],
                    [Name::Stand, Name::Lowered],
                    &mut scene.trail,
                );
                scene.body.stumble(force);
                scene.body.flinch(force);
                (*legs, *arms) = (Legs::Stand, Arms::Lowered);
            }
            (Hit(force), Legs::Walk, _) => {
                step(legs, Legs::Stand, |body| body.stumble(force), scene)
            }
            (Hit(force), _, Arms::Aiming) => {
                step(arms, Arms::Lowered, |body| body.flinch(force), scene)
            }
            (Rest, Legs::Run, Arms::Reloading) => {
                report_both(
                    [Name::Run, Name::Reloading],
                    [Name::Walk, Name::Aiming],
                    &mut scene.trail,
                );
                scene.body.stride(1);
                scene.body.load();
                (*legs, *arms) = (Legs::Walk, Arms::Aiming);
            }
            (Rest, Legs::Run, _) => step(legs, Legs::Walk, |body| body.stride(1), scene),
            (Rest, _, Arms::Reloading) => step(arms, Arms::Aiming, Body::load, scene),
            _ => {}
        }
    }
}

/// Moves one region.
#[inline]
fn step<R: Region>(region: &mut R, target: R, action: impl FnOnce(&mut Body), scene: &mut Scene) {
    scene.trail.exit(region.name());
    scene.trail.transition(region.name());
    action(&mut scene.body);
    scene.trail.enter(target.name());
    *region = target;
}

/// Tells the observer of a step in which both regions move. It cannot see the actions between.
#[inline]
fn report_both([legs, arms]: [Name; 2], [next_legs, next_arms]: [Name; 2], trail: &mut Trail) {
    trail.exit(arms);
    trail.exit(legs);
    trail.transition(legs);
    trail.transition(arms);
    trail.enter(next_legs);
    trail.enter(next_arms);
}

trait Region: Copy {
    /// What the observer calls the region's active state.
    fn name(self) -> Name;
}

impl Region for Legs {
    #[inline]
    fn name(self) -> Name {
        match self {
            Self::Stand => Name::Stand,
            Self::Walk => Name::Walk,
            Self::Run => Name::Run,
        }
    }
}

impl Region for Arms {
    #[inline]
    fn name(self) -> Name {
        match self {
            Self::Lowered => Name::Lowered,
            Self::Aiming => Name::Aiming,
            Self::Reloading => Name::Reloading,
        }
    }
}

bench! {
    machine: Soldier,
    context: Scene,
    events: SoldierEvent = EVENTS,
    state: |soldier| match soldier {
        Soldier::Active { legs, arms } => vec![legs.name(), arms.name()],
        Soldier::Down => vec![Name::Down],
    },
}
