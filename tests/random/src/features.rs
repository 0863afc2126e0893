//! Which parts of the language one chart draws on. The generator leaves out what a chart does not
//! use, so charts with few features test it as much as charts with all.

use crate::dice::Dice;
use crate::extras::Extras;
use crate::family::Family;

/// The names of every chart's events.
pub const VARIANTS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
/// The names of the phases, in a chart that has any.
pub const PHASES: [&str; 2] = ["physics", "late"];

/// How states nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// They do not.
    Flat,
    /// One leaf is active at a time.
    Nested,
    /// Some are parallel.
    Regions,
}

/// The event type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Events {
    /// There is none.
    None,
    /// No variant has a payload.
    Plain,
    /// `D(u32)`, `E { n: u32 }` and `F(u32)`.
    Copied,
    /// The same with `F(Parcel)`, which is not `Copy`.
    Owned,
    /// The same again, as the existing enum `Input`.
    Existing,
    /// The existing enum `Message`, which has the payloads of `Copied` but is only `Clone`.
    Cloned,
}

/// An event, apart from any machine's type for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    /// Its place in [`VARIANTS`].
    pub variant: usize,
    /// Its payload, if that variant has one.
    pub payload: u32,
}

impl Events {
    /// Whether the variant at this place in [`VARIANTS`] has a payload.
    pub fn has_payload(self, variant: usize) -> bool {
        variant >= 3 && !matches!(self, Self::None | Self::Plain)
    }

    /// Whether that payload is a `Parcel`.
    pub fn has_parcel(self, variant: usize) -> bool {
        variant == 5 && matches!(self, Self::Owned | Self::Existing)
    }

    /// A variant around a payload, which may be a type, a pattern or an expression.
    pub(crate) fn around(self, variant: usize, payload: &str) -> String {
        match VARIANTS[variant] {
            name if !self.has_payload(variant) => name.to_owned(),
            "E" if payload == "n" => "E { n }".to_owned(),
            "E" => format!("E {{ n: {payload} }}"),
            name => format!("{name}({payload})"),
        }
    }

    /// A variant, without its enum, that carries or matches this number.
    pub fn carrying(self, variant: usize, number: &str) -> String {
        if self.has_parcel(variant) {
            self.around(variant, &format!("Parcel({number})"))
        } else {
            self.around(variant, number)
        }
    }
}

/// What one chart may use.
#[derive(Clone, Debug)]
pub struct Features {
    /// How its states nest.
    pub shape: Shape,
    /// How many it has.
    pub states: usize,
    /// The most transitions that one of them has, apart from `done` and `goto`.
    pub transitions: usize,
    /// Its event type.
    pub events: Events,
    /// The variants that it mentions, as places in [`VARIANTS`].
    pub variants: Vec<usize>,
    /// Shallow and deep histories.
    pub history: bool,
    /// Final states and `done`.
    pub finals: bool,
    /// `external`, several targets and targets far from their source.
    pub far_targets: bool,
    /// `always`.
    pub always: bool,
    /// `after` and `every`.
    pub timers: bool,
    /// `when`, with and without `for`.
    pub when: bool,
    /// `defer`, with and without `for`.
    pub defer: bool,
    /// `goto`.
    pub goto: bool,
    /// `update` hooks.
    pub update: bool,
    /// The [`PHASES`] and their hooks.
    pub phases: bool,
    /// Fields.
    pub fields: bool,
    /// `raise!`.
    pub raise: bool,
    /// `is_in!` and `state!`.
    pub inspects: bool,
    /// `elapsed!`.
    pub elapsed: bool,
    /// `hooks:`.
    pub hooks: bool,
    /// Whether it is an `async machine`.
    pub is_async: bool,
    /// `#[fsm(serde)]`.
    pub serde: bool,
    /// `#[fsm(crowd)]`.
    pub crowd: bool,
    /// The `queue` option.
    pub queue: usize,
    /// The `max_steps` option.
    pub max_steps: usize,
    /// What it may use beyond all that.
    pub extras: Extras,
    /// The kind of family that it is part of.
    pub family: Option<Family>,
    /// `#[fsm(child)]`.
    pub is_child: bool,
    /// How many levels of machines run below it.
    pub generations: usize,
    /// Whether it is sure to have a final state at the top level.
    pub finishes: bool,
    /// Whether its whole family does without what runs once a frame.
    pub only_timers: bool,
}

