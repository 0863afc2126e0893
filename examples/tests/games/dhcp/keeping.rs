//! From a lease to its extension or its end.

use super::*;
use fsm_examples::dhcp::Command::{Configure, Unconfigure};
use fsm_examples::dhcp::DhcpEvent::{Conflict, Reconnect, Release};
use fsm_examples::dhcp::DhcpState::*;

/// The targets for `Bound`, `Renewing` or `Rebinding`.
fn leased(state: DhcpState) -> [DhcpTarget; 2] {
    let leaf = match state {
        Renewing => DhcpTarget::Renewing(secs(600)),
        Rebinding => DhcpTarget::Rebinding(secs(200)),
        _ => state.into(),
    };
    [DhcpTarget::Leased(lease()), leaf]
}

/// A client in `Renewing` or `Rebinding`, and the request that it has just sent.
fn extending(state: DhcpState) -> (Client, Message) {
    let mut client = Client::start_in(leased(state));
    let (_, request) = client.sent();
    client.commands();
    (client, request)
}

/// Section 4.4.5 and table 4.
#[test]
fn unanswered_it_halves_the_time_to_t2_and_then_to_the_expiry() {
    let mut client = Client::place_in(leased(Bound));
    let (mut now, mut tries) = (client.skip(), Vec::new());
    while client.dhcp.is_in(Leased) {
        let (to, request) = client.sent();
        assert_eq!((row(&request), request.broadcast), ((Kind::Request, OURS, None, None), false));
        tries.push((now.as_secs(), client.dhcp.state(), to));
        now += client.skip();
    }
    let renewals = [800, 1_100, 1_250, 1_325, 1_385].map(|at| (at, Renewing, SERVER));
    let rebindings = [1_400, 1_500, 1_560].map(|at| (at, Rebinding, EVERYONE));
    assert_eq!(tries, [&renewals[..], &rebindings].concat());
    assert_eq!((now, client.dhcp.state()), (secs(1_600), Init));
    assert_eq!(client.commands(), [Unconfigure]);
}

/// Section 4.4.5.
#[test]
fn an_ack_restarts_all_three_times_from_its_request_and_keeps_the_interface_up() {
    for from in [Renewing, Rebinding] {
        let (mut client, request) = extending(from);
        client.wait(secs(50));
        assert_eq!(client.receive(&reply(Kind::Ack, &request)), Bound);
        let aged = Lease { t1: secs(750), t2: secs(1_350), duration: secs(1_550), ..lease() };
        assert_eq!(client.commands(), [Configure(aged)]);
        let states = [749, 1, 599, 1, 199, 1].map(|seconds| client.wait(secs(seconds)));
        assert_eq!(states, [Bound, Renewing, Renewing, Rebinding, Rebinding, Init]);
    }
}

#[test]
fn t2_comes_again_after_another_server_has_taken_the_lease_over() {
    let mut client = Client::place_in(leased(Bound));
    client.wait(secs(1_399));
    client.commands();
    assert_eq!(client.wait(secs(1)), Rebinding);
    let mut ack = reply(Kind::Ack, &client.sent().1);
    ack.options.server = Some(OTHER_SERVER);
    client.receive(&ack);
    assert_eq!((client.wait(secs(800)), client.sent().0), (Renewing, OTHER_SERVER));
    assert_eq!(client.wait(secs(600)), Rebinding);
}

#[test]
fn an_ack_of_an_earlier_try_is_discarded() {
    for state in [Renewing, Rebinding] {
        let (mut client, earlier) = extending(state);
        client.skip();
        let (_, later) = client.sent();
        assert_eq!(client.receive(&reply(Kind::Ack, &earlier)), state);
        assert_eq!(client.receive(&reply(Kind::Ack, &later)), Bound);
    }
}

/// Figure 5.
#[test]
fn a_nak_halts_the_network() {
    for state in [Renewing, Rebinding] {
        let (mut client, request) = extending(state);
        assert_eq!(client.receive(&reply(Kind::Offer, &request)), state);
        assert_eq!(client.receive(&reply(Kind::Nak, &request)), Init);
        assert_eq!(client.commands(), [Unconfigure]);
    }
}

/// Figure 5.
#[test]
fn bound_discards_whatever_arrives() {
    let (mut client, request) = extending(Renewing);
    client.receive(&reply(Kind::Ack, &request));
    client.commands();
    for kind in [Kind::Offer, Kind::Ack, Kind::Nak] {
        assert_eq!((client.receive(&reply(kind, &request)), client.commands()), (Bound, vec![]));
    }
    assert_eq!(client.handle(Arrive(b"noise")), Bound);
}

/// Section 4.4.6 and table 5.
#[test]
fn a_release_is_sent_before_the_address_is_given_up() {
    for state in [Bound, Renewing, Rebinding] {
        let mut client = Client::place_in(leased(state));
        assert_eq!(client.handle(Release), Released);
        assert!(matches!(client.host.commands[..], [Command::Send { .. }, Unconfigure]));
        let (to, release) = client.sent();
        assert_eq!((to, row(&release)), (SERVER, (Kind::Release, OURS, None, Some(SERVER))));
    }
}

/// Section 4.4.1.
#[test]
fn a_conflict_gives_the_address_up_and_declines_it() {
    let mut client = Client::place_in(leased(Bound));
    assert_eq!(client.handle(Conflict), Declined);
    assert_eq!(row(&client.sent().1), (Kind::Decline, NOBODY, Some(OURS), Some(SERVER)));
    assert_eq!(client.commands(), [Unconfigure]);
}

/// Section 3.7.
#[test]
fn a_reconnection_has_the_address_confirmed() {
    let mut client = Client::place_in(leased(Bound));
    assert_eq!(client.handle(Reconnect), Rebooting);
    assert_eq!(row(&client.sent().1), (Kind::Request, NOBODY, Some(OURS), None));
    assert_eq!(client.commands(), [Unconfigure]);
}

/// Section 3.3.
#[test]
fn an_infinite_lease_is_never_renewed() {
    let (mut client, request) = extending(Renewing);
    let mut ack = reply(Kind::Ack, &request);
    ack.options.lease_time = Some(u32::MAX);
    client.receive(&ack);
    client.commands();
    assert_eq!((client.wait(2 * secs(u32::MAX.into())), client.commands()), (Bound, vec![]));
}

/// Section 4.4.5.
#[test]
fn t1_and_t2_are_the_servers_if_they_are_in_order() {
    for (t1, t2, expected) in [
        (None, None, (800, 1_400)),
        (Some(100), Some(200), (100, 200)),
        (Some(1_400), None, (800, 1_400)),
        (Some(0), Some(1_600), (800, 1_400)),
        (None, Some(600), (300, 600)),
    ] {
        let mut ack = reply(Kind::Ack, &Message::new(Kind::Request, 1, MAC));
        (ack.options.t1, ack.options.t2) = (t1, t2);
        let lease = Lease::try_from(ack).unwrap();
        assert_eq!((lease.t1.as_secs(), lease.t2.as_secs()), expected, "{t1:?} and {t2:?}");
    }
}

#[test]
fn a_lease_that_ran_out_on_its_way_ends_at_once() {
    let (mut client, request) = extending(Renewing);
    client.wait(secs(5));
    let mut ack = reply(Kind::Ack, &request);
    ack.options.lease_time = Some(2);
    client.receive(&ack);
    assert_eq!((client.skip(), client.dhcp.state()), (secs(0), Init));
}
