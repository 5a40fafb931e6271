//! The thread that answers a port. It never waits for the screen, and no flood can use up its files.
//!
//! A connection whose first byte is `{` is another `bingo`, and is handed on. Any other is a browser.

use std::collections::VecDeque;
use std::net::{self, IpAddr};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::time::Duration;
use std::{io, thread};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::Network;
use super::site::{self, Content};
use super::socket::{Page, Tap};
use crate::platform;
use crate::secret::Secret;

/// Connections are taken no faster than this. A flood then costs little, and cannot push a
/// connection out of its queue before it has had time to speak.
const BETWEEN_CONNECTIONS: Duration = Duration::from_millis(1);
/// A connection has this long for its first byte, and as long again for the rest of its request.
const PATIENCE: Duration = Duration::from_secs(4);
/// In bytes, with the cookies of whatever else has had this address.
const LONGEST_REQUEST: usize = 16 << 10;
/// How long the last pages have to get out, once the invitation ends.
const PARTING: Duration = Duration::from_millis(200);
/// The files that connections may not use, so that saving always has some.
const FILES_KEPT: usize = 64;

pub enum Arrival {
    Program(net::TcpStream),
    /// A page that has the secret, and where its taps will come.
    Page(Page, tokio::sync::mpsc::Receiver<Tap>),
}

pub struct Server {
    /// How many pages there are files for.
    pub most_pages: usize,
    arrivals: Receiver<Arrival>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<thread::JoinHandle<()>>,
}

/// What all the connections of one server share. Each passes through the three queues in turn, so
/// those that say nothing, or lack the secret, can crowd out only their own kind.
pub(super) struct Shared {
    silent: Queue,
    requesting: Queue,
    pub greeting: Queue,
    arrivals: SyncSender<Arrival>,
    pub waker: Waker,
    /// Each socket that is open holds a receiver of this.
    pub sockets: watch::Sender<()>,
}

impl Shared {
    /// Hands the `arrival` to the screen. If that is far behind, the connection is dropped, and dials again.
    pub fn deliver(&self, arrival: Arrival) -> Option<()> {
        self.arrivals.try_send(arrival).ok()?;
        self.waker.wake_by_ref();
        Some(())
    }
}

/// Connections at one step of their way in. When there are too many, the oldest gives way.
pub(super) struct Queue {
    most: usize,
    places: Mutex<VecDeque<oneshot::Sender<()>>>,
}

impl Queue {
    fn new(most: usize) -> Self {
        Self {
            most,
            places: Mutex::default(),
        }
    }

    /// Does the `step`, unless it outlasts this `patience` or loses its place.
    pub async fn hold<T>(&self, patience: Duration, step: impl Future<Output = T>) -> Option<T> {
        let (place, lost) = oneshot::channel();
        {
            let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
            places.retain(|place| !place.is_closed());
            places.push_front(place);
            places.truncate(self.most);
        }
        tokio::select! {
            done = timeout(patience, step) => done.ok(),
            _ = lost => None,
        }
    }
}

impl Server {
    pub fn start(
        ports: Vec<net::TcpListener>,
        secret: Secret,
        content: &'static Content,
        network: &Network,
    ) -> io::Result<Self> {
        // Half of the files are for pages, and an eighth each for the three queues and the arrivals.
        let files = platform::allow_many_files();
        let eighth = (files - FILES_KEPT.min(files / 2)).div_ceil(8);
        let (deliver, arrivals) = mpsc::sync_channel(eighth);
        let shared = Arc::new(Shared {
            silent: Queue::new(eighth),
            requesting: Queue::new(eighth),
            greeting: Queue::new(eighth),
            arrivals: deliver,
            waker: network.waker.clone(),
            sockets: watch::Sender::new(()),
        });
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let router = site::router(secret, content, Arc::clone(&shared));
        let mut listeners = JoinSet::new();
        for port in ports {
            let _inside = runtime.enter();
            port.set_nonblocking(true)?;
            listeners.spawn(listen(
                TcpListener::from_std(port)?,
                router.clone(),
                Arc::clone(&shared),
            ));
        }
        let (stop, stopped) = oneshot::channel();
        let serve = async move {
            let _ = stopped.await;
            listeners.shutdown().await;
            let _ = timeout(PARTING, shared.sockets.closed()).await;
        };
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self {
            most_pages: 4 * eighth,
            arrivals,
            stop: Some(stop),
            thread: Some(thread),
        })
    }

    pub fn take_arrivals(&self) -> Vec<Arrival> {
        self.arrivals.try_iter().take(self.most_pages).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.stop.take());
        self.thread.take().map(thread::JoinHandle::join);
    }
}

async fn listen(port: TcpListener, router: Router, shared: Arc<Shared>) {
    loop {
        if let Ok((stream, from)) = port.accept().await {
            tokio::spawn(answer(
                stream,
                from.ip().to_canonical(),
                router.clone(),
                Arc::clone(&shared),
            ));
        }
        sleep(BETWEEN_CONNECTIONS).await;
    }
}

/// A connection that fails in any way is simply dropped.
async fn answer(
    stream: TcpStream,
    from: IpAddr,
    router: Router,
    shared: Arc<Shared>,
) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut first = [0];
    shared
        .silent
        .hold(PATIENCE, stream.peek(&mut first))
        .await?
        .ok()?;
    if first == *b"{" {
        let stream = stream.into_std().ok()?;
        stream.set_nonblocking(false).ok()?;
        return shared.deliver(Arrival::Program(stream));
    }
    let service = TowerToHyperService::new(router.layer(Extension(from)));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LONGEST_REQUEST)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    shared.requesting.hold(4 * PATIENCE, connection).await?.ok()
}