impl Features {
    /// The shape and the richness go round with the seed, so that a short run of seeds has each pair.
    pub(crate) fn new(seed: u64, extras: Extras, dice: &mut Dice) -> Self {
        use Shape::{Flat, Nested, Regions};
        let shape = [Regions, Nested, Regions, Flat, Regions][(seed % 5) as usize];
        Self::of(shape, [90, 55, 30, 12][(seed % 4) as usize], extras, dice)
    }

    pub(crate) fn of(shape: Shape, richness: usize, extras: Extras, dice: &mut Dice) -> Self {
        use Events::{Copied, Existing, Owned, Plain};
        use Shape::{Flat, Nested, Regions};
        let events = match dice.percent(5) {
            true => Events::None,
            false => dice.pick(&[Plain, Plain, Copied, Owned, Existing]),
        };
        // The barest charts are the ones that can become tables.
        let events = if richness < 20 && shape != Regions { Plain } else { events };
        let has_events = events != Events::None;
        let mut variants: Vec<_> = (0..VARIANTS.len()).collect();
        for _ in 0..dice.below(5) {
            variants.remove(dice.below(variants.len()));
        }
        let is_async = dice.percent(15);
        Self {
            shape,
            states: match shape {
                Flat => 1 + dice.below(7),
                Nested => 3 + dice.below(9),
                Regions => 7 + dice.below(12),
            },
            transitions: dice.pick(&[1, 2, 3, 4]),
            events,
            variants,
            history: dice.percent(richness) || extras.keep,
            finals: dice.percent(richness),
            far_targets: dice.percent(richness + 30),
            always: dice.percent(richness * 3 / 4),
            timers: dice.percent(richness + 15) || !has_events || extras.resets,
            when: dice.percent(richness * 3 / 4),
            defer: dice.percent(richness) && has_events,
            goto: dice.percent(richness),
            update: dice.percent(richness),
            phases: dice.percent(richness),
            fields: dice.percent(if extras.keep { 85 } else { richness }),
            raise: dice.percent(richness) && has_events,
            inspects: dice.percent(richness),
            elapsed: dice.percent(richness),
            hooks: dice.percent(richness * 2 / 3) && !extras.new,
            is_async,
            // Few charts are async, and saves must be tried after their calls are cancelled.
            serde: dice.percent(30) || is_async && extras.awaits,
            crowd: dice.percent(35) && !is_async,
            queue: dice.pick(&[1, 2, 3, 8, 8]),
            max_steps: dice.pick(&[3, 8, 20, 40]),
            extras,
            family: None,
            is_child: false,
            generations: 0,
            finishes: false,
            only_timers: false,
        }
    }

    /// Whether it may have an `await`.
    pub fn has_awaits(&self) -> bool {
        self.is_async && self.extras.awaits
    }

    /// Whether its family can be written as one machine.
    pub fn is_inlinable(&self) -> bool {
        self.family == Some(Family::Inlinable)
    }

    /// Whether its steps are meant to call each other.
    pub(crate) fn avoids_cycles(&self) -> bool {
        self.family == Some(Family::Direct) && !self.is_child
    }

    /// Whether its body holds only states, since nothing inline could stand for the rest.
    pub(crate) fn has_bare_body(&self) -> bool {
        self.is_child && self.is_inlinable()
    }

    /// Takes out what its family cannot have.
    pub(crate) fn restrict(&mut self) {
        if self.only_timers {
            (self.always, self.when, self.update) = (false, false, false);
        }
        if self.is_inlinable() {
            // An observer sees a child's state as a leaf, and each machine has limits of its own.
            (self.hooks, self.queue, self.max_steps) = (false, 8, 40);
        }
    }
}
