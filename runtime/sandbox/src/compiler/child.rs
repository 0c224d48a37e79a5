//! The compiler's side.

use super::message;
use super::process::{INVALID, OUT_OF_MEMORY, OUT_OF_TIME};
use crate::survey::CompileLimits;
use crate::{cache, program};
use std::io::{self, Write};
use std::process::exit;
use std::thread;
use wasmtime::{OutOfMemory, Result};

/// Compiles one mod for the engine that started this process, and exits. Call it first thing in `main`, when that is
/// given the arguments that you passed to `compile_with`.
///
/// Processor time is limited on Unix, and memory on Linux. Other systems limit the time that passes while the machine
/// is awake.
pub fn serve_compiler() -> ! {
    let (code, error) = match serve() {
        Ok(Ok(())) => exit(0),
        Ok(Err(error)) if error.is::<OutOfMemory>() => exit(OUT_OF_MEMORY),
        Ok(Err(error)) => (INVALID, error.root_cause().to_string()),
        Err(error) => (1, error.to_string()),
    };
    let _ = writeln!(io::stderr(), "{error}");
    exit(code)
}

/// The inner error is the component's.
fn serve() -> io::Result<Result<()>> {
    let (component, limits) = message::read_request(&mut io::stdin())?;
    thread::Builder::new().stack_size(64 << 10).spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        exit(1)
    })?;
    let engine = program::engine()?;
    confine(limits)?;
    match engine.precompile_component(&component) {
        Ok(code) => message::write_code(&mut io::stdout().lock(), &code, cache::key(&engine, &component)).map(Ok),
        Err(error) => Ok(Err(error)),
    }
}

#[cfg(unix)]
fn confine(CompileLimits { seconds, mb }: CompileLimits) -> io::Result<()> {
    extern "C" fn out_of_time(_: libc::c_int) {
        // SAFETY: `_exit` may be called in a signal handler.
        unsafe { libc::_exit(OUT_OF_TIME) }
    }
    let lower = |resource, soft: u64, hard: u64| {
        // Some systems have narrower limits, or signed ones.
        let [soft, hard] = [soft, hard].map(|most| most.min(libc::rlim_t::MAX as _) as libc::rlim_t);
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both take a pointer to one `rlimit`, and keep none.
        let failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                limit.rlim_max = limit.rlim_max.min(hard);
                limit.rlim_cur = limit.rlim_max.min(soft);
                libc::setrlimit(resource, &limit) != 0
            }
        };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: the handler has the type that `signal` asks for, and `nice` takes a number alone.
    unsafe {
        libc::signal(libc::SIGXCPU, out_of_time as *const () as libc::sighandler_t);
        libc::nice(10);
    }
    // The first sends `SIGXCPU`, and the second kills a process that blocks that.
    lower(libc::RLIMIT_CPU, seconds.into(), u64::from(seconds) + 5)?;
    // Running out of memory aborts, which must not leave a dump of that size.
    lower(libc::RLIMIT_CORE, 0, 0)?;
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes a number alone. A crash reporter that reads dumps from a pipe ignores the limit above.
    unsafe {
        libc::prctl(libc::PR_SET_DUMPABLE, 0 as libc::c_ulong);
    }
    // Only Linux counts mapped memory here. The limit on address space would count what is merely reserved.
    if cfg!(target_os = "linux") { lower(libc::RLIMIT_DATA, u64::from(mb) << 20, u64::from(mb) << 20) } else { Ok(()) }
}

#[cfg(not(unix))]
fn confine(limits: CompileLimits) -> io::Result<()> {
    // In steps, so that a machine that is suspended uses up one of them.
    let timer = thread::Builder::new().spawn(move || {
        (0..limits.seconds).for_each(|_| thread::sleep(std::time::Duration::from_secs(1)));
        exit(OUT_OF_TIME)
    });
    timer.map(drop)
}
