//! Loopback servers that belong to a test: a stand-in for every source of pools, and a proxy.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::user::User;

/// A path, and words that the request's body must hold.
type Asked = (String, String);

#[derive(Clone, Default)]
pub struct Mirror {
    replies: Arc<Mutex<HashMap<Asked, Vec<u8>>>>,
    requests: Arc<Mutex<Vec<String>>>,
    pub port: u16,
}

impl Mirror {
    /// Starts one, with a user whose downloads all go to it.
    pub fn start() -> (Self, User) {
        Self::listen("http", |mirror, stream| mirror.answer(stream))
    }

    /// The same over TLS. The user has its certificate as `trusted.pem`, and another as `other.pem`.
    pub fn start_tls() -> (Self, User) {
        let [own, other] = ["127.0.0.1", "other.test"]
            .map(|name| rcgen::generate_simple_self_signed([name.into()]).unwrap());
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        #[allow(deprecated, reason = "the provider that decklab is built with")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![own.cert.der().clone()], key.into());
        let config = Arc::new(config.unwrap());
        let (mirror, user) = Self::listen("https", move |mirror, stream| {
            mirror.answer(StreamOwned::new(
                ServerConnection::new(config.clone()).unwrap(),
                stream,
            ))
        });
        user.write("trusted.pem", own.cert.pem());
        user.write("other.pem", other.cert.pem());
        (mirror, user)
    }

    fn listen(
        scheme: &str,
        answer: impl Fn(&Self, TcpStream) -> io::Result<()> + Send + 'static,
    ) -> (Self, User) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (mirror, mut user) = (
            Self {
                port,
                ..Self::default()
            },
            User::new(),
        );
        user.mirror = format!("{scheme}://127.0.0.1:{port}");
        let served = mirror.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // A client may hang up, as one does that refuses the certificate.
                let _ = answer(&served, stream);
            }
        });
        (mirror, user)
    }

    fn answer(&self, stream: impl Read + Write) -> io::Result<()> {
        let (mut stream, mut head) = (BufReader::new(stream), String::new());
        while stream.read_line(&mut head)? > 2 {}
        let headers = head.to_lowercase();
        let length = headers
            .lines()
            .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let mut body = String::new();
        stream
            .by_ref()
            .take(length.unwrap_or(0))
            .read_to_string(&mut body)?;
        self.requests.lock().unwrap().push(headers + &body);

        let replies = self.replies.lock().unwrap();
        let fits =
            |(path, words): &Asked| head.split(' ').nth(1) == Some(path) && body.contains(words);
        let found = replies
            .iter()
            .find(|(wanted, _)| fits(wanted))
            .map(|(_, reply)| reply);
        stream
            .get_mut()
            .write_all(found.unwrap_or(&reply("404 Not Found", b"")))?;
        stream.get_mut().flush()
    }

    pub fn serve(&self, path: &str, reply: Vec<u8>) {
        self.serve_query(path, "", reply);
    }

    pub fn serve_query(&self, path: &str, words: &str, reply: Vec<u8>) {
        self.replies
            .lock()
            .unwrap()
            .insert((path.into(), words.into()), reply);
    }

    /// The requests since the last call, with their heads in lower case.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

/// `head` is the status, and any headers after it.
pub fn reply(head: &str, body: &[u8]) -> Vec<u8> {
    let length = body.len();
    let head = format!("HTTP/1.1 {head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    [head.as_bytes(), body].concat()
}

pub fn ok(body: impl ToString) -> Vec<u8> {
    reply("200 OK", body.to_string().as_bytes())
}

/// The address of a SOCKS5 proxy that joins its first client to the mirror, and hangs up on the others.
pub fn socks_proxy_for_one(mirror: &Mirror) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, port) = (listener.local_addr().unwrap(), mirror.port);
    thread::spawn(move || -> io::Result<()> {
        let (mut client, _) = listener.accept()?;
        let mut greeting = [0; 2];
        client.read_exact(&mut greeting)?;
        client.read_exact(&mut vec![0; greeting[1].into()])?;
        client.write_all(&[5, 0])?;
        let mut request = [0; 10];
        client.read_exact(&mut request)?;
        assert_eq!(
            request[..],
            [&[5, 1, 0, 1, 127, 0, 0, 1][..], &port.to_be_bytes()].concat()
        );
        let mut server = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        client.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0])?;
        let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        io::copy(&mut server, &mut client)?;
        client.shutdown(Shutdown::Write)?;
        listener.incoming().for_each(drop);
        Ok(())
    });
    format!("socks5://{address}")
}
