//! All that differs between Unix and Windows.

/// Enough open files for a full party and a crowd at its door.
const MANY_FILES: u64 = 1_024;

/// What the system asks of the program.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(windows, allow(dead_code, reason = "only Unix has all these signals"))]
pub enum Signal {
    /// End now. Clean up, then pass the number to [`die_of`].
    End(i32),
    /// Stop for now. Clean up, then call [`suspend`].
    Suspend,
    /// Go on after a stop.
    Resume,
    /// The terminal has another size.
    Resize,
}

pub use imp::*;
/// The signal that Ctrl-C stands for.
pub use signal_hook::consts::SIGINT;

#[cfg(unix)]
mod imp {
    use std::fs::{File, TryLockError};
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;
    use std::{io, process, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use rustix::process::{
        Pid, Resource, Rlimit, getpgrp, getrlimit, getsid, kill_current_process_group,
        kill_process_group, setrlimit,
    };
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::{MANY_FILES, Signal};

    /// Hands each signal to `handle`, on a thread of its own.
    pub fn watch_signals(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        // SIGXFSZ is caught only so that a file size limit is an error and not death.
        let mut signals = Signals::new([
            SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ,
        ])?;
        if !is_under_nohup() {
            signals.add_signal(SIGHUP)?;
        }
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => handle(Signal::Suspend),
                    SIGCONT => handle(Signal::Resume),
                    SIGWINCH => handle(Signal::Resize),
                    SIGXFSZ => {}
                    _ => handle(Signal::End(signal)),
                }
            }
        })?;
        Ok(())
    }

    /// Sets the `flag` whenever the program goes on after a stop. [`Signal::Resume`] says so too, but
    /// only once its thread has had a turn.
    pub fn note_resumes(flag: Arc<AtomicBool>) -> io::Result<()> {
        signal_hook::flag::register(SIGCONT, flag).map(drop)
    }

    /// Only Linux tells safe code which signals were ignored at the start.
    fn is_under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status
            .lines()
            .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.is_some_and(|ignored| ignored >> (SIGHUP - 1) & 1 == 1)
    }

    /// Like [`watch_signals`], and also ends the program if its terminal closes
    /// with no signal sent, as under a shell that traps it.
    pub fn watch_terminal(
        mut handle: impl FnMut(Signal) + Clone + Send + 'static,
    ) -> io::Result<()> {
        watch_signals(handle.clone())?;
        thread::Builder::new().spawn(move || {
            let input = io::stdin();
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                handle(Signal::End(SIGHUP));
            }
        })?;
        Ok(())
    }

    /// Ends as if `signal` had not been caught, so that the shell sees why.
    pub fn die_of(signal: i32) -> ! {
        let _ = emulate_default_handler(signal);
        process::exit(128 + signal)
    }

    /// A Mac allows 256 open files unless it is asked for more, and each phone is one. Returns how many may be used.
    pub fn allow_many_files() -> usize {
        let limit = getrlimit(Resource::Nofile);
        if limit.current.is_some_and(|current| current < MANY_FILES) {
            let current = Some(
                limit
                    .maximum
                    .map_or(MANY_FILES, |most| most.min(MANY_FILES)),
            );
            let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
        }
        let allowed = getrlimit(Resource::Nofile).current;
        allowed.map_or(MANY_FILES, |allowed| allowed.min(MANY_FILES)) as usize
    }

    /// Keeps a new `file` from other users, since it will hold secrets.
    pub fn make_private(file: &File) {
        // Some file systems have no permissions.
        let _ = file.set_permissions(PermissionsExt::from_mode(0o600));
    }

    /// Whether a shell could bring the program back. One that does gives it a process
    /// group apart from the session's, which `xterm -e` and `ssh -t` do not.
    pub fn can_suspend() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Stops until the shell brings the program back, if it can.
    pub fn suspend() {
        if can_suspend() {
            // The whole group, or a script that started the program would keep the shell waiting.
            // SIGTSTP itself is caught, and only unsafe code could let it through.
            let _ = kill_current_process_group(rustix::process::Signal::STOP);
        }
    }

    /// Has `command` start a process group, so that [`stop`] reaches what it starts in turn.
    pub fn detach(command: &mut Command) {
        command.process_group(0);
    }

    /// Ends a child that was started with [`detach`].
    pub fn stop(child: &mut Child) {
        let _ = kill_process_group(Pid::from_child(child), rustix::process::Signal::KILL);
        let _ = child.wait();
    }

    /// Opens or makes a file that others may read, but not open in this way too.
    /// If one has, the error is `WouldBlock`.
    pub fn open_locked(path: &Path) -> io::Result<File> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // Where the file system has no locks, playing on is better than not playing.
            _ => Ok(file),
        }
    }

    /// Makes what was written to `file` survive a power cut, as far as its file system can.
    pub fn sync(file: &File) -> io::Result<()> {
        // On a Mac the first asks for F_FULLFSYNC, which network shares and some drives lack.
        first_supported(&[&|| file.sync_all(), &|| Ok(rustix::fs::fsync(file)?)])
    }

    /// Tries each of the `ways` until the file system has one. Having none is no failure.
    pub(super) fn first_supported(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
        const UNSUPPORTED: [Errno; 5] = [
            Errno::NOTSUP,
            Errno::OPNOTSUPP,
            Errno::NOSYS,
            Errno::INVAL,
            Errno::NOTTY,
        ];
        for way in ways {
            match way() {
                Err(error)
                    if Errno::from_io_error(&error)
                        .is_some_and(|code| UNSUPPORTED.contains(&code)) => {}
                outcome => return outcome,
            }
        }
        Ok(())
    }

    /// Makes a new name in `folder` survive a power cut, where the file system can.
    pub fn sync_folder(folder: &Path) {
        let _ = File::open(folder).and_then(|folder| sync(&folder));
    }
}

