//! What a benchmark is: some work, the sides that do it, and the ratios we aim for.

use std::fmt;

/// Who does the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(all(feature = "peers", feature = "rayon")), allow(dead_code))]
pub enum Side {
    Fsm,
    /// `update` on each agent, where `Fsm` is `update_all`.
    FsmLoop,
    FsmRayon,
    /// The same states written in place, where `Fsm` runs them as a child machine.
    Inline,
    Hand,
    HandRayon,
    Statig,
    Smlang,
    RustFsm,
    Hsmc,
    Classes,
}

impl Side {
    /// Its name in files and on the command line.
    pub fn slug(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fsm => "fsm",
            Self::FsmLoop => "fsm, plain loop",
            Self::FsmRayon => "fsm, rayon",
            Self::Inline => "inline",
            Self::Hand => "by hand",
            Self::HandRayon => "by hand, rayon",
            Self::Statig => "statig",
            Self::Smlang => "smlang",
            Self::RustFsm => "rust-fsm",
            Self::Hsmc => "hsmc",
            Self::Classes => "class per state",
        })
    }
}

/// One side's machine with its input, ready to run.
pub trait Work {
    /// Does the measured work once. It can be repeated for ever.
    fn run(&mut self);

    /// Runs the same code for a while and hashes all that can be observed. The sides must agree.
    fn digest(&mut self) -> u64;
}

pub struct Entrant {
    pub side: Side,
    /// The size of its machine, if the case reports it.
    pub bytes: Option<usize>,
    pub set_up: Box<dyn Fn() -> Box<dyn Work>>,
}

/// What a case's figures are divided by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Event,
    Update,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Event => "event",
            Self::Update => "agent and frame",
        })
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    /// We take at most this multiple of the instructions of the case's twin.
    Instructions(f64),
    /// Our machine is at most this multiple of the size of that twin.
    Bytes(f64),
    /// `side` is at least `times` as fast as `rival`.
    Speed { side: Side, rival: Side, times: f64 },
}

impl Target {
    pub fn faster_than(rival: Side, times: f64) -> Self {
        Self::Speed { side: Side::Fsm, rival, times }
    }
}

pub struct Case {
    /// Its name on the command line.
    pub name: String,
    pub title: String,
    pub unit: Unit,
    /// How many of `unit` one run does.
    pub size: usize,
    /// Whether to count its instructions as well as time it.
    pub counted: bool,
    pub entrants: Vec<Entrant>,
    /// The peers that cannot express it, and why.
    pub left_out: &'static str,
    pub targets: Vec<Target>,
}

impl Case {
    /// The side that a target of instructions or bytes is set against.
    pub fn twin(&self) -> Side {
        let is_inline = self.entrants.iter().any(|entrant| entrant.side == Side::Inline);
        if is_inline { Side::Inline } else { Side::Hand }
    }
}
