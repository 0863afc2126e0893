//! What the features add. Run it with `--all-features`.

mod clock;
#[cfg(feature = "defmt")]
mod defmt;
#[cfg(any(feature = "defmt", feature = "log", feature = "tracing"))]
mod door;
#[cfg(feature = "embassy")]
mod embassy;
#[cfg(feature = "log")]
mod log;
#[cfg(feature = "recorder")]
mod recorder;
#[cfg(feature = "tokio")]
mod tokio;
#[cfg(feature = "tokio")]
mod tokio_errors;
#[cfg(feature = "tokio")]
mod tokio_waiting;
#[cfg(feature = "tracing")]
mod tracing;
