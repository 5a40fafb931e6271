//! One page's socket: HTML goes out, and taps come in. See `docs/formats.md`.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::round_trip::RoundTrip;
use super::server::{Arrival, Shared};
use crate::secret::Secret;
/// In bytes. The longest that the page sends is a name.
const LONGEST_MESSAGE: usize = 2 << 10;
/// No hand comes near this many messages between two pings.
const MOST_MESSAGES: usize = 50;
const BETWEEN_PINGS: Duration = Duration::from_secs(1);
/// A page is gone once it has said nothing, or read nothing, for this long.
const SILENCE: Duration = Duration::from_secs(4);

/// Each message, either way, is a JSON object in a text frame.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum FromPage {
    /// The first message, with the token that the browser has kept, if it has one.
    Hello(Option<String>),
    Tap(Tap),
    Pong(u64),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum ToPage<'a> {
    /// The browser keeps this, and gets its seat back with it.
    Token(&'a Secret),
    /// The whole page, which is sent whenever that changes.
    Html(&'a str),
    /// Show this, and do not come back unless the user does.
    Last(&'a str),
    Ping(u64),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tap {
    /// The `data-tap` of a button or a form.
    pub value: String,
    /// What was typed into the form.
    #[serde(default)]
    pub text: String,
}

/// The newest message for a page. Only that one waits, so a page that has stopped reading holds up nobody.
#[derive(Default, PartialEq)]
struct Outgoing {
    json: Utf8Bytes,
    is_last: bool,
    serial: usize,
}

/// Which of a link's two pages a browser has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    /// The page at `/tv`. It keeps no token, and its taps are not read.
    Viewer,
}

/// A page that is open in some browser. Every clone is the same page.
#[derive(Clone)]
pub struct Page {
    pub ip: IpAddr,
    pub role: Role,
    /// A guest is their token. Behind a tunnel, everyone has one address.
    pub token: Secret,
    pub round_trip: RoundTrip,
    outbox: watch::Sender<Outgoing>,
    confirmed: Arc<AtomicUsize>,
}

impl Page {
    /// Sends the `html`, unless it shows already.
    pub fn show(&self, html: &str) {
        self.show_numbered(html, 0);
    }

    /// The same, and [`Page::confirmed`] gives this `serial` once the page is known to have it.
    pub fn show_numbered(&self, html: &str, serial: usize) {
        self.post(&ToPage::Html(html), serial);
    }

    pub fn confirmed(&self) -> usize {
        self.confirmed.load(Ordering::Relaxed)
    }

    /// Closes the socket with this last `html`. The page then does not dial again by itself.
    pub fn dismiss(&self, html: &str) {
        self.post(&ToPage::Last(html), 0);
    }

    fn post(&self, message: &ToPage, serial: usize) {
        let next = Outgoing {
            serial,
            json: to_json(message),
            is_last: matches!(message, ToPage::Last(_)),
        };
        self.outbox.send_if_modified(|waiting| {
            let is_new = !waiting.is_last && *waiting != next;
            if is_new {
                *waiting = next;
            }
            is_new
        });
    }
}

/// Every open page keeps its newest message, so that is stored at just its size, and sent without a copy.
fn to_json(message: &ToPage) -> Utf8Bytes {
    let json = serde_json::to_string(message).expect("text and numbers always serialise");
    json.as_str().into()
}

pub(super) fn open(
    upgrade: WebSocketUpgrade,
    from: IpAddr,
    role: Role,
    shared: Arc<Shared>,
) -> Response {
    upgrade
        .read_buffer_size(4 << 10)
        .write_buffer_size(0)
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .on_upgrade(async move |socket| {
            let _open = shared.sockets.subscribe();
            talk(socket, from, role, &shared).await;
            shared.waker.wake_by_ref();
        })
}

/// Runs until either side has had enough, or the page breaks a limit.
async fn talk(mut socket: WebSocket, ip: IpAddr, role: Role, shared: &Shared) -> Option<()> {
    let FromPage::Hello(kept) = shared
        .greeting
        .hold(SILENCE, receive(&mut socket))
        .await??
    else {
        return None;
    };
    let kept = kept
        .filter(|_| role == Role::Player)
        .and_then(|token| Secret::try_from(token).ok());
    let token = kept.or_else(|| Secret::long().ok())?;
    send(&mut socket, to_json(&ToPage::Token(&token))).await?;

    let (outbox, mut unsent) = watch::channel(Outgoing::default());
    let (taps, unread) = mpsc::channel(MOST_MESSAGES);
    let (round_trip, confirmed) = (RoundTrip::new(), Arc::<AtomicUsize>::default());
    let page = Page {
        ip,
        role,
        token,
        round_trip: round_trip.clone(),
        outbox,
        confirmed: Arc::clone(&confirmed),
    };
    shared.deliver(Arrival::Page(page, unread))?;

    let mut pings = interval(BETWEEN_PINGS);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut received_at, mut messages) = (Instant::now(), 0);
    // A pong shows that the page has all that was sent before its ping.
    let (mut sent, mut last_ping) = (0, (0, 0));
    loop {
        tokio::select! {
            changed = unsent.changed() => {
                changed.ok()?;
                let (json, is_last) = {
                    let next = unsent.borrow_and_update();
                    sent = next.serial;
                    (next.json.clone(), next.is_last)
                };
                send(&mut socket, json).await.filter(|()| !is_last)?;
            }
            _ = pings.tick() => {
                messages = (received_at.elapsed() < SILENCE).then_some(0)?;
                last_ping = (round_trip.ping(), sent);
                send(&mut socket, to_json(&ToPage::Ping(last_ping.0))).await?;
            }
            message = receive(&mut socket) => {
                (received_at, messages) = (Instant::now(), messages + 1);
                match message.filter(|_| messages <= MOST_MESSAGES)? {
                    FromPage::Tap(_) if role == Role::Viewer => {}
                    // A tap that finds its queue full is dropped, since waiting would stop the pings.
                    FromPage::Tap(tap) => {
                        let _ = taps.try_send(tap);
                        shared.waker.wake_by_ref();
                    }
                    FromPage::Pong(ping) => {
                        round_trip.pong(ping);
                        if ping == last_ping.0 {
                            confirmed.store(last_ping.1, Ordering::Relaxed);
                        }
                    }
                    FromPage::Hello(_) => return None,
                }
            }
        }
    }
}

/// Gives `None` for a close, and for anything that the page never sends.
async fn receive(socket: &mut WebSocket) -> Option<FromPage> {
    loop {
        match socket.recv().await?.ok()? {
            Message::Text(text) => return serde_json::from_str(&text).ok(),
            // A tunnel may ping by itself.
            Message::Ping(_) | Message::Pong(_) => {
                tokio::time::sleep(Duration::from_millis(20)).await
            }
            Message::Binary(_) | Message::Close(_) => return None,
        }
    }
}

async fn send(socket: &mut WebSocket, text: Utf8Bytes) -> Option<()> {
    timeout(SILENCE, socket.send(Message::text(text)))
        .await
        .ok()?
        .ok()
}
