//! The one port of an invitation, and the thread that answers it.
//!
//! A caller whose first byte is `{` is another `bingo`, and is handed on. Any other is a browser.

use std::collections::VecDeque;
use std::net::{self, IpAddr};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::site;
use super::socket::{Phone, PhoneId, Sockets, Tap};
use crate::platform;
use crate::secret::Secret;

/// Connections are taken no faster than this, so that a flood of them, or of guesses, costs little.
const BETWEEN_CALLERS: Duration = Duration::from_millis(2);
/// A caller has this long for their first byte, and as long again for the rest of their request.
const PATIENCE: Duration = Duration::from_secs(4);
/// Beyond this many unfinished requests, the oldest is dropped.
const MOST_REQUESTS: usize = 128;
/// In bytes, with the cookies of whatever else has had this address.
const LONGEST_REQUEST: usize = 16 << 10;
/// How long the last pages have to get out, once the invitation ends.
const PARTING: Duration = Duration::from_millis(200);

/// What the server hands on.
pub enum Arrival {
    Program(net::TcpStream),
    /// A page that has the secret has opened its socket.
    Phone(Phone),
    Tap(PhoneId, Tap),
    Gone(PhoneId),
}

/// Dropping a server closes its port.
pub struct Server {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Server {
    /// Serves the page under the `secret`. `deliver` is called on the server's thread.
    pub fn start(
        ports: Vec<net::TcpListener>,
        secret: Secret,
        deliver: impl Fn(Arrival) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        platform::allow_many_files();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let sockets = Arc::new(Sockets::new(Box::new(deliver)));
        let router = site::router(secret, Arc::clone(&sockets));
        let mut listeners = JoinSet::new();
        for port in ports {
            let _inside = runtime.enter();
            port.set_nonblocking(true)?;
            listeners.spawn(listen(
                TcpListener::from_std(port)?,
                router.clone(),
                Arc::clone(&sockets),
            ));
        }
        let (stop, stopped) = oneshot::channel();
        let serve = async move {
            let _ = stopped.await;
            listeners.shutdown().await;
            let _ = timeout(PARTING, sockets.all_closed()).await;
        };
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self {
            stop: Some(stop),
            thread: Some(thread),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.stop.take());
        self.thread.take().map(thread::JoinHandle::join);
    }
}

async fn listen(port: TcpListener, router: Router, sockets: Arc<Sockets>) {
    let mut requests = VecDeque::<AbortHandle>::new();
    loop {
        if let Ok((stream, from)) = port.accept().await {
            requests.retain(|request| !request.is_finished());
            if requests.len() == MOST_REQUESTS
                && let Some(oldest) = requests.pop_front()
            {
                oldest.abort();
            }
            let request = answer(
                stream,
                from.ip().to_canonical(),
                router.clone(),
                Arc::clone(&sockets),
            );
            requests.push_back(tokio::spawn(request).abort_handle());
        }
        sleep(BETWEEN_CALLERS).await;
    }
}

/// A connection that fails in any way is simply dropped.
async fn answer(
    stream: TcpStream,
    from: IpAddr,
    router: Router,
    sockets: Arc<Sockets>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut first = [0];
    timeout(PATIENCE, stream.peek(&mut first)).await??;
    if first == *b"{" {
        let stream = stream.into_std()?;
        stream.set_nonblocking(false)?;
        sockets.deliver(Arrival::Program(stream));
        return Ok(());
    }
    let service = TowerToHyperService::new(router.layer(Extension(from)));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LONGEST_REQUEST)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    timeout(4 * PATIENCE, connection)
        .await?
        .map_err(io::Error::other)
}
