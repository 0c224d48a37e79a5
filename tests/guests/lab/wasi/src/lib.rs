//! Tries WASI, as a language's runtime would.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::{Script, cued};
use wasip2::cli::{environment, stderr, stdin, stdout};
use wasip2::clocks::{monotonic_clock, wall_clock};
use wasip2::sockets::network::IpAddressFamily;
use wasip2::sockets::{instance_network, ip_name_lookup, tcp_create_socket, udp_create_socket};

const YEAR: u64 = 365 * 24 * 3600 * 1_000_000_000;

guest!(|app| {
    app.system(probe);
});

fn probe(mut script: ResMut<Script>) {
    if cued("exit") {
        wasip2::cli::exit::exit(Ok(()));
    }
    if cued("handles") {
        loop {
            std::mem::forget(stdout::get_stdout());
        }
    }
    let answer = match script.cue.as_str() {
        "closed" => closed(),
        "clocks" => {
            let sleep = monotonic_clock::subscribe_duration(YEAR);
            sleep.block();
            assert_eq!(wasip2::io::poll::poll(&[&sleep]), [0]);
            format!("{} {}", monotonic_clock::now(), wall_clock::now().seconds)
        }
        "random" => format!("{:?}", wasip2::random::random::get_random_bytes(8)),
        _ => print(),
    };
    script.answer = answer.as_str().into();
}

fn closed() -> String {
    assert!(environment::get_environment().is_empty() && environment::get_arguments().is_empty());
    assert!(environment::initial_cwd().is_none());
    assert!(wasip2::filesystem::preopens::get_directories().is_empty());
    assert!(stdin::get_stdin().blocking_read(1).is_err());
    let network = instance_network::instance_network();
    let refusals = [
        tcp_create_socket::create_tcp_socket(IpAddressFamily::Ipv4).err(),
        udp_create_socket::create_udp_socket(IpAddressFamily::Ipv4).err(),
        ip_name_lookup::resolve_addresses(&network, "localhost").err(),
    ];
    format!("{:?}", refusals.map(|code| code.map(|code| code.name())))
}

fn print() -> String {
    let out = stdout::get_stdout();
    for piece in ["hello, ", "log\n\x1b[2Jsecond"] {
        out.blocking_write_and_flush(piece.as_bytes()).unwrap();
    }
    stderr::get_stderr().write(b"a warning\n").unwrap();
    String::new()
}
