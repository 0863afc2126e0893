//! From no address to a lease.

use super::*;
use fsm_examples::dhcp::DhcpEvent::Release;
use fsm_examples::dhcp::DhcpState::*;
use fsm_examples::dhcp::{Malformed, Request};

/// A client in `Requesting` or `Rebooting`, and the request that it has just sent.
fn asking(state: DhcpState) -> (Client, Message) {
    let host = &mut Host::new(MAC, 2);
    let request = match state {
        Requesting => Request::discover(host).select(lease()),
        _ => Request::confirm(host, OURS),
    };
    let mut client = Client::start_in([DhcpTarget::Asking(request), state.into()]);
    let (_, request) = client.sent();
    (client, request)
}

#[track_caller]
fn assert_fuzzed(waits: &[Duration], seconds: &[u64]) {
    let errors = || waits.iter().zip(seconds).map(|(wait, &exact)| wait.abs_diff(secs(exact)));
    assert_eq!(waits.len(), seconds.len(), "{waits:?}");
    assert!(errors().all(|it| it <= secs(1)) && errors().any(|it| !it.is_zero()), "{waits:?}");
}

/// Section 4.4.1.
#[test]
fn init_waits_1_to_10_seconds() {
    let start = |seed| Dhcp::start(&mut Host::new(MAC, seed)).unwrap();
    let mut waits = Vec::from_iter((0..200).map(|seed| start(seed).next_deadline().unwrap()));
    waits.sort();
    assert!((secs(1)..secs(2)).contains(&waits[0]) && (secs(9)..=secs(10)).contains(&waits[199]));
}

/// Table 5.
#[test]
fn init_broadcasts_a_discovery() {
    let mut client = Client::place_in([Init]);
    assert!(client.skip() >= secs(1));
    let (to, discover) = client.sent();
    assert_eq!((to, row(&discover)), (EVERYONE, (Kind::Discover, NOBODY, None, None)));
    assert_eq!((client.dhcp.state(), discover.chaddr, discover.broadcast), (Selecting, MAC, true));
}

/// Section 4.1.
#[test]
fn selecting_backs_off_to_64_seconds_and_never_gives_up() {
    let mut client = Client::start_in([Selecting]);
    let first = client.sent();
    let waits = [(); 8].map(|()| {
        let wait = client.skip();
        assert_eq!(client.sent(), first);
        wait
    });
    assert_fuzzed(&waits, &[4, 8, 16, 32, 64, 64, 64, 64]);
}

/// Section 4.4.1 and table 4.
#[test]
fn selecting_requests_the_first_offer_in_the_same_transaction() {
    let mut client = Client::start_in([Selecting]);
    let (_, discover) = client.sent();
    assert_eq!(client.receive(&reply(Kind::Offer, &discover)), Requesting);
    let (to, request) = client.sent();
    assert_eq!((to, row(&request)), (EVERYONE, (Kind::Request, NOBODY, Some(OURS), Some(SERVER))));
    assert_eq!((request.xid, request.options.wanted), (discover.xid, discover.options.wanted));
}

#[test]
fn selecting_discards_all_but_its_own_offers() {
    let mut client = Client::start_in([Selecting]);
    let (_, discover) = client.sent();
    for stray in [
        Message { xid: !discover.xid, ..reply(Kind::Offer, &discover) },
        Message { chaddr: [2; 6], ..reply(Kind::Offer, &discover) },
        reply(Kind::Ack, &discover),
        reply(Kind::Nak, &discover),
        discover,
    ] {
        assert_eq!((client.receive(&stray), client.commands()), (Selecting, vec![]), "{stray}");
    }
}

/// Section 4.4.2 and table 4.
#[test]
fn init_reboot_asks_for_its_address_at_once() {
    let mut client = Client::start_in([DhcpTarget::InitReboot(OURS)]);
    let (to, request) = client.sent();
    assert_eq!((to, row(&request)), (EVERYONE, (Kind::Request, NOBODY, Some(OURS), None)));
    assert_eq!(client.dhcp.state(), Rebooting);
}

