//! The game that every side's sentry plays. A sentry closes in, fights, flees and rests, for ever,
//! changing state about once in a hundred frames.

pub struct World {
    player: f32,
    sight: f32,
    safety: f32,
}

impl World {
    pub fn new() -> Self {
        Self { player: 100.0, sight: 5.0, safety: 16.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    x: f32,
    velocity: f32,
    stamina: f32,
    attacks: u32,
}

impl Body {
    pub fn typical() -> Self {
        Self { x: 85.0, velocity: 4.0, stamina: 1.0, attacks: 0 }
    }

    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let (x, velocity) = (80.0 + 40.0 * rng.f32(), 2.5 + 4.0 * rng.f32());
        Self { x, velocity, stamina: rng.f32(), attacks: 0 }
    }

    pub fn bits(&self) -> [u32; 4] {
        [self.x.to_bits(), self.velocity.to_bits(), self.stamina.to_bits(), self.attacks]
    }

    #[inline]
    pub fn sees(&self, world: &World) -> bool {
        (self.x - world.player).abs() < world.sight
    }

    /// It cannot aim from up close, so it loses its aim for a moment as it passes the player.
    #[inline]
    pub fn can_aim(&self, world: &World) -> bool {
        (1.0..world.sight).contains(&(self.x - world.player).abs())
    }

    #[inline]
    pub fn is_safe(&self, world: &World) -> bool {
        (self.x - world.player).abs() > world.safety
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.stamina <= 0.0
    }

    #[inline]
    pub fn is_rested(&self) -> bool {
        self.stamina >= 1.0
    }

    #[inline]
    pub fn face(&mut self, world: &World) {
        self.velocity = self.velocity.copysign(world.player - self.x);
    }

    #[inline]
    pub fn shout(&mut self) {
        self.attacks += 1;
    }

    #[inline]
    pub fn walk(&mut self, seconds: f32) {
        self.x += self.velocity * seconds;
    }

    #[inline]
    pub fn fight(&mut self, seconds: f32) {
        self.stamina -= 0.5 * seconds;
    }

    #[inline]
    pub fn flee(&mut self, seconds: f32) {
        self.x -= 1.5 * self.velocity * seconds;
    }

    #[inline]
    pub fn recover(&mut self, seconds: f32) {
        self.stamina += 0.55 * seconds;
    }
}
