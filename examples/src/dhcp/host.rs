//! The client's side of the world: who it is, its dice, and what it asks of its caller.

use super::{Kind, Lease, Message, Request};
use crate::Journal;
use std::net::Ipv4Addr;
use std::time::Duration;

/// What the caller is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Send a datagram from UDP port 68 to port 67.
    Send {
        /// A server's address, or the broadcast address.
        to: Ipv4Addr,
        /// The datagram.
        bytes: Vec<u8>,
    },
    /// Set the interface up with this, in place of any earlier lease.
    Configure(Lease),
    /// Stop using the address.
    Unconfigure,
    /// Tell the user that a request went unanswered, and that the client is starting over.
    ReportSilence,
}

/// A client, apart from its machine.
#[derive(Debug)]
pub struct Host {
    /// For the caller to take, and carry out in order.
    pub commands: Vec<Command>,
    /// Addresses that the caller knows others to use, as from ARP. A lease of one is declined.
    pub neighbours: Vec<Ipv4Addr>,
    /// What it did.
    pub journal: Journal,
    mac: [u8; 6],
    dice: fastrand::Rng,
}

impl Host {
    /// A host with this Ethernet address. A real one makes `seed` unpredictable.
    pub fn new(mac: [u8; 6], seed: u64) -> Self {
        Self {
            commands: Vec::new(),
            neighbours: Vec::new(),
            journal: Journal::default(),
            mac,
            dice: fastrand::Rng::with_seed(seed),
        }
    }

    /// Section 4.4.1: hosts that are switched on together should not all ask at once.
    pub(super) fn startup_delay(&mut self) -> Duration {
        Duration::from_millis(self.dice.u64(1_000..=10_000))
    }

    /// Section 4.1: up to a second more or less.
    pub(super) fn fuzz(&mut self, delay: Duration) -> Duration {
        delay + Duration::from_millis(self.dice.u64(..=2_000)) - Duration::from_secs(1)
    }

    /// The first message of a transaction.
    pub(super) fn begin(&mut self, kind: Kind) -> Message {
        Message::new(kind, self.dice.u32(..), self.mac)
    }

    pub(super) fn order(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub(super) fn broadcast(&mut self, request: &Request) {
        self.send(request, Ipv4Addr::BROADCAST);
    }

    pub(super) fn send(&mut self, request: &Request, to: Ipv4Addr) {
        self.order(Command::Send { to, bytes: request.encode() });
    }

    pub(super) fn decline(&mut self, lease: &Lease) {
        let decline = Request::decline(self, lease);
        self.broadcast(&decline);
    }

    pub(super) fn release(&mut self, lease: &Lease) {
        let release = Request::release(self, lease);
        self.send(&release, lease.server);
    }
}
