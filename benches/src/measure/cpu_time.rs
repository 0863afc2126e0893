//! Takes the CPU time of a command, which other work on the machine disturbs less than wall time.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::Signal;
use nix::sys::time::TimeValLike;

/// The CPU time after which a compiler is killed.
pub const LIMIT_SECONDS: u32 = 60;

/// A finished build is less than one that was killed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum CpuTime {
    /// User plus system time.
    Seconds(f64),
    OverLimit,
}

impl CpuTime {
    pub fn seconds(self) -> Option<f64> {
        match self {
            Self::Seconds(seconds) => Some(seconds),
            Self::OverLimit => None,
        }
    }
}

/// A command whose processes the kernel kills at the limit. Killing cargo from here would leave
/// rustc running, and a process group of their own would put both out of the reach of Ctrl-C.
pub fn limited(program: impl AsRef<OsStr>) -> Command {
    let script = format!(r#"ulimit -c 0 && ulimit -S -t {LIMIT_SECONDS} && exec "$0" "$@""#);
    let mut command = Command::new("sh");
    command.arg("-c").arg(script).arg(program);
    command
}

/// Runs a [`limited`] cargo. No other child of this process may end meanwhile, or it counts too.
pub fn take(cargo: &mut Command) -> Result<CpuTime> {
    let before = seconds_of_ended_children()?;
    let output = cargo.output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    // The signal goes to rustc, so only cargo's report of it tells.
    if errors.contains(&format!("(signal: {}", Signal::SIGXCPU as i32)) {
        return Ok(CpuTime::OverLimit);
    }
    ensure!(output.status.success(), "cargo failed:\n{errors}");
    Ok(CpuTime::Seconds(seconds_of_ended_children()? - before))
}

/// This includes the processes that they waited for.
fn seconds_of_ended_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
