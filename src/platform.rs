//! All that differs between Unix and the rest.

/// What the system asks of the program.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Signal {
    /// End now. Clean up, then pass the number to [`die_of`].
    End(i32),
    /// Stop for now. Clean up, then call [`suspend`].
    Suspend,
    /// Go on after a stop.
    Resume,
}

pub use imp::*;
/// The signal that Ctrl-C stands for.
pub use signal_hook::consts::SIGINT;

#[cfg(unix)]
mod imp {
    use std::fs::{File, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::{io, process, thread};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use super::Signal;

    /// Hands each signal to `handle`, on a thread of its own.
    pub fn watch_signals(mut handle: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        // SIGXFSZ is caught only so that a file size limit is an error and not death.
        let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGXFSZ])?;
        if !is_under_nohup() {
            signals.add_signal(SIGHUP)?;
        }
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => handle(Signal::Suspend),
                    SIGCONT => handle(Signal::Resume),
                    SIGXFSZ => {}
                    _ => handle(Signal::End(signal)),
                }
            }
        })?;
        Ok(())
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
    pub fn watch_terminal(mut handle: impl FnMut(Signal) + Clone + Send + 'static) -> io::Result<()> {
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

    /// Stops until the shell brings the program back.
    pub fn suspend() {
        let _ = emulate_default_handler(SIGTSTP);
    }

    /// Makes a new name in `folder` survive a power cut, where the file system can.
    pub fn sync_folder(folder: &Path) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }

    /// Has a temporary file made with the permissions of an ordinary one.
    pub fn unrestrict(builder: &mut tempfile::Builder) {
        builder.permissions(Permissions::from_mode(0o666));
    }
}

#[cfg(not(unix))]
mod imp {
    use std::path::Path;
    use std::{io, process};

    use super::Signal;

    pub fn watch_signals(_: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
        Ok(())
    }

    pub use watch_signals as watch_terminal;

    pub fn die_of(signal: i32) -> ! {
        process::exit(128 + signal)
    }

    pub fn suspend() {}

    pub fn sync_folder(_: &Path) {}

    pub fn unrestrict(_: &mut tempfile::Builder) {}
}
