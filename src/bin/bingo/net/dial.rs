//! Reaching an inviter's port, and saying what to try if that fails.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::time::Duration;

use super::Network;
use super::address::Address;

/// For each address. A firewall that drops the attempt gives no sign but this wait.
const PATIENCE: Duration = Duration::from_secs(3);

/// Connects to the first of the `addresses` that answers, which may take seconds. If none does,
/// it says why the first did not.
pub fn dial(addresses: &[Address], network: &Network) -> Result<(Address, TcpStream), String> {
    let mut failure = None;
    for address in addresses {
        match dial_one(address, network) {
            Ok(stream) => return Ok((address.clone(), stream)),
            Err(cause) => failure = failure.or(Some(cause)),
        }
    }
    Err(failure.unwrap_or_default())
}

fn dial_one(address: &Address, network: &Network) -> Result<TcpStream, String> {
    if !network.reaches_out && !address.ip().is_some_and(|ip| ip.is_loopback()) {
        return Err(format!("{address} is not on this computer."));
    }
    let unknown = format!(
        "The name in {address} is not known on this network. Check its spelling, or use the numbers that the inviter's screen shows."
    );
    let mut outcome = Err(unknown);
    for place in address.resolve().unwrap_or_default() {
        outcome =
            TcpStream::connect_timeout(&place, PATIENCE).map_err(|error| advice(address, &error));
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn advice(address: &Address, error: &io::Error) -> String {
    let firewall = format!(
        "that their firewall lets bingo in on TCP port {}, as their screen says",
        address.port
    );
    match error.kind() {
        ErrorKind::ConnectionRefused => format!(
            "No game is open at {address}. Check that your friend has chosen Invite, that this is the address on their screen, and {firewall}."
        ),
        ErrorKind::TimedOut => format!(
            "{address} does not answer. Check that you are both on one network, and {firewall}."
        ),
        ErrorKind::HostUnreachable if cfg!(target_os = "macos") => format!(
            "{address} cannot be reached. Check the address, and allow your terminal under Local Network, in the Privacy & Security settings."
        ),
        kind => format!(
            "{address} cannot be reached ({kind}). Check the address, that you are both on one network, and {firewall}."
        ),
    }
}
