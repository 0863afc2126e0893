//! The user code of a random chart, which displays as Rust.

use crate::binding::{Clause, Mould, Offer, Roll, Variable, Wrapping};
use crate::features::{Events, Signal};
use std::fmt::{self, Display, Formatter};

/// A block, guard, scrutinee, pattern or value. Two that read alike mean the same.
#[derive(Clone, Debug)]
pub enum Snippet {
    /// A hook, a `try` or a `do` block.
    Block(Vec<Statement>),
    /// A guard, or the condition of `when`.
    Guard(Test),
    /// A field's value: the note's number, or else 7, and in a `Token` if it is counted.
    Value {
        /// Where the number comes from.
        note: Option<Note>,
        /// Whether it is a `Token`.
        is_counted: bool,
    },
    /// An argument that moves this field out of its state.
    Move(String),
    /// A duration: `wait` of the note's number, or else of 7.
    Wait(Option<Note>),
    /// A future: `maybe_soon` of the note's number.
    Future(Note),
    /// A guard or condition that binds or can fail.
    Chain(Vec<Clause>),
    /// What a `match` looks at.
    Scrutinee(Offer),
    /// The pattern of an arm or of a `catch`.
    Pattern(Mould),
    /// An argument that takes the variable of this name.
    Pass {
        /// The variable.
        name: String,
        /// Whether it becomes a `Token`.
        is_counted: bool,
    },
}

/// A call that logs what the code sees, and gives a random number.
#[derive(Clone, Debug)]
pub struct Note {
    /// Tells it from the chart's other notes.
    pub site: usize,
    /// What it logs.
    pub reads: Vec<Read>,
}

/// Something that user code can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Read {
    /// The payload or the error, bound as `n`.
    Payload,
    /// The hook's `dt`.
    Dt,
    /// The field of this name.
    Field(String),
    /// The variable of this name.
    Variable(String),
    /// How many `Lease`s are alive. It is read only where there should be none.
    Leases,
    /// `elapsed!()`.
    Elapsed,
    /// `is_in!` of the state at this place.
    IsIn(usize),
    /// `state!()`.
    State,
    /// The `state()` of the child of this name.
    Child(String),
}

/// A part of a block.
#[derive(Clone, Debug)]
pub enum Statement {
    /// Logs.
    Note(Note),
    /// Adds one to a field.
    Bump(String),
    /// Drops a field that the block owns.
    Drop(String),
    /// Raises an event of this type, if there is no test or it holds.
    Raise(Option<Test>, Signal, Events),
    /// Ends the block if the test holds.
    Return(Test),
    /// Awaits a future that is pending once.
    Pause,
    /// Declares a variable.
    Let(Variable, Roll),
    /// Moves the payload into a variable.
    Take(Variable),
    /// Adds one to a variable.
    Grow(String),
    /// Drops a variable.
    Release(String),
    /// Rolls, for the sake of the risk.
    Roll(Roll),
    /// If the test holds, returns the error of the note's number.
    Fail(Test, Note),
    /// Resets the timer of this label, if there is no test or it holds.
    Reset(Option<Test>, String),
    /// Changes the context's moods.
    Stir,
}

/// A condition.
#[derive(Clone, Debug)]
pub enum Test {
    /// The note's number, modulo 100, is below this.
    Chance(Note, usize),
    /// The context's mood of this number, which takes no note, is below this.
    Mood(usize, usize),
    /// The state at this place is active.
    IsIn(usize),
    /// It is not.
    IsOut(usize),
    /// `elapsed!()` has reached this many milliseconds.
    Older(u64),
    /// Awaits a future that is pending once, and then true.
    Pause,
    /// `&&`.
    Both(Box<[Test; 2]>),
    /// `||`.
    Either(Box<[Test; 2]>),
}

impl Snippet {
    /// The number in a value or duration that has no note.
    pub const CONSTANT: u32 = 7;
}

