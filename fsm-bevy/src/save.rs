//! A machine's component in a save.

use crate::component::Fsm;
use fsm_core::Machine;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

/// It is saved as what [`Fsm::get`] gives.
impl<M: Machine + Serialize> Serialize for Fsm<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

/// One that was not running starts afresh.
impl<'de, M: Machine + Deserialize<'de>> Deserialize<'de> for Fsm<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<M>::deserialize(deserializer)?.map_or_else(Self::new, Self::from))
    }
}