/// Sections 4.4.1 and 4.4.2.
#[test]
fn an_ack_binds_for_a_time_that_counts_from_the_first_request() {
    for state in [Requesting, Rebooting] {
        let (mut client, request) = asking(state);
        client.wait(secs(6));
        client.sent();
        assert_eq!(client.receive(&reply(Kind::Ack, &request)), Bound);
        let aged = Lease { t1: secs(794), t2: secs(1_394), duration: secs(1_594), ..lease() };
        assert_eq!(client.commands(), [Command::Configure(aged)]);
        assert_eq!(client.skip(), secs(794));
    }
}

#[test]
fn a_nak_starts_over_and_an_offer_is_discarded() {
    for state in [Requesting, Rebooting] {
        let (mut client, request) = asking(state);
        assert_eq!(client.receive(&reply(Kind::Offer, &request)), state);
        assert_eq!(client.receive(&Message { xid: 0, ..reply(Kind::Nak, &request) }), state);
        assert_eq!(client.receive(&reply(Kind::Nak, &request)), Init);
        assert_eq!(client.commands(), []);
    }
}

#[test]
fn only_rebooting_listens_to_any_server() {
    for (from, kind, to) in [
        (Requesting, Kind::Ack, Requesting),
        (Requesting, Kind::Nak, Requesting),
        (Rebooting, Kind::Ack, Bound),
        (Rebooting, Kind::Nak, Init),
    ] {
        let (mut client, request) = asking(from);
        let mut answer = reply(kind, &request);
        answer.options.server = Some(OTHER_SERVER);
        assert_eq!(client.receive(&answer), to);
    }
}

/// Section 3.1, step 5.
#[test]
fn four_unanswered_requests_start_over() {
    for state in [Requesting, Rebooting] {
        let (mut client, request) = asking(state);
        let mut waits = Vec::new();
        for _ in 0..3 {
            waits.push(client.skip());
            assert_eq!(client.sent(), (EVERYONE, request.clone()));
        }
        waits.push(client.skip());
        assert_fuzzed(&waits, &[4, 8, 16, 32]);
        assert_eq!((client.dhcp.state(), client.commands()), (Init, vec![Command::ReportSilence]));
    }
}

/// Section 3.1, step 5, and table 5.
#[test]
fn a_neighbours_address_is_declined_and_never_used() {
    let (mut client, request) = asking(Requesting);
    client.host.neighbours.push(OURS);
    assert_eq!(client.receive(&reply(Kind::Ack, &request)), Declined);
    let (to, decline) = client.sent();
    assert_eq!((to, row(&decline)), (EVERYONE, (Kind::Decline, NOBODY, Some(OURS), Some(SERVER))));
    assert_eq!((decline.broadcast, decline.options.wanted), (false, vec![]));
    assert_eq!((client.skip(), client.dhcp.state(), client.commands()), (secs(10), Init, vec![]));
}

#[test]
fn a_malformed_reply_is_an_error_and_changes_nothing() {
    let (mut client, request) = asking(Requesting);
    let (ack, deadline) = (reply(Kind::Ack, &request), client.dhcp.next_deadline());
    let with = |options| Message { options, ..ack.clone() }.encode();
    for (bytes, problem) in [
        (vec![], Malformed::Truncated),
        (Message { yiaddr: NOBODY, ..ack.clone() }.encode(), Malformed::NoAddress),
        (with(Options { lease_time: None, ..ack.options.clone() }), Malformed::MissingOption(51)),
        (with(Options { server: None, ..ack.options.clone() }), Malformed::MissingOption(54)),
    ] {
        assert_eq!(client.dhcp.handle(Arrive(&bytes), &mut client.host), Err(problem));
        assert_eq!((client.dhcp.next_deadline(), client.commands()), (deadline, vec![]));
    }
    assert_eq!(client.receive(&ack), Bound);
}

#[test]
fn with_no_lease_there_is_nothing_to_release() {
    let mut client = Client::place_in([Selecting]);
    assert_eq!((client.handle(Release), client.commands()), (Released, vec![]));
    assert_eq!(client.dhcp.next_deadline(), None);
}
