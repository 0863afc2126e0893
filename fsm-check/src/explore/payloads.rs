//! What the patterns tried so far tell of one value, which is the same for all of them.

use crate::values::{Reader, Values};
use fsm_chart::chart::{Binder, Pattern};
use fsm_chart::code::Call;
use std::cell::RefCell;

/// A pattern that might not match.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape(usize);

/// The values that are still possible.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Knowledge(usize);

impl Knowledge {
    pub const NONE: Self = Self(0);
}

/// What is known after a pattern has failed and after it has matched, if it can do that.
type Answers = [Option<Knowledge>; 2];

/// Some values, and the questions that were put to them. Each step asks those again.
type Known = (Values, Vec<(Shape, Answers)>);

pub(super) struct Payloads {
    reader: Reader,
    shapes: Vec<Values>,
    /// By knowledge.
    known: RefCell<Vec<Known>>,
}

impl Payloads {
    pub fn new() -> Self {
        let known = RefCell::new(vec![(Values::all(), Vec::new())]);
        Self { reader: Reader::default(), shapes: Vec::new(), known }
    }

    pub fn of_event(&mut self, pattern: &Pattern) -> Option<Shape> {
        let payload = pattern.payload.as_ref().filter(|_| !pattern.scan.is_irrefutable)?;
        self.shapes.push(self.reader.payload(payload));
        Some(Shape(self.shapes.len() - 1))
    }

    pub fn of_binder(&mut self, pattern: &Binder) -> Option<Shape> {
        (!pattern.scan.is_irrefutable).then(|| {
            self.shapes.push(self.reader.pattern(&pattern.tokens));
            Shape(self.shapes.len() - 1)
        })
    }

    /// What is known of the payload of a `raise!`. A constant reads as a pattern does.
    pub fn of_raise(&mut self, raise: &Call) -> Knowledge {
        let Some(payload) = raise.payload().filter(|_| raise.has_constant_payload()) else {
            return Knowledge::NONE;
        };
        let known = self.known.get_mut();
        known.push((self.reader.payload(&payload), Vec::new()));
        Knowledge(known.len() - 1)
    }

    pub fn ask(&self, knowledge: Knowledge, shape: Shape) -> Answers {
        let mut known = self.known.borrow_mut();
        let (values, asked) = &known[knowledge.0];
        if let Some((_, answers)) = asked.iter().find(|it| it.0 == shape) {
            return *answers;
        }
        let pattern = &self.shapes[shape.0];
        let answers = [values.without(pattern), values.and(pattern)].map(|left| match left {
            None => Some(knowledge),
            Some(left) if left.is_empty() => None,
            Some(left) => {
                known.push((left, Vec::new()));
                Some(Knowledge(known.len() - 1))
            }
        });
        known[knowledge.0].1.push((shape, answers));
        answers
    }
}
