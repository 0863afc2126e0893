//! The DHCP client of RFC 2131, section 4.4, with no I/O.
//!
//! It takes the first offer. Left out are DHCPINFORM, client identifiers, hardware other than
//! Ethernet, fuzz on T1 and T2, and keeping an old address that no server has confirmed.

mod demo;
mod host;
mod lease;
mod message;
mod options;
mod request;

pub use demo::demo;
pub use host::{Command, Host};
pub use lease::Lease;
pub use message::{Kind, Malformed, Message};
pub use options::Options;
pub use request::Request;

use request::Reply;
use std::net::Ipv4Addr;
use std::time::Duration;

const FIRST_DELAY: Duration = Duration::from_secs(4);
/// The wait after a fourth try, which brings the total to about a minute.
const LAST_DELAY: Duration = Duration::from_secs(32);
const MAX_DELAY: Duration = Duration::from_secs(64);

fsm_core::fsm! {
    /// The leaves are the states of the RFC's figure 5, and two for its DHCPDECLINE and DHCPRELEASE.
    ///
    /// A datagram is parsed only by a state that waits for one. If it is malformed, `handle` returns
    /// the error and nothing has changed.
    #[fsm(deny(unhandled_event), start_in)]
    pub machine Dhcp(host: &mut Host) {
        #[derive(Clone, Copy, Debug)]
        events<'a> {
            /// A datagram has come to UDP port 68.
            Arrive(&'a [u8]),
            /// Another host turns out to use our address.
            Conflict,
            /// The link is back, perhaps to another network.
            Reconnect,
            /// The address is no longer wanted.
            Release,
        }
        error: Malformed;
        hooks: host.journal;

        assert can_reach Bound;

        on Release => Released;
        ignore Arrive | Conflict | Reconnect;

        state Init { after host.startup_delay() => Selecting; }
        // A host that remembers an address begins here, with `start_in`.
        state InitReboot(address: Ipv4Addr) {
            always => [Asking(Request::confirm(host, address)), Rebooting];
        }
        state Selecting(
            discover: Request = Request::discover(host),
            delay: Duration = FIRST_DELAY,
        ) {
            enter { host.broadcast(discover) }
            'resend: after host.fuzz(*delay) do {
                host.broadcast(discover);
                *delay = MAX_DELAY.min(2 * *delay);
                reset!('resend);
            }
            on Arrive(bytes) if let Some(Reply::Offer(offer)) = discover.reply_in(bytes)?
                => [Asking(discover.select(offer)), Requesting];
        }

        // These two differ only in what their request says.
        state Asking(request: Request, delay: Duration = FIRST_DELAY) {
            enter { host.broadcast(request) }
            'resend: after host.fuzz(*delay) => if *delay < LAST_DELAY {
                do {
                    host.broadcast(request);
                    *delay *= 2;
                    reset!('resend)
                }
            } else {
                Init do { host.order(Command::ReportSilence) }
            }
            on Arrive(bytes) => match request.reply_in(bytes)? {
                Some(Reply::Ack(lease)) if host.neighbours.contains(&lease.address)
                    => Declined(lease),
                Some(Reply::Ack(lease)) => Leased(lease.aged(elapsed!())),
                Some(Reply::Nak) => Init,
                Some(Reply::Offer(_)) | None => do {},
            }
            state Requesting;
            state Rebooting;
        }

        state Leased(lease: Lease) {
            enter { host.order(Command::Configure(lease.clone())) }
            exit { host.order(Command::Unconfigure) }
            'expiry: after lease.duration => Init;
            't2: after lease.t2 => Rebinding(lease.duration - lease.t2);
            on Conflict => Declined(lease);
            on Reconnect => InitReboot(lease.address);
            // `try` runs before `exit`, while there is still an address to send from.
            on Release try { host.release(lease); } => Released;

            state Bound { after lease.t1 => Renewing(lease.t2 - lease.t1); }
            // Entered afresh for each try, so that an ACK's times count from the request that it answers.
            state Extending(request: Request = Request::extend(host, lease)) {
                on Arrive(bytes) => match request.reply_in(bytes)? {
                    Some(Reply::Ack(fresh)) => Bound do {
                        *lease = fresh.aged(elapsed!());
                        host.order(Command::Configure(lease.clone()));
                        reset!('expiry);
                        reset!('t2);
                    },
                    Some(Reply::Nak) => Init,
                    Some(Reply::Offer(_)) | None => do {},
                }
                state Renewing(left: Duration) {
                    enter { host.send(request, lease.server) }
                    after patience(*left)
                        => [Extending, Renewing(left.saturating_sub(patience(left)))];
                }
                state Rebinding(left: Duration) {
                    enter { host.broadcast(request) }
                    after patience(*left)
                        => [Extending, Rebinding(left.saturating_sub(patience(left)))];
                }
            }
        }

        state Declined(lease: Lease) {
            enter { host.decline(lease) }
            after 10s => Init;
        }
        final state Released;
    }
}

/// How long to wait for a lease's extension, with this long `left` until T2 or the expiry.
///
/// If that is more than is left, the timer of `Leased` comes first.
fn patience(left: Duration) -> Duration {
    Duration::from_secs(60).max(left / 2)
}
