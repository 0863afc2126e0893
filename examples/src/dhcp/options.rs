//! The options of RFC 2132 that the client uses, and their bytes.

use super::Malformed;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

pub(super) mod code {
    pub const PAD: u8 = 0;
    pub const MASK: u8 = 1;
    pub const ROUTERS: u8 = 3;
    pub const NAME_SERVERS: u8 = 6;
    pub const ADDRESS: u8 = 50;
    pub const LEASE_TIME: u8 = 51;
    pub const OVERLOAD: u8 = 52;
    pub const KIND: u8 = 53;
    pub const SERVER: u8 = 54;
    pub const WANTED: u8 = 55;
    pub const T1: u8 = 58;
    pub const T2: u8 = 59;
    pub const END: u8 = 255;
}

/// A message's options. Times are in seconds, and an empty list is not sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The subnet's mask.
    pub mask: Option<Ipv4Addr>,
    /// The routers.
    pub routers: Vec<Ipv4Addr>,
    /// The DNS servers.
    pub name_servers: Vec<Ipv4Addr>,
    /// The requested IP address.
    pub address: Option<Ipv4Addr>,
    /// The length of the lease.
    pub lease_time: Option<u32>,
    /// The server identifier.
    pub server: Option<Ipv4Addr>,
    /// The parameter request list: the codes of the options that the client would like.
    pub wanted: Vec<u8>,
    /// The renewal time.
    pub t1: Option<u32>,
    /// The rebinding time.
    pub t2: Option<u32>,
}

impl Options {
    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        let octets = |addresses: &[Ipv4Addr]| addresses.iter().flat_map(Ipv4Addr::octets).collect();
        let time = |seconds: Option<u32>| seconds.into_iter().flat_map(u32::to_be_bytes).collect();
        let values: [(u8, Vec<u8>); _] = [
            (code::MASK, octets(self.mask.as_slice())),
            (code::ROUTERS, octets(&self.routers)),
            (code::NAME_SERVERS, octets(&self.name_servers)),
            (code::ADDRESS, octets(self.address.as_slice())),
            (code::LEASE_TIME, time(self.lease_time)),
            (code::SERVER, octets(self.server.as_slice())),
            (code::WANTED, self.wanted.clone()),
            (code::T1, time(self.t1)),
            (code::T2, time(self.t2)),
        ];
        for (code, value) in values {
            for piece in value.chunks(u8::MAX.into()) {
                bytes.extend([code, piece.len() as u8]);
                bytes.extend(piece);
            }
        }
        bytes.push(code::END);
    }
}

/// The value of each option, by its code. Section 4.1 joins the values of one that is repeated.
pub(super) struct Table(BTreeMap<u8, Vec<u8>>);

impl Table {
    /// Reads the options, and then the fields `file` and `sname` if the options spill into them.
    pub fn read(options: &[u8], file: &[u8], sname: &[u8]) -> Result<Self, Malformed> {
        let mut table = Self(BTreeMap::new());
        table.add(options)?;
        let spills: &[&[u8]] = match table.fixed(code::OVERLOAD)? {
            None => &[],
            Some([1]) => &[file],
            Some([2]) => &[sname],
            Some([3]) => &[file, sname],
            Some(_) => return Err(Malformed::BadOption(code::OVERLOAD)),
        };
        spills.iter().try_for_each(|area| table.add(area))?;
        Ok(table)
    }

    pub fn fixed<const N: usize>(&self, code: u8) -> Result<Option<[u8; N]>, Malformed> {
        let value = self.0.get(&code).map(|value| value.as_slice().try_into());
        value.transpose().map_err(|_| Malformed::BadOption(code))
    }

    pub fn options(&self) -> Result<Options, Malformed> {
        Ok(Options {
            mask: self.fixed::<4>(code::MASK)?.map(Ipv4Addr::from),
            routers: self.addresses(code::ROUTERS)?,
            name_servers: self.addresses(code::NAME_SERVERS)?,
            address: self.fixed::<4>(code::ADDRESS)?.map(Ipv4Addr::from),
            lease_time: self.fixed(code::LEASE_TIME)?.map(u32::from_be_bytes),
            server: self.fixed::<4>(code::SERVER)?.map(Ipv4Addr::from),
            wanted: self.list(code::WANTED).to_vec(),
            t1: self.fixed(code::T1)?.map(u32::from_be_bytes),
            t2: self.fixed(code::T2)?.map(u32::from_be_bytes),
        })
    }

    fn add(&mut self, mut area: &[u8]) -> Result<(), Malformed> {
        loop {
            area = match area {
                [code::END, ..] => return Ok(()),
                [code::PAD, rest @ ..] => rest,
                [code, length, rest @ ..] => {
                    let split = rest.split_at_checked(usize::from(*length));
                    let (value, rest) = split.ok_or(Malformed::Truncated)?;
                    self.0.entry(*code).or_default().extend(value);
                    rest
                }
                [] | [_] => return Err(Malformed::Truncated),
            };
        }
    }

    fn list(&self, code: u8) -> &[u8] {
        self.0.get(&code).map_or(&[], Vec::as_slice)
    }

    fn addresses(&self, code: u8) -> Result<Vec<Ipv4Addr>, Malformed> {
        match self.list(code).as_chunks::<4>() {
            (addresses, []) => Ok(addresses.iter().copied().map(Ipv4Addr::from).collect()),
            _ => Err(Malformed::BadOption(code)),
        }
    }
}
