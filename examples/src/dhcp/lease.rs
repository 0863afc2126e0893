//! An address, the settings that come with it, and how long it lasts.

use super::options::code;
use super::{Malformed, Message};
use std::net::Ipv4Addr;
use std::time::Duration;

/// What a server offers or grants. Its times are in order: `t1`, `t2`, `duration`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lease {
    /// The address.
    pub address: Ipv4Addr,
    /// Who lends it.
    pub server: Ipv4Addr,
    /// The subnet's mask.
    pub mask: Option<Ipv4Addr>,
    /// The routers, best first.
    pub routers: Vec<Ipv4Addr>,
    /// The DNS servers, best first.
    pub name_servers: Vec<Ipv4Addr>,
    /// How long until that server is asked for more time.
    pub t1: Duration,
    /// How long until any server is.
    pub t2: Duration,
    /// How long until it ends. For an infinite lease all three are longer than a timer can count.
    pub duration: Duration,
}

impl Lease {
    /// Its times count from the request, so the wait for the reply is already spent.
    pub(super) fn aged(self, wait: Duration) -> Self {
        let [t1, t2, duration] =
            [self.t1, self.t2, self.duration].map(|it| it.saturating_sub(wait));
        Self { t1, t2, duration, ..self }
    }
}

/// Reads an offer or an ACK. A T1 or T2 that is missing or out of order gets its default.
impl TryFrom<Message> for Lease {
    type Error = Malformed;

    fn try_from(Message { yiaddr, options, .. }: Message) -> Result<Self, Malformed> {
        if yiaddr.is_unspecified() || yiaddr.is_broadcast() {
            return Err(Malformed::NoAddress);
        }
        let duration = time(options.lease_time.ok_or(Malformed::MissingOption(code::LEASE_TIME))?);
        let before = |limit, seconds: Option<u32>| {
            seconds.map(time).filter(|&it| Duration::ZERO < it && it < limit)
        };
        let t2 = before(duration, options.t2).unwrap_or(duration - duration / 8);
        // The server's T2 may come before the default T1.
        let default_t1 = if duration / 2 < t2 { duration / 2 } else { t2 / 2 };
        Ok(Self {
            address: yiaddr,
            server: options.server.ok_or(Malformed::MissingOption(code::SERVER))?,
            mask: options.mask,
            routers: options.routers,
            name_servers: options.name_servers,
            t1: before(t2, options.t1).unwrap_or(default_t1),
            t2,
            duration,
        })
    }
}

/// Section 3.3: the greatest number stands for infinity.
fn time(seconds: u32) -> Duration {
    if seconds == u32::MAX { Duration::MAX } else { Duration::from_secs(seconds.into()) }
}
