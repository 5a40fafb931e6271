//! Where a game is: a computer's name or address, and a port.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::{fmt, io};

use crate::bad_input::{BadInput, Within, refuse};
use crate::formats::numbers;
use crate::secret::Secret;
use crate::text::quoted;

pub const USUAL_PORT: u16 = 7590;
/// The longest that a name in the DNS can be.
const LONGEST_HOST: usize = 253;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    pub port: u16,
}

impl Address {
    /// Every address of this computer, to listen on.
    pub fn everywhere() -> Self {
        SocketAddr::from((Ipv4Addr::UNSPECIFIED, USUAL_PORT)).into()
    }

    /// Port 0 leaves the choice to the system.
    pub fn any_loopback_port() -> Self {
        SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()
    }

    /// Reads `192.168.1.5`, `laptop.local:7600`, `fe80::1`, `[::1]:7600`, or the whole
    /// `bingo join …` that an inviter's screen shows.
    pub fn read(text: &str) -> Result<Self, BadInput> {
        let text = text.trim();
        let text = text.strip_prefix("bingo join ").unwrap_or(text).trim();
        let (host, port) = match text.rsplit_once(':') {
            // Without brackets, the colons of an IPv6 address leave no room for a port.
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                let port = numbers::whole(port, 0..=u16::MAX.into());
                (host, port.within("the port")? as u16)
            }
            _ => (text, USUAL_PORT),
        };
        let host = host.trim_start_matches('[').trim_end_matches(']');
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || ".-_:%".contains(c);
        // The system would read 192.168.1 as 192.168.0.1, and 7600 as 0.0.29.176.
        let is_bad_number = host.chars().all(|c| c.is_ascii_digit() || c == '.')
            && host.parse::<Ipv4Addr>().is_err();
        if is_bad_number || host.len() > LONGEST_HOST || !host.chars().all(is_allowed) {
            refuse!(
                "{} is not an address: give one like 192.168.1.5, laptop.local or 127.0.0.1:7600",
                quoted(text)
            );
        }
        Ok(Self {
            host: host.to_owned(),
            port,
        })
    }

    /// The address, if it is given as one and not by a name.
    pub fn ip(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }

    pub fn is_everywhere(&self) -> bool {
        self.ip().is_some_and(|ip| ip.is_unspecified())
    }

    /// The link that opens the page there.
    pub fn link(&self, secret: &Secret) -> String {
        let Self { host, port } = self;
        let (open, close) = if host.contains(':') {
            ("[", "]")
        } else {
            ("", "")
        };
        format!("http://{open}{host}{close}:{port}/{secret}")
    }

    /// Looks a name up, which may take seconds.
    pub fn resolve(&self) -> io::Result<Vec<SocketAddr>> {
        Ok((self.host.as_str(), self.port).to_socket_addrs()?.collect())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V6(v6) if v6.scope_id() != 0 => format!("{}%{}", v6.ip(), v6.scope_id()),
            _ => address.ip().to_canonical().to_string(),
        };
        Self {
            host,
            port: address.port(),
        }
    }
}

/// As it would be typed, so the usual port is left out.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        match (*port, host.contains(':')) {
            (USUAL_PORT, _) => host.fmt(f),
            (_, true) => write!(f, "[{host}]:{port}"),
            (_, false) => write!(f, "{host}:{port}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_with_or_without_its_port() {
        for (typed, host, port) in [
            (" 192.168.1.5\r\n", "192.168.1.5", 7590),
            ("bingo join laptop.local:7600", "laptop.local", 7600),
            ("fe80::1%2", "fe80::1%2", 7590),
            ("[::1]", "::1", 7590),
            ("[::1]:80", "::1", 80),
        ] {
            let address = Address::read(typed).unwrap();
            assert_eq!((address.host.as_str(), address.port), (host, port));
            assert_eq!(Address::read(&address.to_string()), Ok(address));
        }
    }

    #[test]
    fn what_the_system_would_misread_is_refused() {
        for typed in [
            "",
            "7600",
            ":7600",
            "192.168.1",
            "1.2.3.256",
            "a b",
            "a:70000",
            "a:",
            "\x1b[2J",
            "http://a/",
        ] {
            assert!(Address::read(typed).is_err(), "{typed:?}");
        }
    }
}
