//! A client declines one address, keeps the next while its server comes and goes, and releases it.
//!
//! Nothing is polled: the clock jumps to the next deadline, and the server answers at once.

use super::DhcpEvent::{Arrive, Conflict, Reconnect, Release};
use super::DhcpState::{Bound, Rebinding, Renewing, Selecting};
use super::{Command, Dhcp, DhcpEvent, DhcpState, Host, Kind, Malformed, Message};
use crate::Timeline;
use std::mem;
use std::net::Ipv4Addr;

const SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
const LEASE_SECONDS: u32 = 400;

/// How the server's replies fare.
#[derive(Clone, Copy)]
enum Link {
    Sound,
    Garbling,
    Cut,
}

struct Network {
    dhcp: Dhcp,
    host: Host,
    link: Link,
    /// The last part of the address that the server lends.
    lent: u8,
    timeline: Timeline,
}

/// Plays the scene.
pub fn demo() -> Result<Timeline, Malformed> {
    let mut host = Host::new([2, 0, 0, 0, 0, 1], 1);
    let dhcp = Dhcp::start(&mut host)?;
    let mut net =
        Network { dhcp, host, link: Link::Sound, lent: 10, timeline: Timeline::default() };
    net.obey()?;
    net.run_until(Link::Garbling, Selecting)?;
    net.run_until(Link::Sound, Bound)?;
    net.handle(Conflict)?;
    net.run_until(Link::Sound, Bound)?;
    net.run_until(Link::Cut, Renewing)?;
    net.run_until(Link::Sound, Bound)?;
    net.run_until(Link::Cut, Rebinding)?;
    net.run_until(Link::Cut, Selecting)?;
    net.run_until(Link::Sound, Bound)?;
    net.handle(Reconnect)?;
    net.handle(Release)?;
    Ok(net.timeline)
}

impl Network {
    fn run_until(&mut self, link: Link, state: DhcpState) -> Result<(), Malformed> {
        self.link = link;
        while !self.dhcp.is_in(state)
            && let Some(wait) = self.dhcp.next_deadline()
        {
            self.timeline.now += wait;
            self.dhcp.update(wait, &mut self.host)?;
            self.obey()?;
        }
        Ok(())
    }

    fn handle(&mut self, event: DhcpEvent<'_>) -> Result<(), Malformed> {
        if let Err(problem) = self.dhcp.handle(event, &mut self.host) {
            self.timeline.note("client", format!("drops it: {problem}"));
        }
        self.obey()
    }

    fn obey(&mut self) -> Result<(), Malformed> {
        self.timeline.collect("client", &mut self.host.journal);
        let mut replies = Vec::new();
        for command in mem::take(&mut self.host.commands) {
            let remark = match command {
                Command::Send { to, bytes } => {
                    let request = Message::parse(&bytes)?;
                    replies.extend(self.serve(&request));
                    format!("sends {request} to {to}")
                }
                Command::Configure(it) => format!("uses {} for {:?}", it.address, it.duration),
                Command::Unconfigure => "stops using its address".into(),
                Command::ReportSilence => "has had no answer".into(),
            };
            self.timeline.note("client", remark);
        }
        replies.iter().try_for_each(|reply| self.deliver(reply))
    }

    fn serve(&mut self, request: &Message) -> Option<Message> {
        let kind = match request.kind {
            Kind::Discover => Kind::Offer,
            Kind::Request => Kind::Ack,
            Kind::Decline => {
                self.lent += 1;
                return None;
            }
            _ => return None,
        };
        let mut reply = Message::new(kind, request.xid, request.chaddr);
        reply.yiaddr = Ipv4Addr::new(192, 0, 2, self.lent);
        reply.options.server = Some(SERVER);
        reply.options.lease_time = Some(LEASE_SECONDS);
        Some(reply)
    }

    fn deliver(&mut self, reply: &Message) -> Result<(), Malformed> {
        let mut bytes = reply.encode();
        match self.link {
            Link::Sound => {}
            Link::Garbling => bytes.truncate(100),
            Link::Cut => return Ok(()),
        }
        self.timeline.note("server", format!("sends {reply}"));
        self.handle(Arrive(&bytes))
    }
}
