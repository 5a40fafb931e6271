//! The port that an inviter listens on, and the addresses by which a guest can reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use if_addrs::Interface;
use socket2::{Domain, Socket, Type};

use super::address::Address;
use crate::bad_input::BadInput;

pub struct Listener {
    /// As it was asked for, but with the port that the system chose if that was 0.
    address: Address,
    /// The addresses of this computer that are listened on. For all of them, that is the unspecified one.
    pub ips: Vec<IpAddr>,
    /// The open ports, until a server takes them.
    sockets: Vec<TcpListener>,
}

impl Listener {
    pub fn bind(wanted: &Address) -> Result<Self, BadInput> {
        Self::try_bind(wanted).map_err(|error| {
            // The example keeps the address, since one on loopback is meant to be private.
            let (port, mut other) = (wanted.port, wanted.clone());
            other.port = if port == 7600 { 7601 } else { 7600 };
            BadInput(match error.kind() {
                ErrorKind::AddrInUse => format!(
                    "port {port} is in use, perhaps by another bingo: quit that, or choose another port, as with --invite {other}"
                ),
                ErrorKind::AddrNotAvailable => format!(
                    "{wanted} is not an address of this computer: leave it out, to listen on them all"
                ),
                ErrorKind::PermissionDenied => format!(
                    "this user may not listen on port {port}: choose one above 1023, and allow bingo through the firewall"
                ),
                _ => format!("cannot listen on {wanted} ({error}): check the address, or leave it out"),
            })
        })
    }

    /// Every address that this computer has must be free, or some guests would reach another program.
    fn try_bind(wanted: &Address) -> io::Result<Self> {
        let places = if wanted.is_everywhere() {
            vec![Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()]
        } else {
            Vec::from_iter(wanted.resolve()?.iter().map(SocketAddr::ip))
        };
        let mut listener = Self {
            address: wanted.clone(),
            ips: Vec::new(),
            sockets: Vec::new(),
        };
        let mut failure = None;
        for ip in places {
            match bind(SocketAddr::new(ip, listener.address.port)) {
                Ok(socket) => {
                    listener.address.port = socket.local_addr()?.port();
                    listener.ips.push(ip);
                    listener.sockets.push(socket);
                }
                Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        if listener.sockets.is_empty() {
            return Err(failure.unwrap_or(ErrorKind::AddrNotAvailable.into()));
        }
        Ok(listener)
    }

    pub const fn address(&self) -> &Address {
        &self.address
    }

    pub fn is_on_loopback(&self) -> bool {
        self.ips.iter().all(IpAddr::is_loopback)
    }

    /// Each address that a guest can use just now, the likeliest first. With no network at all there are none.
    pub fn addresses(&self) -> Vec<Address> {
        if !self.address.is_everywhere() {
            return vec![self.address.clone()];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let working = interfaces.into_iter().filter(Interface::is_oper_up);
        let named = Vec::from_iter(working.map(|interface| (interface.ip(), interface.name)));
        let with_port = |ip| SocketAddr::new(ip, self.address.port).into();
        reachable(&named, default_route().ok())
            .into_iter()
            .map(with_port)
            .collect()
    }

    pub(super) fn take_sockets(&mut self) -> Vec<TcpListener> {
        std::mem::take(&mut self.sockets)
    }
}

fn bind(place: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(place), Type::STREAM, None)?;
    // Systems differ on whether an IPv6 socket takes IPv4 too, so each kind gets a socket of its own.
    if place.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // On Unix this lets a restart have its port back at once. On Windows it would let two programs share one.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&place.into())?;
    // In a flood, a guest waits here behind the others. With a short queue they would be turned away.
    socket.listen(4_096)?;
    Ok(socket.into())
}

/// This computer's address on the way out to other networks. Connecting a UDP socket only looks
/// the route up, and sends nothing. The far address is one that is kept for examples.
fn default_route() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
    Ok(socket.local_addr()?.ip())
}

/// Of addresses with the names of their interfaces, those that another computer could reach. The
/// `default_route`'s comes first, then home networks, and then the ranges that containers mostly use.
fn reachable(addresses: &[(IpAddr, String)], default_route: Option<IpAddr>) -> Vec<IpAddr> {
    // WSL puts an ordinary address on the loopback interface too.
    let is_loopback = |name: &str| {
        addresses
            .iter()
            .any(|(ip, other)| ip.is_loopback() && name.split(':').next() == Some(other))
    };
    // A link-local IPv6 address is no use without the name of the guest's own interface.
    let is_usable = |(ip, name): &&(IpAddr, String)| {
        !is_loopback(name) && !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
    };
    let mut ips = Vec::from_iter(addresses.iter().filter(is_usable).map(|&(ip, _)| ip));
    ips.sort_by_key(|&ip| match ip {
        _ if Some(ip) == default_route => -1,
        IpAddr::V4(ip) => match ip.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if ip.is_link_local() => 4,
            _ => 2,
        },
        IpAddr::V6(_) => 3,
    });
    ips
}

/// How to let guests in on this system, as the end of a sentence.
pub fn firewall_advice(port: u16) -> String {
    if cfg!(target_os = "macos") {
        "allow bingo in System Settings, under Network, Firewall, Options".to_owned()
    } else if cfg!(windows) {
        "choose \"Allow an app through Windows Firewall\", and allow bingo".to_owned()
    } else if std::env::var_os("WSL_DISTRO_NAME").is_some() {
        "turn on mirrored networking in WSL's settings".to_owned()
    } else {
        format!("open TCP port {port} in this computer's firewall")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cure_for_a_busy_port_stays_on_the_address_that_was_given() {
        let first = Listener::bind(&Address::any_loopback_port()).unwrap();
        let refusal = Listener::bind(first.address()).err().unwrap().0;
        assert!(refusal.ends_with("--invite 127.0.0.1:7600"), "{refusal}");
    }

    #[test]
    fn the_default_route_comes_before_a_virtual_machines_adapter() {
        let addresses = [("192.168.56.1", "vboxnet0"), ("10.0.0.7", "wlan0")]
            .map(|(ip, name)| (ip.parse().unwrap(), name.to_owned()));
        let ips = reachable(&addresses, "10.0.0.7".parse().ok());
        assert_eq!(crate::text::joined(ips, " "), "10.0.0.7 192.168.56.1");
    }

    #[test]
    fn an_alias_on_loopback_is_no_way_in_and_a_home_network_comes_first() {
        let addresses = [
            ("127.0.0.1", "lo"),
            ("10.255.255.254", "lo"),
            ("10.9.9.9", "lo:1"),
            ("fe80::1", "eth0"),
            ("2001:db8::5", "eth0"),
            ("172.17.0.1", "docker0"),
            ("192.168.1.5", "eth0"),
        ];
        let addresses = addresses.map(|(ip, name)| (ip.parse().unwrap(), name.to_owned()));
        let ips = reachable(&addresses, None);
        assert_eq!(
            crate::text::joined(ips, " "),
            "192.168.1.5 172.17.0.1 2001:db8::5"
        );
    }
}
