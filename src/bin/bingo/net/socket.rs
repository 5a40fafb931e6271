//! One page's socket: HTML goes out, and taps come in. See `docs/formats.md`.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::Markup;
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use super::server::Arrival;
use crate::secret::Secret;

const MOST_SOCKETS: u32 = 256;
/// In bytes. The longest that the page sends is a name.
const LONGEST_MESSAGE: usize = 2 << 10;
/// No hand comes near this many messages between two pings.
const MOST_MESSAGES: u32 = 50;
const BETWEEN_PINGS: Duration = Duration::from_secs(1);
/// A page is gone once it has said nothing, or read nothing, for this long.
const SILENCE: Duration = Duration::from_secs(4);
/// The round trip is the median of this many, so that one slow answer does not move it.
const TRIPS_TIMED: usize = 5;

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
    Token(&'a Secret),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PhoneId(u64);

/// An open page. Dropping it closes the socket once its last HTML has gone, and the page then dials again.
pub struct Phone {
    pub id: PhoneId,
    pub ip: IpAddr,
    /// A guest is their token. Behind a tunnel, everyone has one address.
    pub token: Secret,
    /// Only the newest message waits, so a phone that has stopped reading holds up nobody.
    outbox: watch::Sender<String>,
    round_trip_micros: Arc<AtomicU64>,
}

impl Phone {
    /// Sends the `page`, unless it shows already.
    pub fn show(&self, page: &Markup) {
        self.post(&ToPage::Html(&page.0));
    }

    /// Closes the socket with a last `page`, which then does not dial again by itself.
    pub fn dismiss(self, page: &Markup) {
        self.post(&ToPage::Last(&page.0));
    }

    /// The round trip is zero until the first pong has come.
    pub fn round_trip(&self) -> Duration {
        Duration::from_micros(self.round_trip_micros.load(Ordering::Relaxed))
    }

    fn post(&self, message: &ToPage) {
        let text = to_json(message);
        self.outbox.send_if_modified(|last| {
            *last != text && {
                *last = text;
                true
            }
        });
    }
}

fn to_json(message: &ToPage) -> String {
    serde_json::to_string(message).expect("text and numbers always serialise")
}

/// What the sockets of one server share.
pub(super) struct Sockets {
    deliver: Box<dyn Fn(Arrival) + Send + Sync>,
    room: Arc<Semaphore>,
    last_id: AtomicU64,
}

impl Sockets {
    pub fn new(deliver: Box<dyn Fn(Arrival) + Send + Sync>) -> Self {
        Self {
            deliver,
            room: Arc::new(Semaphore::new(MOST_SOCKETS as usize)),
            last_id: AtomicU64::new(0),
        }
    }

    pub fn deliver(&self, arrival: Arrival) {
        (self.deliver)(arrival);
    }

    pub async fn all_closed(&self) {
        let _ = self.room.acquire_many(MOST_SOCKETS).await;
    }

    pub fn open(self: Arc<Self>, upgrade: WebSocketUpgrade, from: IpAddr) -> Response {
        let Ok(place) = Arc::clone(&self.room).try_acquire_owned() else {
            return StatusCode::SERVICE_UNAVAILABLE.into_response();
        };
        let id = PhoneId(self.last_id.fetch_add(1, Ordering::Relaxed));
        upgrade
            .read_buffer_size(4 << 10)
            .write_buffer_size(0)
            .max_message_size(LONGEST_MESSAGE)
            .max_frame_size(LONGEST_MESSAGE)
            .on_upgrade(async move |socket| {
                self.talk(socket, id, from).await;
                self.deliver(Arrival::Gone(id));
                drop(place);
            })
    }

    /// Runs until either side has had enough, or the page breaks a limit.
    async fn talk(&self, mut socket: WebSocket, id: PhoneId, ip: IpAddr) -> Option<()> {
        let FromPage::Hello(kept) = timeout(SILENCE, receive(&mut socket)).await.ok()?? else {
            return None;
        };
        let kept = kept.and_then(|token| Secret::try_from(token).ok());
        let token = kept.or_else(|| Secret::long().ok())?;
        send(&mut socket, to_json(&ToPage::Token(&token))).await?;

        let (outbox, mut unsent) = watch::channel(String::new());
        let round_trip_micros = Arc::<AtomicU64>::default();
        self.deliver(Arrival::Phone(Phone {
            id,
            ip,
            token,
            outbox,
            round_trip_micros: Arc::clone(&round_trip_micros),
        }));

        let (opened_at, mut pings) = (Instant::now(), interval(BETWEEN_PINGS));
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let micros = || opened_at.elapsed().as_micros() as u64;
        let (mut heard_at, mut messages, mut trips) = (opened_at, 0, Vec::new());
        loop {
            tokio::select! {
                changed = unsent.changed() => {
                    changed.ok()?;
                    let text = unsent.borrow_and_update().clone();
                    send(&mut socket, text).await?;
                }
                _ = pings.tick() => {
                    messages = (heard_at.elapsed() < SILENCE).then_some(0)?;
                    send(&mut socket, to_json(&ToPage::Ping(micros()))).await?;
                }
                message = receive(&mut socket) => {
                    (heard_at, messages) = (Instant::now(), messages + 1);
                    match message.filter(|_| messages <= MOST_MESSAGES)? {
                        FromPage::Tap(tap) => self.deliver(Arrival::Tap(id, tap)),
                        FromPage::Pong(sent) => {
                            let median = median_with(&mut trips, micros().saturating_sub(sent));
                            round_trip_micros.store(median, Ordering::Relaxed);
                        }
                        FromPage::Hello(_) => return None,
                    }
                }
            }
        }
    }
}

/// Adds a round `trip` to the last few, and gives their median.
pub fn median_with(trips: &mut Vec<u64>, trip: u64) -> u64 {
    trips.insert(0, trip);
    trips.truncate(TRIPS_TIMED);
    let mut sorted = trips.clone();
    sorted.sort_unstable();
    sorted[(sorted.len() - 1) / 2]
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

async fn send(socket: &mut WebSocket, text: String) -> Option<()> {
    timeout(SILENCE, socket.send(Message::text(text)))
        .await
        .ok()?
        .ok()
}
