//! Messages and their bytes: figure 1 of the RFC.

use super::options::{Options, Table, code};
use std::fmt;
use std::net::Ipv4Addr;

const BOOTREQUEST: u8 = 1;
const BOOTREPLY: u8 = 2;
/// `htype` and `hlen`.
const ETHERNET: [u8; 2] = [1, 6];
const BROADCAST_FLAG: u16 = 0x8000;
const MAGIC_COOKIE: [u8; 4] = [99, 130, 83, 99];
/// Where the cookie lies.
const FIXED_LENGTH: usize = 236;
/// The length of a BOOTP message. Relays may drop anything shorter.
const LEAST_LENGTH: usize = 300;

/// A message's type, with its number in option 53.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A client looks for servers.
    Discover = 1,
    /// A server offers it an address.
    Offer = 2,
    /// The client asks for an address, or for more time.
    Request = 3,
    /// The client has found the address in use.
    Decline = 4,
    /// The server grants a request.
    Ack = 5,
    /// The server refuses one.
    Nak = 6,
    /// The client gives its address back.
    Release = 7,
    /// A client that has an address asks for the other settings.
    Inform = 8,
}

impl Kind {
    fn from_number(number: u8) -> Option<Self> {
        use Kind::*;
        let all = [Discover, Offer, Request, Decline, Ack, Nak, Release, Inform];
        all.into_iter().find(|&kind| kind as u8 == number)
    }

    fn op(self) -> u8 {
        if matches!(self, Self::Offer | Self::Ack | Self::Nak) { BOOTREPLY } else { BOOTREQUEST }
    }
}

/// The parts of a message that a client reads or writes. The others are sent as zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Its type.
    pub kind: Kind,
    /// The transaction, which a reply repeats.
    pub xid: u32,
    /// Whether the reply must be broadcast, since the client has no address to hear it on.
    pub broadcast: bool,
    /// The address that the client is using.
    pub ciaddr: Ipv4Addr,
    /// The address that the server gives it.
    pub yiaddr: Ipv4Addr,
    /// The client's Ethernet address.
    pub chaddr: [u8; 6],
    /// The rest.
    pub options: Options,
}

/// Why a datagram is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// It ends too soon, or one of its areas of options does.
    Truncated,
    /// It lacks the magic cookie, or is not about Ethernet.
    Foreign,
    /// The option with this code has an impossible length or value.
    BadOption(u8),
    /// The option with this code is needed.
    MissingOption(u8),
    /// It offers or grants no address.
    NoAddress,
}

impl Message {
    /// A message with no addresses or options.
    pub fn new(kind: Kind, xid: u32, chaddr: [u8; 6]) -> Self {
        let (ciaddr, yiaddr) = (Ipv4Addr::UNSPECIFIED, Ipv4Addr::UNSPECIFIED);
        Self { kind, xid, broadcast: false, ciaddr, yiaddr, chaddr, options: Options::default() }
    }

    /// Reads the payload of a UDP datagram.
    pub fn parse(mut bytes: &[u8]) -> Result<Self, Malformed> {
        let rest = &mut bytes;
        let [op, htype, hlen, _hops] = take(rest)?;
        let xid = u32::from_be_bytes(take(rest)?);
        let _secs: [u8; 2] = take(rest)?;
        let broadcast = u16::from_be_bytes(take(rest)?) & BROADCAST_FLAG != 0;
        let ciaddr = Ipv4Addr::from(take::<4>(rest)?);
        let yiaddr = Ipv4Addr::from(take::<4>(rest)?);
        let _siaddr_and_giaddr: [u8; 8] = take(rest)?;
        let chaddr = take(rest)?;
        let _rest_of_chaddr: [u8; 10] = take(rest)?;
        let sname: [u8; 64] = take(rest)?;
        let file: [u8; 128] = take(rest)?;
        if take(rest)? != MAGIC_COOKIE || [htype, hlen] != ETHERNET {
            return Err(Malformed::Foreign);
        }

        let table = Table::read(rest, &file, &sname)?;
        let [number] = table.fixed(code::KIND)?.ok_or(Malformed::MissingOption(code::KIND))?;
        let kind = Kind::from_number(number).filter(|kind| kind.op() == op);
        let kind = kind.ok_or(Malformed::BadOption(code::KIND))?;
        Ok(Self { kind, xid, broadcast, ciaddr, yiaddr, chaddr, options: table.options()? })
    }

    /// Writes one.
    pub fn encode(&self) -> Vec<u8> {
        let (hops, secs) = ([0], [0; 2]);
        let flags = if self.broadcast { BROADCAST_FLAG } else { 0 };
        let mut bytes = [
            &[self.kind.op()][..],
            &ETHERNET,
            &hops,
            &self.xid.to_be_bytes(),
            &secs,
            &flags.to_be_bytes(),
            &self.ciaddr.octets(),
            &self.yiaddr.octets(),
            &[0; 8],
            &self.chaddr,
        ]
        .concat();
        bytes.resize(FIXED_LENGTH, 0);
        bytes.extend(MAGIC_COOKIE);
        bytes.extend([code::KIND, 1, self.kind as u8]);
        self.options.write(&mut bytes);
        bytes.resize(bytes.len().max(LEAST_LENGTH), code::PAD);
        bytes
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], Malformed> {
    let (first, others) = rest.split_first_chunk().ok_or(Malformed::Truncated)?;
    *rest = others;
    Ok(*first)
}

/// Displays its type, the address that it is about and its transaction.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DHCP{}", format!("{:?}", self.kind).to_uppercase())?;
        let mut addresses = [self.yiaddr, self.ciaddr].into_iter().chain(self.options.address);
        if let Some(address) = addresses.find(|it| !it.is_unspecified()) {
            write!(f, " for {address}")?;
        }
        write!(f, " (xid {:08x})", self.xid)
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => write!(f, "the message is cut short"),
            Self::Foreign => write!(f, "the message is not DHCP for Ethernet"),
            Self::BadOption(code) => write!(f, "option {code} is not valid"),
            Self::MissingOption(code) => write!(f, "option {code} is missing"),
            Self::NoAddress => write!(f, "the lease has no address"),
        }
    }
}

impl std::error::Error for Malformed {}
