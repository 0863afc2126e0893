//! The user code of a random chart that binds, matches or fails. It displays as Rust.

use crate::snippet::{Note, Test};
use std::fmt::{self, Display, Formatter};

/// What a guard, a `try` or a choice binds. It holds a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// It starts with `_` unless some code is sure to use it.
    pub name: String,
    /// Its type.
    pub wrapping: Wrapping,
    /// Whether it is `mut`.
    pub is_mut: bool,
}

/// How a variable holds its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// As a `u32`.
    Plain,
    /// In a `Lease`, whose drops are counted.
    Leased,
    /// By a reference to a temporary `Lease`.
    Borrowed,
}

/// A note's number, unless it is put at risk and that fails.
#[derive(Clone, Debug)]
pub struct Roll {
    /// Where the number comes from.
    pub note: Note,
    /// How the error of `risk` leaves the code.
    pub escape: Option<Escape>,
}

/// A way to end code with an error.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// `?`.
    Question,
    /// `?`, on an error of another type.
    Conversion,
    /// A macro that hides a `return`.
    Macro,
}

/// An `Option` of a roll, which is `Some` if that is below `percent`, modulo 100.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The number.
    pub roll: Roll,
    /// How often there is one.
    pub percent: usize,
    /// What the `Some` holds.
    pub wrapping: Wrapping,
}

/// One part of a chain of `&&`.
#[derive(Clone, Debug)]
pub enum Clause {
    /// A test that has no `||`.
    Test(Test),
    /// There is an offer.
    Exists(Offer),
    /// The same, and this is bound to it.
    Let(Variable, Offer),
}

/// The pattern of an arm, for an [`Offer`], or that of a `catch`, for a `Mishap`.
#[derive(Clone, Debug)]
pub enum Mould {
    /// `_`.
    Any,
    /// `None`.
    Nothing,
    /// `Some`.
    Something(Variable),
    /// Any error, bound as `n`.
    Whole {
        /// Whether it is bound with `ref`.
        by_ref: bool,
    },
    /// Some kinds of error.
    Mishaps {
        /// The remainders of their numbers, when divided by 3. The last kind holds a `Parcel`.
        kinds: Vec<u32>,
        /// Whether the number must be below [`Mould::SMALL`].
        is_small: bool,
        /// Whether it is bound as `n`.
        binds: bool,
    },
}

impl Mould {
    /// About half of all errors have a lower number.
    pub const SMALL: u32 = 500;
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_mut { "mut " } else { "" }, self.name)
    }
}

impl Display for Roll {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let note = &self.note;
        match self.escape {
            None => note.fmt(f),
            Some(Escape::Question) => write!(f, "risk({note})?"),
            Some(Escape::Conversion) => write!(f, "risk({note}).map_err(Slip)?"),
            Some(Escape::Macro) => write!(f, "insist!(risk({note}))"),
        }
    }
}

impl Display for Offer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let wrap = match self.wrapping {
            Wrapping::Plain => "",
            Wrapping::Leased => ".map(Lease::new)",
            Wrapping::Borrowed => ".map(Lease::new).as_ref()",
        };
        write!(f, "maybe({}, {}){wrap}", self.roll, self.percent)
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Test(test) => test.fmt(f),
            Self::Exists(offer) => write!(f, "{offer}.is_some()"),
            Self::Let(variable, offer) => write!(f, "let Some({variable}) = {offer}"),
        }
    }
}

impl Display for Mould {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("_"),
            Self::Nothing => f.write_str("None"),
            Self::Something(variable) => write!(f, "Some({variable})"),
            Self::Whole { by_ref } => f.write_str(if *by_ref { "ref n" } else { "n" }),
            Self::Mishaps { kinds, is_small, binds } => {
                let kinds = kinds.iter().map(|&kind| mishap(kind, *is_small, *binds));
                f.write_str(&Vec::from_iter(kinds).join(" | "))
            }
        }
    }
}

fn mishap(kind: u32, is_small: bool, binds: bool) -> String {
    let range = format!("0..{}", Mould::SMALL);
    let test = if kind == 2 { format!("Parcel({range})") } else { range };
    let inside = match (binds, is_small) {
        (true, true) => format!("n @ {test}"),
        (true, false) => "n".to_owned(),
        (false, true) => test,
        (false, false) => "_".to_owned(),
    };
    match kind {
        0 => format!("Mishap::Low({inside})"),
        1 => format!("Mishap::High {{ number: {inside} }}"),
        _ => format!("Mishap::Lost({inside})"),
    }
}
