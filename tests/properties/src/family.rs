//! What the machines of a random family share, and how tests see into a parent.
#![allow(dead_code, reason = "a small batch may not use it")]

use crate::script::View;
use fsm_core::Machine;
use serde::{Deserialize, Serialize};

/// The events of charts that say `events: Message;`. A `forward` has to clone them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    A,
    B,
    C,
    D(u32),
    E { n: u32 },
    F(u32),
}

/// What `member!` implements.
pub trait Member: Machine {
    /// The machines that its active states run, in written order.
    fn children(&self) -> Vec<View>;
}

/// Implements [`Member`] for a machine, given the states that run others and their names there.
macro_rules! member {
    ($machine:ident $(, $states:ident::$state:ident => $fields:ident { $child:ident })*) => {
        impl $crate::family::Member for $machine {
            fn children(&self) -> Vec<$crate::script::View> {
                let children: Vec<Option<_>> = vec![$(match self.fields($states::$state) {
                    Some($fields::$state { $child, .. }) => Some($crate::generated::view($child)),
                    _ => None,
                }),*];
                children.into_iter().flatten().collect()
            }
        }
    };
}