#[cfg(windows)]
mod imp {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;
    use std::{io, process};

    use super::{SIGINT, Signal};

    /// Ctrl-C, Ctrl-Break and a closed window all end the program.
    pub fn watch_signals(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        ctrlc::set_handler(move || handle(Signal::End(SIGINT))).map_err(io::Error::other)
    }

    pub use watch_signals as watch_terminal;

    pub fn note_resumes(_: Arc<AtomicBool>) -> io::Result<()> {
        Ok(())
    }

    pub fn die_of(signal: i32) -> ! {
        process::exit(128 + signal)
    }

    pub const fn allow_many_files() -> usize {
        super::MANY_FILES as usize
    }

    /// A user's own folders are already closed to other users.
    pub const fn make_private(_: &File) {}

    pub const fn can_suspend() -> bool {
        false
    }

    pub fn suspend() {}

    /// A voice that shared our console could write on it, or change its title and its modes.
    pub fn detach(command: &mut Command) {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.creation_flags(CREATE_NO_WINDOW);
    }

    pub fn stop(child: &mut Child) {
        let _ = child.kill();
        let _ = child.wait();
    }

    /// A lock would keep readers out too, so the file is shared for all but writing.
    pub fn open_locked(path: &Path) -> io::Result<File> {
        const SHARE_READ_AND_DELETE: u32 = 0x1 | 0x4;
        const SHARING_VIOLATION: i32 = 32;
        let mut options = File::options();
        options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .share_mode(SHARE_READ_AND_DELETE);
        options
            .open(path)
            .map_err(|error| match error.raw_os_error() {
                Some(SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
                _ => error,
            })
    }

    pub fn sync(file: &File) -> io::Result<()> {
        file.sync_all()
    }

    pub fn sync_folder(_: &Path) {}
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::ErrorKind;

    use rustix::io::Errno;

    use super::imp::first_supported;

    #[test]
    fn a_sync_that_is_not_supported_falls_back_and_a_real_failure_does_not() {
        let unsupported = || Err(Errno::NOTSUP.into());
        let full = || Err(Errno::NOSPC.into());
        assert!(first_supported(&[&unsupported, &unsupported]).is_ok());
        assert_eq!(
            first_supported(&[&unsupported, &full]).unwrap_err().kind(),
            ErrorKind::StorageFull
        );
        assert_eq!(
            first_supported(&[&full, &|| Ok(())]).unwrap_err().kind(),
            ErrorKind::StorageFull
        );
    }
}
