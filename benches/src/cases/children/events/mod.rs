//! A duellist whose two stances have the same combo. Every state has an `enter` and an `exit` hook.

pub mod child;
pub mod inline;
pub mod once;

use crate::cases::trail::Mark;

#[derive(Clone, Copy)]
pub enum Input {
    Press,
    Feint,
    Hit,
    Recover,
}

const EVENTS: &[Input] = &[Input::Press, Input::Feint, Input::Hit, Input::Recover];

#[derive(Clone, Copy)]
enum Name {
    Fighting = 1,
    High,
    Low,
    Stunned,
    Ready,
    Jab,
    Hook,
}

impl Mark for Name {
    #[inline]
    fn mark(self) -> u64 {
        self as u64
    }
}