impl Display for Snippet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let number =
            |note: &Option<Note>| note.as_ref().map_or(Self::CONSTANT.to_string(), Note::to_string);
        match self {
            Self::Block(statements) if statements.len() == 1 => {
                write!(f, "{{ {} }}", statements[0])
            }
            Self::Block(statements) => {
                f.write_str("{\n")?;
                statements.iter().try_for_each(|statement| writeln!(f, "    {statement}"))?;
                f.write_str("}")
            }
            Self::Guard(test) => test.fmt(f),
            Self::Value { note, is_counted: true } => write!(f, "Token::new({})", number(note)),
            Self::Value { note, is_counted: false } => f.write_str(&number(note)),
            Self::Move(field) => f.write_str(field),
            Self::Wait(note) => write!(f, "wait({})", number(note)),
            Self::Future(note) => write!(f, "maybe_soon({note})"),
            Self::Chain(clauses) => {
                f.write_str(&Vec::from_iter(clauses.iter().map(Clause::to_string)).join(" && "))
            }
            Self::Scrutinee(offer) => offer.fmt(f),
            Self::Pattern(mould) => mould.fmt(f),
            Self::Pass { name, is_counted: true } => write!(f, "Token::from({name})"),
            Self::Pass { name, is_counted: false } => f.write_str(name),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { site, reads } = self;
        let reads = reads.iter().map(Read::to_string).collect::<Vec<_>>().join(", ");
        // The generator reborrows the context only for code that might move it.
        match site % 3 {
            0 => write!(f, "Cx::note(cx, {site}, &[{reads}])"),
            _ => write!(f, "cx.note({site}, &[{reads}])"),
        }
    }
}

impl Display for Read {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Payload => f.write_str("n.read()"),
            Self::Dt => f.write_str("dt.duration().read()"),
            Self::Field(name) | Self::Variable(name) => write!(f, "{name}.read()"),
            Self::Leases => f.write_str("Lease::alive()"),
            Self::Elapsed => f.write_str("elapsed!().duration().read()"),
            Self::IsIn(state) => write!(f, "is_in!(S{state}).read()"),
            Self::State => f.write_str("place(state!()) as u64"),
            Self::Child(name) => write!(f, "place({name}.state()) as u64"),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Note(note) => write!(f, "{note};"),
            Self::Bump(name) | Self::Grow(name) => write!(f, "{name}.bump();"),
            Self::Drop(field) => write!(f, "drop::<Token>({field});"),
            Self::Raise(test, signal, events) => {
                let event = events.carrying(signal.variant, &signal.payload.to_string());
                match test {
                    Some(test) => write!(f, "if {test} {{ raise!({event}) }}"),
                    None => write!(f, "raise!({event});"),
                }
            }
            Self::Return(test) => write!(f, "if {test} {{ return; }}"),
            Self::Pause => f.write_str("pause().await;"),
            Self::Stir => f.write_str("cx.stir();"),
            Self::Let(variable, roll) if variable.wrapping == Wrapping::Plain => {
                write!(f, "let {variable} = {roll};")
            }
            Self::Let(variable, roll) => write!(f, "let {variable} = Lease::new({roll});"),
            Self::Take(variable) => write!(f, "let {variable} = Lease::of(n);"),
            Self::Release(name) => write!(f, "drop::<Lease>({name});"),
            Self::Roll(roll) => write!(f, "{roll};"),
            Self::Fail(test, note) => write!(f, "if {test} {{ return Err(Mishap::new({note})); }}"),
            Self::Reset(Some(test), label) => write!(f, "if {test} {{ reset!('{label}) }}"),
            Self::Reset(None, label) => write!(f, "reset!('{label});"),
        }
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(note, percent) => write!(f, "{note} % 100 < {percent}"),
            Self::Mood(mood, percent) => write!(f, "cx.mood({mood}) < {percent}"),
            Self::IsIn(state) => write!(f, "is_in!(S{state})"),
            Self::IsOut(state) => write!(f, "!is_in!(S{state})"),
            Self::Older(millis) => write!(f, "elapsed!().duration().as_millis() >= {millis}"),
            Self::Pause => f.write_str("pause().await"),
            Self::Both(tests) => write!(f, "{} && {}", tests[0], tests[1]),
            Self::Either(tests) => write!(f, "{} || {}", tests[0], tests[1]),
        }
    }
}
