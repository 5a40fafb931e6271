//! How a thread that serves one connection hands what it receives to the screen's loop.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::task::Waker;

use super::Network;

/// A thread that is this far ahead of the loop waits, so no flood can fill the memory.
const MOST_WAITING: usize = 64;

pub struct Inbox<T> {
    receiver: Receiver<T>,
    sender: Sender<T>,
}

pub struct Sender<T> {
    sender: SyncSender<T>,
    waker: Waker,
}

impl<T> Inbox<T> {
    pub fn new(network: &Network) -> Self {
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        let waker = network.waker.clone();
        Self {
            receiver,
            sender: Sender { sender, waker },
        }
    }

    pub fn sender(&self) -> Sender<T> {
        Sender {
            sender: self.sender.sender.clone(),
            waker: self.sender.waker.clone(),
        }
    }

    /// What has come so far. Each item has woken the loop, so any that are left wait for no other.
    pub fn take(&self) -> Vec<T> {
        self.receiver.try_iter().take(MOST_WAITING).collect()
    }
}

impl<T> Sender<T> {
    /// Returns false if the inbox is gone, and the thread should end.
    pub fn send(&self, item: T) -> bool {
        let is_sent = self.sender.send(item).is_ok();
        self.waker.wake_by_ref();
        is_sent
    }
}
