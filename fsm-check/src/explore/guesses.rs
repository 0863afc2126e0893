//! One way for the open questions of a step to turn out, and the means to go through all of them.

use super::Doubt;

/// Who answers a question.
#[derive(Clone, Copy)]
pub(super) enum Chooser {
    Player,
    Fate(Doubt),
    /// The player can always have the first answer. Another may be possible, but is nothing to rely
    /// on.
    Hope(Doubt),
}

pub(super) struct Guess {
    pub chooser: Chooser,
    pub answer: usize,
    count: usize,
}

#[derive(Default)]
pub(super) struct Guesses {
    pub script: Vec<Guess>,
    read: usize,
}

impl Guesses {
    /// A number below `count`.
    pub fn pick(&mut self, chooser: Chooser, count: usize) -> usize {
        if count > 1 { self.next(Guess { chooser, answer: 0, count }) } else { 0 }
    }

    pub fn happens(&mut self, chooser: Chooser) -> bool {
        self.pick(chooser, 2) == 1
    }

    /// Makes this way one that the player cannot rely on.
    pub fn forfeit(&mut self, doubt: Doubt) {
        self.next(Guess { chooser: Chooser::Hope(doubt), answer: 1, count: 2 });
    }

    fn next(&mut self, first: Guess) -> usize {
        if self.read == self.script.len() {
            self.script.push(first);
        }
        self.read += 1;
        self.script[self.read - 1].answer
    }

    /// Moves to the next way, if there is one, and tells how many answers it shares with the last.
    pub fn advance(&mut self) -> Option<usize> {
        self.read = 0;
        loop {
            let last = self.script.pop()?;
            if last.answer + 1 < last.count {
                self.script.push(Guess { answer: last.answer + 1, ..last });
                return Some(self.script.len() - 1);
            }
        }
    }
}
