//! The port that an inviter listens on, and the addresses by which a guest can reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::address::Address;
use crate::bad_input::BadInput;

/// Connections are taken no faster than this, so that a flood of them costs little.
const BETWEEN_CALLERS: Duration = Duration::from_millis(2);

/// Dropping a listener closes the port.
pub struct Listener {
    /// As it was asked for, but with the port that the system chose if that was 0.
    address: Address,
    sockets: Vec<Arc<TcpListener>>,
    threads: Vec<JoinHandle<()>>,
    is_closed: Arc<AtomicBool>,
}

impl Listener {
    pub fn bind(wanted: &Address) -> Result<Self, BadInput> {
        Self::try_bind(wanted).map_err(|error| {
            // The example keeps the address, since one on loopback is meant to be private.
            let (port, mut other) = (wanted.port, wanted.clone());
            other.port = if port == 7600 { 7601 } else { 7600 };
            BadInput(match error.kind() {
                ErrorKind::AddrInUse => format!(
                    "port {port} is in use, perhaps by another bingo: quit that, or choose another port, as in bingo duel --invite {other}"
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

    fn try_bind(wanted: &Address) -> io::Result<Self> {
        let mut address = wanted.clone();
        let places = if wanted.is_everywhere() {
            // On most systems the first takes IPv4 too, and then the second is refused.
            vec![
                IpAddr::from(Ipv6Addr::UNSPECIFIED),
                Ipv4Addr::UNSPECIFIED.into(),
            ]
        } else {
            wanted.resolve()?.iter().map(SocketAddr::ip).collect()
        };
        let (mut sockets, mut failure) = (Vec::new(), ErrorKind::AddrNotAvailable.into());
        for ip in places {
            match TcpListener::bind((ip, address.port)) {
                Ok(socket) => {
                    address.port = socket.local_addr()?.port();
                    sockets.push(Arc::new(socket));
                }
                Err(error) => failure = error,
            }
        }
        if sockets.is_empty() {
            return Err(failure);
        }
        Ok(Self {
            address,
            sockets,
            threads: Vec::new(),
            is_closed: Arc::default(),
        })
    }

    pub const fn address(&self) -> &Address {
        &self.address
    }

    /// The addresses of this computer that it listens on. For all of them, that is the unspecified one.
    pub fn ips(&self) -> Vec<IpAddr> {
        let places = self.sockets.iter().flat_map(|socket| socket.local_addr());
        places.map(|place| place.ip()).collect()
    }

    pub fn is_on_loopback(&self) -> bool {
        self.ips().iter().all(IpAddr::is_loopback)
    }

    /// Each address that a guest can type, with IPv4 first. With no network at all there are none.
    pub fn ways_in(&self) -> Vec<Address> {
        if !self.address.is_everywhere() {
            return vec![self.address.clone()];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        // A link-local IPv6 address is no use without the name of the guest's own interface.
        let is_usable = |ip: &IpAddr| match ip {
            IpAddr::V4(ip) => !ip.is_loopback(),
            IpAddr::V6(ip) => !ip.is_loopback() && !ip.is_unicast_link_local(),
        };
        let working = interfaces.filter(if_addrs::Interface::is_oper_up);
        let mut ips = Vec::from_iter(working.map(|interface| interface.ip()).filter(is_usable));
        ips.sort_by_key(IpAddr::is_ipv6);
        let with_port = |ip| SocketAddr::new(ip, self.address.port).into();
        ips.into_iter().map(with_port).collect()
    }

    /// Gives each connection to what `make_taker` makes, on a thread for each socket.
    pub(super) fn accept<T>(&mut self, make_taker: impl Fn() -> T) -> io::Result<()>
    where
        T: Fn(TcpStream) + Send + 'static,
    {
        for socket in &self.sockets {
            let (socket, is_closed, take) = (
                Arc::clone(socket),
                Arc::clone(&self.is_closed),
                make_taker(),
            );
            self.threads.push(thread::Builder::new().spawn(move || {
                for stream in socket
                    .incoming()
                    .take_while(|_| !is_closed.load(Ordering::SeqCst))
                {
                    stream.into_iter().for_each(&take);
                    thread::sleep(BETWEEN_CALLERS);
                }
            })?);
        }
        Ok(())
    }
}

impl Drop for Listener {
    /// Only a connection wakes a thread that waits for one, so each is sent its own.
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        for (ip, thread) in self.ips().into_iter().zip(self.threads.drain(..)) {
            let ip = match ip {
                IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
                IpAddr::V6(ip) if ip.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
                ip => ip,
            };
            let own = SocketAddr::new(ip, self.address.port);
            if TcpStream::connect_timeout(&own, Duration::from_millis(200)).is_ok() {
                let _ = thread.join();
            }
        }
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
}
