//! Each test starts in the state that it is about. Sections and tables are those of RFC 2131.

mod acquiring;
mod keeping;
mod wire;

use fsm_examples::dhcp::DhcpEvent::Arrive;
use fsm_examples::dhcp::{self, Command, Dhcp, DhcpEvent, DhcpState, DhcpTarget, Host};
use fsm_examples::dhcp::{Kind, Lease, Message, Options};
use std::mem;
use std::net::Ipv4Addr;
use std::time::Duration;

const MAC: [u8; 6] = [2, 0, 0, 0, 0, 7];
const OURS: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 10);
const SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
const OTHER_SERVER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 2);
const EVERYONE: Ipv4Addr = Ipv4Addr::BROADCAST;
const NOBODY: Ipv4Addr = Ipv4Addr::UNSPECIFIED;

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// What [`reply`] grants.
fn lease() -> Lease {
    Lease {
        address: OURS,
        server: SERVER,
        mask: None,
        routers: vec![],
        name_servers: vec![],
        t1: secs(800),
        t2: secs(1_400),
        duration: secs(1_600),
    }
}

fn reply(kind: Kind, request: &Message) -> Message {
    let options = Options { server: Some(SERVER), lease_time: Some(1_600), ..Options::default() };
    Message { yiaddr: OURS, options, ..Message::new(kind, request.xid, MAC) }
}

struct Client {
    dhcp: Dhcp,
    host: Host,
}

impl Client {
    /// Runs the `enter` hooks, so the state's request has been sent.
    fn start_in(targets: impl IntoIterator<Item = impl Into<DhcpTarget>>) -> Self {
        let mut host = Host::new(MAC, 1);
        Self { dhcp: Dhcp::start_in(targets, &mut host).unwrap().unwrap(), host }
    }

    /// Runs no hook, so there are no commands yet.
    fn place_in(targets: impl IntoIterator<Item = impl Into<DhcpTarget>>) -> Self {
        let mut host = Host::new(MAC, 1);
        Self { dhcp: Dhcp::place_in(targets, &mut host).unwrap(), host }
    }

    fn handle(&mut self, event: DhcpEvent<'_>) -> DhcpState {
        self.dhcp.handle(event, &mut self.host).unwrap();
        self.dhcp.state()
    }

    fn receive(&mut self, message: &Message) -> DhcpState {
        self.handle(Arrive(&message.encode()))
    }

    fn wait(&mut self, time: Duration) -> DhcpState {
        self.dhcp.update(time, &mut self.host).unwrap();
        self.dhcp.state()
    }

    /// Goes to the next deadline, and answers with how long that took.
    fn skip(&mut self) -> Duration {
        let wait = self.dhcp.next_deadline().expect("a timer is running");
        self.wait(wait);
        wait
    }

    fn commands(&mut self) -> Vec<Command> {
        mem::take(&mut self.host.commands)
    }

    /// Takes out the one datagram among the commands.
    #[track_caller]
    fn sent(&mut self) -> (Ipv4Addr, Message) {
        let sends = self.host.commands.extract_if(.., |it| matches!(it, Command::Send { .. }));
        match &Vec::from_iter(sends)[..] {
            [Command::Send { to, bytes }] => (*to, Message::parse(bytes).unwrap()),
            sends => panic!("there should be one datagram: {sends:?}"),
        }
    }
}

/// What tables 4 and 5 fix: the type, `ciaddr`, the requested address and the server identifier.
fn row(message: &Message) -> (Kind, Ipv4Addr, Option<Ipv4Addr>, Option<Ipv4Addr>) {
    (message.kind, message.ciaddr, message.options.address, message.options.server)
}

#[test]
fn the_demo_visits_every_state() {
    let timeline = dhcp::demo().unwrap();
    let route = crate::route(&timeline, "client");
    let mut route = Vec::from_iter(route.split(' '));
    route.dedup();
    assert_eq!(
        route.join(" "),
        "Init Selecting Requesting Bound Declined Init Selecting Requesting Bound Renewing Bound \
         Renewing Rebinding Init Selecting Requesting Bound InitReboot Rebooting Bound Released"
    );
    assert!(timeline.to_string().contains("drops it: the message is cut short"));
}
