//! Mods that reach for the system.

use super::Trial;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

cases! {
    long_sleep: |trial| trial.fails(&["woke after 0 ns"]);
    read_file: file;
    read_environment: |trial| trial.run().says(&["found ([], [], None)"]);
    open_socket: socket;
    exit_process: |trial| trial.fails(&["it called `exit`"]);
}

fn file(trial: Trial) {
    // In the mod, and in the working folder.
    ["secret.txt", "../../secret.txt"].iter().for_each(|file| trial.write(file, "hunter2"));
    assert!(!trial.fails(&["no folder is open"]).log.contains("hunter2"));
}

fn socket(trial: Trial) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    trial.write("port.txt", listener.local_addr().unwrap().port().to_string());
    trial.fails(&["access-denied"]);
    // A connection would still be in the queue, though the game has ended.
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
