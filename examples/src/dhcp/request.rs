//! What the client says, as tables 4 and 5 of the RFC lay down, and which replies belong to it.

use super::options::code;
use super::{Host, Kind, Lease, Malformed, Message};
use std::net::Ipv4Addr;

const WANTED: [u8; 5] = [code::MASK, code::ROUTERS, code::NAME_SERVERS, code::T1, code::T2];

/// A message from the client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request(Message);

/// What a server says to one.
pub(super) enum Reply {
    Offer(Lease),
    Ack(Lease),
    Nak,
}

impl Request {
    /// Asks any server for an offer.
    pub fn discover(host: &mut Host) -> Self {
        Self(Message { broadcast: true, ..asking(host, Kind::Discover) })
    }

    /// Follows a discovery, in the same transaction, by taking one of its offers.
    pub fn select(self, offer: Lease) -> Self {
        let mut message = Message { kind: Kind::Request, ..self.0 };
        message.options.address = Some(offer.address);
        message.options.server = Some(offer.server);
        Self(message)
    }

    /// Asks whether a remembered address still holds.
    pub fn confirm(host: &mut Host, address: Ipv4Addr) -> Self {
        let mut message = Message { broadcast: true, ..asking(host, Kind::Request) };
        message.options.address = Some(address);
        Self(message)
    }

    pub(super) fn extend(host: &mut Host, lease: &Lease) -> Self {
        Self(Message { ciaddr: lease.address, ..asking(host, Kind::Request) })
    }

    pub(super) fn decline(host: &mut Host, lease: &Lease) -> Self {
        let mut message = host.begin(Kind::Decline);
        message.options.address = Some(lease.address);
        message.options.server = Some(lease.server);
        Self(message)
    }

    pub(super) fn release(host: &mut Host, lease: &Lease) -> Self {
        let mut message = Message { ciaddr: lease.address, ..host.begin(Kind::Release) };
        message.options.server = Some(lease.server);
        Self(message)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        self.0.encode()
    }

    /// Parses a datagram. It holds no reply if it is for another host or transaction, or comes from
    /// a server other than the one selected.
    pub(super) fn reply_in(&self, bytes: &[u8]) -> Result<Option<Reply>, Malformed> {
        let (ours, theirs) = (&self.0, Message::parse(bytes)?);
        let servers = ours.options.server.zip(theirs.options.server);
        let is_passed_over = servers.is_some_and(|(selected, sender)| selected != sender);
        if (theirs.xid, theirs.chaddr) != (ours.xid, ours.chaddr) || is_passed_over {
            return Ok(None);
        }
        Ok(match theirs.kind {
            Kind::Offer => Some(Reply::Offer(theirs.try_into()?)),
            Kind::Ack => Some(Reply::Ack(theirs.try_into()?)),
            Kind::Nak => Some(Reply::Nak),
            Kind::Discover | Kind::Request | Kind::Decline | Kind::Release | Kind::Inform => None,
        })
    }
}

/// A message that asks for parameters, which must be the same ones each time.
fn asking(host: &mut Host, kind: Kind) -> Message {
    let mut message = host.begin(kind);
    message.options.wanted = WANTED.to_vec();
    message
}
