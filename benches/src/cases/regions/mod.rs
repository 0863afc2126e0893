//! A soldier whose legs and arms are two regions.

mod apart;
mod entwined;
mod hooks;

use super::dispatch::Order;
use super::twins;
use crate::case::{Case, Target};

pub fn cases() -> Vec<Case> {
    let order = Order::Random(&[0, 1, 2, 3, 4, 5]);
    let cases = [
        twins::case::<apart::Ours, apart::Hand>(
            "regions-apart",
            "Two regions, mostly their own events",
            order,
            &[Target::Instructions(1.15)],
        ),
        twins::case::<entwined::Ours, entwined::Hand>(
            "regions-entwined",
            "Two regions, shared events, guards, hooks",
            order,
            &[Target::Instructions(1.15)],
        ),
        twins::case::<hooks::ours::Bench, hooks::hand::Bench>(
            "regions-hooks",
            "Two regions, an observer, a way out of both",
            order,
            &[Target::Instructions(1.25)],
        ),
    ];
    cases.map(|case| Case { left_out: "No peer has regions.", ..case }).into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Legs {
    Stand,
    Walk,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Arms {
    Lowered,
    Aiming,
    Reloading,
}

#[derive(Debug, Default)]
pub struct Body {
    x: i64,
    shots: u64,
    ammo: u32,
    /// Both regions change it, in ways that do not commute, so a wrong order shows in the results.
    poise: u32,
}

impl Body {
    #[inline]
    fn stride(&mut self, length: i64) {
        self.x += length;
    }

    #[inline]
    fn shoot(&mut self) {
        self.shots += 1;
        self.ammo = 0;
    }

    #[inline]
    fn load(&mut self) {
        self.ammo = 6;
    }

    #[inline]
    fn stumble(&mut self, force: u8) {
        self.poise = self.poise.rotate_left(3) ^ u32::from(force);
    }

    #[inline]
    fn flinch(&mut self, force: u8) {
        self.poise = self.poise.wrapping_sub(u32::from(force));
    }

    #[inline]
    fn sway(&mut self, amount: u32) {
        self.poise = self.poise.rotate_left(5).wrapping_add(amount);
    }

    #[inline]
    fn yields_to(&self, force: u8) -> bool {
        self.poise % 8 < u32::from(force)
    }
}
