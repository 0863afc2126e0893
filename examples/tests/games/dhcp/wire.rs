//! Messages against bytes that are laid out by figure 1's offsets, and not by the encoder.

use super::*;
use fsm_examples::dhcp::Malformed::{self, BadOption, Foreign, MissingOption, Truncated};

const SNAME: usize = 44;
const FILE: usize = 108;

/// A reply for our address, with these options.
fn datagram(options: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; 236];
    bytes[..12].copy_from_slice(&[2, 1, 6, 0, 0xde, 0xad, 0xbe, 0xef, 0, 0, 0x80, 0]);
    bytes[12..20].copy_from_slice(&[192, 0, 2, 9, 192, 0, 2, 10]);
    bytes[28..34].copy_from_slice(&MAC);
    [&bytes, &[99, 130, 83, 99][..], options].concat()
}

fn full_ack() -> (Vec<u8>, Message) {
    let options: [&[u8]; _] = [
        &[53, 1, 5],
        &[1, 4, 255, 255, 255, 0],
        &[3, 8, 192, 0, 2, 1, 192, 0, 2, 2],
        &[6, 4, 192, 0, 2, 2],
        &[50, 4, 192, 0, 2, 10],
        &[51, 4, 0, 1, 0, 0],
        &[54, 4, 192, 0, 2, 1],
        &[55, 2, 1, 3],
        &[58, 4, 0, 0, 1, 0],
        &[59, 4, 0, 0, 2, 0],
        &[255],
    ];
    let message = Message {
        kind: Kind::Ack,
        xid: 0xdead_beef,
        broadcast: true,
        ciaddr: Ipv4Addr::new(192, 0, 2, 9),
        yiaddr: OURS,
        chaddr: MAC,
        options: Options {
            mask: Some(Ipv4Addr::new(255, 255, 255, 0)),
            routers: vec![SERVER, OTHER_SERVER],
            name_servers: vec![OTHER_SERVER],
            address: Some(OURS),
            lease_time: Some(65_536),
            server: Some(SERVER),
            wanted: vec![1, 3],
            t1: Some(256),
            t2: Some(512),
        },
    };
    (datagram(&options.concat()), message)
}

#[test]
fn every_field_is_read_from_its_place_and_written_to_it() {
    let (mut bytes, message) = full_ack();
    assert_eq!(Message::parse(&bytes), Ok(message.clone()));
    bytes.resize(300, 0);
    assert_eq!(message.encode(), bytes);
}

#[test]
fn a_clients_messages_are_bootrequests_of_300_bytes() {
    use Kind::{Decline, Discover, Release, Request};
    for (kind, number) in [(Discover, 1), (Request, 3), (Decline, 4), (Release, 7)] {
        let bytes = Message::new(kind, 1, MAC).encode();
        assert_eq!((bytes[0], &bytes[240..244], bytes.len()), (1, &[53, 1, number, 255][..], 300));
    }
}

/// Section 4.1.
#[test]
fn options_may_be_padded_unknown_repeated_and_spilt_into_file_and_sname() {
    let mut bytes = datagram(&[0, 53, 1, 2, 200, 1, 255, 3, 2, 192, 0, 52, 1, 3, 255, 9]);
    bytes[FILE..][..5].copy_from_slice(&[3, 2, 2, 1, 255]);
    bytes[SNAME..][..7].copy_from_slice(&[3, 4, 192, 0, 2, 2, 255]);
    assert_eq!(Message::parse(&bytes).unwrap().options.routers, [SERVER, OTHER_SERVER]);
}

#[test]
fn a_long_option_is_split_and_joined_again() {
    let (_, mut message) = full_ack();
    message.options.routers = (0..100).map(|last| Ipv4Addr::new(192, 0, 2, last)).collect();
    assert_eq!(Message::parse(&message.encode()), Ok(message));
}

#[test]
fn each_kind_of_damage_is_named() {
    let problem = |bytes: &[u8]| -> Option<Malformed> { Message::parse(bytes).err() };
    let (bytes, _) = full_ack();
    for length in 0..bytes.len() {
        assert_eq!(problem(&bytes[..length]), Some(Truncated), "at {length}");
    }
    for (at, expected) in [(0, BadOption(53)), (1, Foreign), (2, Foreign), (236, Foreign)] {
        let mut bytes = bytes.clone();
        bytes[at] -= 1;
        assert_eq!(problem(&bytes), Some(expected), "at {at}");
    }
    for (options, expected) in [
        (&[255][..], MissingOption(53)),
        (&[53, 1, 99, 255], BadOption(53)),
        (&[53, 1, 5, 51, 1, 9, 255], BadOption(51)),
        (&[53, 1, 5, 3, 5, 1, 2, 3, 4, 5, 255], BadOption(3)),
        (&[53, 1, 5, 52, 1, 4, 255], BadOption(52)),
    ] {
        assert_eq!(problem(&datagram(options)), Some(expected));
    }
}

#[test]
fn a_damaged_ack_is_refused_or_leaves_a_client_that_runs_on() {
    let (mut dice, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..500 {
        let mut client = Client::start_in([DhcpTarget::InitReboot(OURS)]);
        let mut bytes = Message { xid: client.sent().1.xid, ..full_ack().1 }.encode();
        for _ in 0..3 {
            bytes[dice.usize(240..300)] = dice.u8(..);
        }
        if client.dhcp.handle(Arrive(&bytes), &mut client.host).is_err() {
            assert_eq!(client.dhcp.state(), DhcpState::Rebooting);
            refused += 1;
        }
        assert!((0..100).any(|_| {
            client.skip();
            client.dhcp.is_in(DhcpState::Init)
        }));
    }
    assert!((100..400).contains(&refused), "{refused}");
}
