//! A proxy that the environment names is used, or the run fails.

#![cfg(unix)]

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use ctxgraph_tests::repo::{Run, assert_has, assert_lacks};

use super::server::{Server, Step};
use super::store;

/// The run, and how many requests arrived.
fn ask_through(proxy: &str) -> (Run, usize) {
    let (repo, server) = (store(), Server::start([Step::says("Hello.")]));
    // No proxy is used for `127.0.0.1`. This other spelling of it is taken for a host's name.
    let url = server.url.replace("127.0.0.1", "127.1");
    let mut command = repo.command(&["ask", "--base-url", &url, "go"]);
    let run =
        Run::of(command.env("ALL_PROXY", proxy).env_remove("NO_PROXY").env_remove("no_proxy"));
    (run, server.stop().len())
}

/// Its address, and the port that its one client asks for. It relays only to loopback.
fn socks5(is_willing: bool) -> (String, Receiver<u16>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (sender, asked)) = (listener.local_addr().unwrap().to_string(), mpsc::channel());
    thread::spawn(move || -> io::Result<u64> {
        let mut client = &listener.accept()?.0;
        let take = move |count: u8| {
            let (mut bytes, mut client) = (vec![0; count.into()], client);
            client.read_exact(&mut bytes).map(|()| bytes)
        };
        take(take(2)?[1])?;
        client.write_all(&[5, 0])?;
        let is_name = take(4)?[3] == 3;
        take(if is_name { take(1)?[0] } else { 4 })?;
        let port = u16::from_be_bytes(take(2)?.try_into().unwrap());
        sender.send(port).unwrap();
        client.write_all(&[5, if is_willing { 0 } else { 2 }, 0, 1, 0, 0, 0, 0, 0, 0])?;
        if !is_willing {
            return Ok(0);
        }
        let server = TcpStream::connect(("127.0.0.1", port))?;
        thread::scope(|scope| {
            scope.spawn(|| io::copy(&mut &server, &mut { client }));
            io::copy(&mut { client }, &mut &server)
        })
    });
    (address, asked)
}

#[test]
fn a_socks_proxy_carries_the_request() {
    for scheme in ["socks5", "socks5h"] {
        let (address, asked) = socks5(true);
        let (run, requests) = ask_through(&format!("{scheme}://{address}"));
        assert_eq!((&*run.exits(0).stdout, requests), ("Hello.\n", 1));
        assert!(asked.try_recv().is_ok(), "the request went past the {scheme} proxy");
    }
}

#[test]
fn no_request_goes_past_a_proxy_that_refuses_or_cannot_be_read() {
    let (address, _asked) = socks5(false);
    let (run, requests) = ask_through(&format!("socks5://{address}"));
    assert_has(&run.exits(2).stderr, &[&format!("through the proxy {address}")]);
    assert_eq!(requests, 0);

    let (run, requests) = ask_through(&format!("socks6://me:secret@{address}"));
    assert_lacks(&run.stderr, &["secret"]);
    assert_has(&run.exits(2).stderr, &["ALL_PROXY must be the URL of a proxy"]);
    assert_eq!(requests, 0);
}
