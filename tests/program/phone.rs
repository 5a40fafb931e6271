//! A stand-in for the page: a WebSocket client that keeps the HTML, answers pings, and taps.

#![allow(dead_code, reason = "each test and benchmark uses its own part")]

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// The program drops a page that sends 50 messages in a second, which a long test would otherwise do.
const BETWEEN_TAPS: Duration = Duration::from_millis(40);

pub struct Phone {
    pub socket: WebSocket<TcpStream>,
    pub token: Option<String>,
    pub html: String,
    /// Every message so far.
    pub heard: String,
    pub is_closed: bool,
    may_tap_at: Instant,
}

/// The `HOST:PORT` of a link.
pub fn host_of(link: &str) -> &str {
    link.split('/').nth(2).unwrap()
}

/// The whole answer to a GET of this `link`, with these further `headers`.
pub fn get(link: &str, headers: &str) -> String {
    let (host, mut answer) = (host_of(link), Vec::new());
    let path = link.split_once(host).unwrap().1;
    let mut stream = TcpStream::connect(host).unwrap();
    let request =
        format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}Connection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let _ = stream.read_to_end(&mut answer);
    String::from_utf8_lossy(&answer).into_owned()
}

fn unescaped(html: &str) -> String {
    let entities = [
        ("&quot;", "\""),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    entities
        .into_iter()
        .fold(html.to_owned(), |text, (entity, sign)| {
            text.replace(entity, sign)
        })
}

/// The words of some `html`, with one space wherever a tag was.
fn text_of(html: &str) -> String {
    let parts = html
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    unescaped(&Vec::from_iter(parts.flat_map(str::split_whitespace)).join(" "))
}

impl Phone {
    /// Opens the socket of the page at this `link`, with any `token` that a browser would have kept.
    pub fn open(link: &str, token: Option<&str>) -> Self {
        let stream = TcpStream::connect(host_of(link)).unwrap();
        stream.set_nodelay(true).unwrap();
        let url = format!("{}/socket", link.replace("http", "ws"));
        let (socket, _) = tungstenite::client(url, stream).unwrap();
        socket.get_ref().set_nonblocking(true).unwrap();
        let (html, heard) = Default::default();
        let mut phone = Self {
            socket,
            token: None,
            html,
            heard,
            is_closed: false,
            may_tap_at: Instant::now(),
        };
        phone.send(&json!({ "hello": token }));
        phone
    }

    pub fn send(&mut self, message: &Value) -> &mut Self {
        let _ = self.socket.send(Message::text(message.to_string()));
        self
    }

    /// Takes in whatever has come, without waiting.
    pub fn listen(&mut self) -> &mut Self {
        while !self.is_closed {
            match self.socket.read() {
                Ok(Message::Text(text)) => self.hear(&text),
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    break;
                }
                _ => self.is_closed = true,
            }
        }
        self
    }

    fn hear(&mut self, text: &str) {
        self.heard += text;
        let message: Value = serde_json::from_str(text).unwrap();
        let (kind, value) = message.as_object().unwrap().iter().next().unwrap();
        match kind.as_str() {
            "ping" => _ = self.send(&json!({ "pong": value })),
            "token" => self.token = value.as_str().map(str::to_owned),
            _ => self.html = value.as_str().unwrap().to_owned(),
        }
    }

    pub fn text(&self) -> String {
        text_of(&self.html)
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.listen().text().contains(words)
    }

    /// Waits for these `words`. Something else must be running the program meanwhile.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        let began = Instant::now();
        while !self.shows(words) {
            assert!(
                began.elapsed() < PATIENCE && !self.is_closed,
                "no {words:?} in {}",
                self.text()
            );
            std::thread::sleep(Duration::from_micros(100));
        }
        self
    }

    /// The text and the `data-tap` of each button that can be tapped.
    pub fn buttons(&self) -> Vec<(String, String)> {
        let button = |after: &str| {
            let (tag, rest) = after.split_once('>')?;
            let value = tag.split_once("data-tap=\"")?.1.split('"').next()?;
            let text = text_of(&format!("<>{}", rest.split("</button").next()?));
            (!tag.contains(" aria-disabled")).then(|| (text, unescaped(value)))
        };
        self.html
            .split("<button")
            .skip(1)
            .filter_map(button)
            .collect()
    }

    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        let found = self.buttons().into_iter().find(|(text, _)| text == name);
        let Some((_, value)) = found else {
            panic!("no button {name:?} in {}", self.text());
        };
        std::thread::sleep(self.may_tap_at.saturating_duration_since(Instant::now()));
        self.may_tap_at = Instant::now() + BETWEEN_TAPS;
        self.send(&json!({ "tap": { "value": value } }))
    }

    /// Fills in the form that shows, and sends it.
    #[track_caller]
    pub fn submit(&mut self, text: &str) -> &mut Self {
        let form = self.html.split_once("<form").expect("a form").1;
        let value = form
            .split("data-tap=\"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        let message = json!({ "tap": { "value": unescaped(value.unwrap()), "text": text } });
        self.send(&message)
    }
}
