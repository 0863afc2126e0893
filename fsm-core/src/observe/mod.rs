//! Ready-made [`Hooks`](crate::Hooks), each behind the feature of its name.

#[cfg(feature = "defmt")]
pub mod defmt;
#[cfg(any(feature = "log", feature = "recorder"))]
mod display;
#[cfg(feature = "log")]
pub mod log;
#[cfg(feature = "recorder")]
pub mod recorder;
#[cfg(feature = "tracing")]
pub mod tracing;
